// Text as editors save it, to UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stockade {

/// A whole file as UTF-8 with no byte-order mark. It may be UTF-8, UTF-16 with or without a mark, Windows-1251 or
/// Windows-1252. Line ends are left as they are.
std::string decode_text(std::string bytes);

// The steps of decode_text, for readers that stream.

enum class CodeUnit : std::uint8_t { byte, utf16_little_endian, utf16_big_endian };

struct TextLayout {
    CodeUnit unit = CodeUnit::byte;
    std::size_t mark_bytes = 0;  ///< the length of the byte-order mark
};

constexpr std::size_t layout_sample_bytes = 512;

/// Judges by the first `layout_sample_bytes` of a file.
TextLayout detect_layout(std::string_view start);

/// Appends the characters of `bytes` to `text`, and returns how many bytes they took. Unless `is_last`, a character
/// that is cut off is left for the next call. Damaged characters become U+FFFD.
std::size_t append_utf16(std::string_view bytes, CodeUnit unit, bool is_last, std::string& text);

bool is_utf8(std::string_view bytes);

/// Keeps the lines that are UTF-8, and reads the others in the Windows code page that suits the text better.
std::string decode_code_page(std::string_view bytes);

}  // namespace stockade
