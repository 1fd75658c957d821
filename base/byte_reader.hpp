// Little-endian binary files, read with every length checked.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/input_error.hpp"

namespace stockade {

class ByteReader {
public:
    /// `kind` is what the file should be, and `fix` is what to do if it is damaged.
    ByteReader(std::string_view bytes, std::string file, std::string_view kind, std::string_view fix)
        : bytes_(bytes), file_(std::move(file)), kind_(kind), fix_(fix) {}

    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError({file_},
                         "this " + std::string(kind_) + " is damaged at byte " + std::to_string(position_) + ": " +
                             std::string(cause),
                         std::string(fix_));
    }

    std::size_t position() const { return position_; }
    std::size_t bytes_left() const { return bytes_.size() - position_; }

    void seek(std::uint64_t position) {
        if (position > bytes_.size()) fail("it points past its end");
        position_ = position;
    }

    std::string_view take(std::uint64_t count) {
        if (count > bytes_left()) fail("it ends too soon");
        return bytes_.substr(std::exchange(position_, position_ + count), count);
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

    std::uint32_t word() {
        std::uint32_t value = 0;
        for (int shift = 0; shift < 32; shift += 8) value |= std::uint32_t{byte()} << shift;
        return value;
    }

    float real() { return std::bit_cast<float>(word()); }

    /// Text up to a zero byte.
    std::string_view text() {
        const std::string_view found = take(bytes_.find('\0', position_) - position_);
        take(1);
        return found;
    }

private:
    std::string_view bytes_;
    std::size_t position_ = 0;
    std::string file_;
    std::string_view kind_;
    std::string_view fix_;
};

}  // namespace stockade
