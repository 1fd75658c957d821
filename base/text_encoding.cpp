#include "base/text_encoding.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"

namespace stockade {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

// From byte 0x80 up to where each code page runs parallel to Unicode.
constexpr std::u16string_view windows_1251_start =
    u"ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\uFFFD™љ›њќћџ\u00A0ЎўЈ¤Ґ¦§Ё©Є«¬\u00AD®Ї°±Ііґµ¶·ё№є»јЅѕї";
constexpr std::u16string_view windows_1252_start = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(windows_1251_start.size() == 0x40 && windows_1252_start.size() == 0x20);

char32_t from_windows_1251(unsigned char byte) {
    return byte >= 0xC0 ? U'А' + (byte - 0xC0) : byte >= 0x80 ? windows_1251_start[byte - 0x80] : byte;
}

char32_t from_windows_1252(unsigned char byte) {
    return byte >= 0x80 && byte < 0xA0 ? windows_1252_start[byte - 0x80] : byte;
}

void append_character(char32_t character, std::string& text) {
    if (character < 0x80) return text.push_back(static_cast<char>(character));
    const int followers = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> followers) | (character >> (6 * followers)));
    for (int shift = 6 * (followers - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80 | ((character >> shift) & 0x3F));
    }
}

// Cyrillic words are made of high bytes alone; a Western word has one here and there among its ASCII letters.
bool looks_cyrillic(std::string_view bytes) {
    const auto is_high = [](char byte) { return static_cast<unsigned char>(byte) >= 0xC0; };

    std::ptrdiff_t lead = 0;
    for (std::size_t at = 1; at < bytes.size(); ++at) {
        const char left = bytes[at - 1];
        const char right = bytes[at];
        if (is_high(left) && is_high(right)) ++lead;
        if ((is_high(left) && is_ascii_letter(right)) || (is_ascii_letter(left) && is_high(right))) --lead;
    }
    return lead > 0;
}

// A UTF-8 line with a damaged character is still UTF-8; a code page forms well-formed characters only by accident.
bool is_mostly_utf8(std::string_view line) {
    std::ptrdiff_t lead = 0;
    while (!line.empty()) {
        const std::size_t length = utf8_length(line);
        if (length != 1) lead += length == 0 ? -1 : 1;
        line.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return lead > 0;
}

void append_repaired_utf8(std::string_view line, std::string& text) {
    while (!line.empty()) {
        const std::size_t length = utf8_length(line);
        if (length == 0) append_character(replacement_character, text);
        text += line.substr(0, length);
        line.remove_prefix(std::max<std::size_t>(length, 1));
    }
}

}  // namespace

TextLayout detect_layout(std::string_view start) {
    if (start.starts_with("\xEF\xBB\xBF")) return {CodeUnit::byte, 3};
    if (start.starts_with("\xFF\xFE")) return {CodeUnit::utf16_little_endian, 2};
    if (start.starts_with("\xFE\xFF")) return {CodeUnit::utf16_big_endian, 2};

    // With no mark, UTF-16 shows by its ASCII characters, whose zero bytes all fall on one side.
    const std::size_t units = std::min(start.size(), layout_sample_bytes) / 2;
    std::size_t zero_first = 0;
    std::size_t zero_second = 0;
    for (std::size_t unit = 0; unit < units; ++unit) {
        zero_first += start[2 * unit] == 0 ? 1 : 0;
        zero_second += start[2 * unit + 1] == 0 ? 1 : 0;
    }
    if (zero_second > zero_first + units / 8) return {CodeUnit::utf16_little_endian};
    if (zero_first > zero_second + units / 8) return {CodeUnit::utf16_big_endian};
    return {};
}

std::size_t append_utf16(std::string_view bytes, CodeUnit unit, bool is_last, std::string& text) {
    const std::size_t high = unit == CodeUnit::utf16_little_endian ? 1 : 0;
    const auto unit_at = [&](std::size_t at) {
        return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                     static_cast<unsigned char>(bytes[at + 1 - high]));
    };
    std::size_t at = 0;
    for (; at + 2 <= bytes.size(); at += 2) {
        char32_t character = unit_at(at);
        if ((character & 0xFC00) == 0xD800) {
            const bool has_next = at + 4 <= bytes.size();
            if (!has_next && !is_last) return at;
            if (has_next && (unit_at(at + 2) & 0xFC00) == 0xDC00) {
                at += 2;
                character = 0x10000 + ((character & 0x3FF) << 10 | (unit_at(at) & 0x3FF));
            }
        }
        append_character(character >= 0xD800 && character < 0xE000 ? replacement_character : character, text);
    }
    if (!is_last || at == bytes.size()) return at;
    append_character(replacement_character, text);
    return bytes.size();
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        std::uint64_t word = ~std::uint64_t{0};
        if (bytes.size() >= sizeof word) std::memcpy(&word, bytes.data(), sizeof word);
        const std::size_t length = (word & 0x8080'8080'8080'8080) == 0 ? sizeof word
                                   : (bytes.front() & 0x80) == 0       ? 1
                                                                       : utf8_length(bytes);
        if (length == 0) return false;
        bytes.remove_prefix(length);
    }
    return true;
}

std::string decode_code_page(std::string_view bytes) {
    const auto character_of = looks_cyrillic(bytes) ? from_windows_1251 : from_windows_1252;
    std::string text;
    while (!bytes.empty()) {
        const std::string_view line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
        bytes.remove_prefix(line.size());
        if (is_mostly_utf8(line)) {
            append_repaired_utf8(line, text);
        } else {
            for (const char byte : line) append_character(character_of(static_cast<unsigned char>(byte)), text);
        }
    }
    return text;
}

std::string decode_text(std::string bytes) {
    const TextLayout layout = detect_layout(bytes);
    bytes.erase(0, layout.mark_bytes);
    if (layout.unit == CodeUnit::byte) return is_utf8(bytes) ? std::move(bytes) : decode_code_page(bytes);
    std::string text;
    append_utf16(bytes, layout.unit, true, text);
    return text;
}

}  // namespace stockade
