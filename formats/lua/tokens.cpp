#include "formats/lua/tokens.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/lua/numerals.hpp"

namespace stockade::lua {
namespace {

constexpr std::array<std::string_view, 21> keywords = {"and", "break",    "do",     "else", "elseif", "end",   "false",
                                                       "for", "function", "if",     "in",   "local",  "nil",   "not",
                                                       "or",  "repeat",   "return", "then", "true",   "until", "while"};

/// Longest first.
constexpr std::array<std::string_view, 19> long_symbols = {"...", "..=", "//=", "..", "//", "::", "->",
                                                           "==",  "~=",  "<=",  ">=", "<<", ">>", "+=",
                                                           "-=",  "*=",  "/=",  "%=", "^="};
constexpr std::string_view short_symbols = "+-*/%^#&~|<>=(){}[];:,.?@";

constexpr bool is_name_letter(char letter) { return letter == '_' || is_digit(letter) || is_ascii_letter(letter); }

template <class Predicate>
std::size_t count_leading(std::string_view text, Predicate matches) {
    return std::ranges::find_if_not(text, matches) - text.begin();
}

/// The length of the `[[` or `[==[` that `text` starts with, or 0.
std::size_t long_bracket_length(std::string_view text) {
    if (!text.starts_with('[')) return 0;
    const std::size_t second = text.find_first_not_of('=', 1);
    return second != std::string_view::npos && text[second] == '[' ? second + 1 : 0;
}

std::size_t symbol_length(std::string_view text) {
    for (const std::string_view symbol : long_symbols) {
        if (text.starts_with(symbol)) return symbol.size();
    }
    return short_symbols.find(text.front()) == std::string_view::npos ? 0 : 1;
}

}  // namespace

Diagnostic Source::diagnostic(Position at, std::string cause, std::string fix) const {
    return pointing_at(text, at.offset, {{file, at.line}, std::move(cause), std::move(fix)});
}

void Source::fail(Position at, std::string cause, std::string fix) const {
    throw InputError(diagnostic(at, std::move(cause), std::move(fix)));
}

Tokens::Tokens(const Source& source) : source_(source) {
    if (rest().starts_with("#!")) advance(rest().find_first_of("\r\n"));
    first_ = scan();
    second_ = scan();
}

Token Tokens::take() { return std::exchange(first_, std::exchange(second_, scan())); }

bool Tokens::accept(std::string_view word) {
    if (!first_.is(word)) return false;
    take();
    return true;
}

void Tokens::expect(std::string_view word) {
    if (!accept(word)) fail_expecting(fmt::format("\"{}\"", word));
}

Token Tokens::expect_name() {
    if (first_.kind != TokenKind::name) fail_expecting("a name");
    return take();
}

void Tokens::fail_expecting(std::string_view what) const {
    const std::string found =
        first_.kind == TokenKind::end ? "the file ends" : fmt::format("found \"{}\"", first_.spelling.substr(0, 40));
    source_.fail(first_.at, fmt::format("expected {}, but {}", what, found),
                 "look for a missing comma, bracket or \"end\" here or just before");
}

std::string_view Tokens::advance(std::size_t count) {
    const std::string_view passed = rest().substr(0, count);
    for (const char letter : passed) {
        ++at_.offset;
        if (letter == '\n' || (letter == '\r' && !rest().starts_with('\n'))) ++at_.line;
    }
    return passed;
}

Token Tokens::scan() {
    skip_blanks_and_comments();
    Token token{.at = at_};
    const std::string_view text = rest();
    if (text.empty()) return token;

    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
        token.kind = TokenKind::number;
        token.number = scan_number();
    } else if (is_name_letter(text[0])) {
        const std::string_view word = advance(count_leading(text, is_name_letter));
        token.kind = std::ranges::find(keywords, word) == keywords.end() ? TokenKind::name : TokenKind::keyword;
    } else if (text[0] == '"' || text[0] == '\'' || text[0] == '`') {
        token.kind = text[0] == '`' ? TokenKind::interpolated_string : TokenKind::string;
        token.text = scan_quoted();
    } else if (long_bracket_length(text) > 0) {
        token.kind = TokenKind::string;
        token.text = scan_long_bracket();
    } else if (const std::size_t length = symbol_length(text); length > 0) {
        token.kind = TokenKind::symbol;
        advance(length);
    } else {
        source_.fail(at_, fmt::format("\"{}\" is not Lua", text.substr(0, std::max<std::size_t>(utf8_length(text), 1))),
                     "retype it: text pasted from a document often holds curly quotes, dashes or special spaces");
    }
    token.spelling = text.substr(0, at_.offset - token.at.offset);
    return token;
}

void Tokens::skip_blanks_and_comments() {
    for (;;) {
        advance(rest().find_first_not_of(" \t\r\n\f\v"));
        if (!rest().starts_with("--")) return;
        advance(2);
        if (long_bracket_length(rest()) > 0) {
            scan_long_bracket();
        } else {
            advance(rest().find_first_of("\r\n"));
        }
    }
}

std::string_view Tokens::scan_long_bracket() {
    const Position start = at_;
    const std::string closer = "]" + std::string(advance(long_bracket_length(rest())).size() - 2, '=') + "]";
    const std::size_t length = rest().find(closer);
    if (length == std::string_view::npos) {
        source_.fail(start, "this long comment or string never ends", "close it with " + closer.substr(0, 40));
    }
    return advance(length + closer.size()).substr(0, length);
}

std::string Tokens::scan_quoted() {
    const Position start = at_;
    const char quote = advance(1)[0];
    std::string text;
    for (;;) {
        const std::string_view letter = advance(1);
        if (letter.empty() || letter == "\n" || letter == "\r") {
            source_.fail(start, "this string does not end on its line", fmt::format("close it with {}", quote));
        }
        if (letter[0] == quote) return text;
        if (letter == "\\") {
            scan_escape(text);
        } else {
            text += letter;
        }
    }
}

void Tokens::scan_escape(std::string& text) {
    constexpr std::string_view letters = "abfnrtv";
    constexpr std::string_view controls = "\a\b\f\n\r\t\v";
    const auto append_byte = [&](std::string_view digits, int base) {
        const auto byte = whole_numeral(digits, base);
        if (!byte || *byte > 255)
            source_.fail(at_, "this escape is not a byte", "write \\0 to \\255, or \\x00 to \\xFF");
        text += static_cast<char>(static_cast<unsigned char>(*byte));
    };
    if (const std::size_t digits = count_leading(rest().substr(0, 3), is_digit); digits > 0) {
        append_byte(advance(digits), 10);
        return;
    }
    const std::string_view letter = advance(rest().starts_with("\r\n") ? 2 : 1);
    if (letter == "x") {
        append_byte(advance(2), 16);
    } else if (letter == "z") {
        advance(rest().find_first_not_of(" \t\r\n"));
    } else if (letter == "u") {
        text += "\\u";  // Only a tile's name is ever shown, and nobody spells one so.
    } else if (letter.size() == 1 && letters.find(letter) != std::string_view::npos) {
        text += controls[letters.find(letter)];
    } else {
        text += letter;
    }
}

double Tokens::scan_number() {
    const Position start = at_;
    const std::string_view text = rest();
    const bool hexadecimal = equals_ignoring_case(text.substr(0, 2), "0x");
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char letter = text[length];
        const bool exponent_sign =
            (letter == '+' || letter == '-') && !hexadecimal && to_lower(text[length - 1]) == 'e';
        if (!is_name_letter(letter) && letter != '.' && !exponent_sign) break;
    }
    const auto number = numeral(advance(length));
    if (!number) {
        source_.fail(
            start,
            fmt::format("\"{}\" is not a number, or is too large", text.substr(0, std::min<std::size_t>(length, 80))),
            "write it like 32, 0x20 or 0b10_0000, with no spaces");
    }
    return *number;
}

}  // namespace stockade::lua
