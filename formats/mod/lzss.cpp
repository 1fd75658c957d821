#include "formats/mod/lzss.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace stockade {
namespace {

constexpr std::size_t match_bytes_min = 3;

// Twelve bits of distance and four of length. Before the start of the output there are only spaces.
void copy_match(ByteReader& packed, std::string& text, std::size_t size) {
    STOCKADE_DEBUG_ASSERT(text.size() < size);
    const std::size_t low = packed.byte();
    const std::size_t high = packed.byte();
    const std::size_t distance = low | (high & 0xF0) << 4;
    const std::size_t back = distance == 0 ? 4096 : distance;
    for (std::size_t left = std::min((high & 0x0F) + match_bytes_min, size - text.size()); left > 0; --left) {
        text += back > text.size() ? ' ' : text[text.size() - back];
    }
}

}  // namespace

std::string unpack_lzss(ByteReader packed, std::size_t size) {
    std::string text;
    while (text.size() < size) {
        const std::uint8_t literals = packed.byte();
        for (int bit = 0; bit < 8 && text.size() < size; ++bit) {
            if ((literals >> bit & 1) != 0) {
                text += static_cast<char>(packed.byte());
            } else {
                copy_match(packed, text, size);
            }
        }
    }
    STOCKADE_ASSERT(text.size() == size);
    // Packers disagree on whether the bytes of the sum are signed.
    std::uint32_t unsigned_sum = 0;
    std::uint32_t signed_sum = 0;
    for (const char byte : text) {
        unsigned_sum += static_cast<unsigned char>(byte);
        signed_sum += static_cast<std::uint32_t>(std::int32_t{static_cast<signed char>(byte)});
    }
    const std::uint32_t sum = packed.word();
    if (sum != unsigned_sum && sum != signed_sum) packed.fail("its checksum is wrong");
    return text;
}

}  // namespace stockade
