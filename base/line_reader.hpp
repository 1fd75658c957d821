// A text file of any size, a line at a time, in constant memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "base/text_encoding.hpp"

namespace stockade {

constexpr std::size_t line_bytes_max = std::size_t{64} << 10;

/// What becomes of a line of more than `line_bytes_max`.
enum class LongLines : std::uint8_t {
    refuse,  ///< an InputError
    skip,    ///< it reads as an empty line
};

/// A line ends with LF, CRLF or CR. The first line that does not decode gets a warning.
class LineReader {
public:
    explicit LineReader(InputFile file, LongLines long_lines = LongLines::refuse);

    /// The next line as UTF-8, without its end. The view lasts until the next call.
    std::optional<std::string_view> next();

    /// Of the line last returned, from 1.
    std::uint64_t line_number() const { return line_number_; }
    SourceLocation where() const;
    const std::string& name() const { return file_.name(); }

private:
    std::size_t find_line_end();
    bool refill();
    void refuse_long_line_unless_skipped() const;

    TextReader file_;
    LongLines long_lines_;
    std::string buffer_;
    std::size_t bytes_before_buffer_ = 0;
    std::size_t position_ = 0;
    // Remembered, so that a file with one kind of line end is not searched to the end for the other on every line.
    std::size_t next_line_feed_ = std::string::npos;
    std::size_t next_return_ = std::string::npos;
    bool after_return_ = false;
    bool has_warned_ = false;
    std::uint64_t line_number_ = 0;
};

}  // namespace stockade
