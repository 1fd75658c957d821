// Lua and Luau source as a stream of tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/input_error.hpp"

namespace stockade::lua {

struct Position {
    std::int32_t line = 1;
    std::size_t offset = 0;

    bool operator==(const Position&) const = default;
};

struct Source {
    std::string file;
    std::string_view text;

    Diagnostic diagnostic(Position at, std::string cause, std::string fix) const;
    [[noreturn]] void fail(Position at, std::string cause, std::string fix) const;
};

enum class TokenKind : std::uint8_t { end, name, keyword, symbol, number, string, interpolated_string };

struct Token {
    TokenKind kind = TokenKind::end;
    std::string_view spelling;
    Position at;
    double number = 0;
    std::string text;  ///< of a string, with its escapes resolved

    /// Whether it is this keyword or symbol.
    bool is(std::string_view word) const {
        return (kind == TokenKind::keyword || kind == TokenKind::symbol) && spelling == word;
    }
};

/// Every mistake is an InputError.
class Tokens {
public:
    explicit Tokens(const Source& source);

    const Token& peek() const { return first_; }
    const Token& peek_second() const { return second_; }
    Token take();
    /// Takes the next token if it is this keyword or symbol.
    bool accept(std::string_view word);
    void expect(std::string_view word);
    Token expect_name();
    /// Fails at the next token.
    [[noreturn]] void fail_expecting(std::string_view what) const;

    const Source& source() const { return source_; }

private:
    std::string_view rest() const { return source_.text.substr(at_.offset); }
    std::string_view advance(std::size_t count);
    Token scan();
    void skip_blanks_and_comments();
    std::string_view scan_long_bracket();
    std::string scan_quoted();
    void scan_escape(std::string& text);
    double scan_number();

    const Source& source_;
    Position at_;
    Token first_;
    Token second_;
};

}  // namespace stockade::lua
