// Config text to words, strings and marks. Comments and space only separate them.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/text.hpp"
#include "formats/config/config_file.hpp"

namespace stockade::config {

/// What names are made of. The game takes any byte of a character beyond ASCII for a letter.
constexpr bool is_name_byte(char byte) {
    return (byte & 0x80) != 0 || byte == '_' || is_digit(byte) || is_ascii_letter(byte);
}

struct Token {
    enum class Kind : std::uint8_t {
        end,
        word,         ///< letters, digits and underscores
        string,       ///< with its quotes
        open_string,  ///< a quote that its line does not close
        mark,         ///< any other single character
    };

    Kind kind = Kind::end;
    bool after_space = false;
    bool starts_line = false;
    std::string_view text;
    Place place;

    bool is(char mark) const { return kind == Kind::mark && text.front() == mark; }
    bool is(std::string_view word) const { return kind == Kind::word && text == word; }
};

/// How a string holds a quote: `""` in a config, `\"` in a script.
enum class Quoting : std::uint8_t { doubled, backslash };

class Lexer {
public:
    explicit Lexer(const Source& source, Quoting quoting = Quoting::doubled);

    Token next();
    /// The end token where the line ends, unless a backslash continues it.
    Token next_on_line();

private:
    Token read(bool within_line);
    void skip_space(bool within_line);
    bool skip_continuation();
    void skip_line_end();
    void skip_block_comment();
    void skip_word();
    bool skip_single_quoted();
    Token::Kind skip_string();
    Place here() const;

    const Source* source_;
    Quoting quoting_;
    const char* at_;  // the zero that ends a std::string stops every scan, so none checks bounds
    const char* end_;
    std::int32_t line_ = 1;
    bool starts_line_ = true;
    bool starts_value_ = false;
};

}  // namespace stockade::config
