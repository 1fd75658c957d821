#include "formats/config/lexer.hpp"

#include <array>
#include <cstring>

#include "base/assert.hpp"

namespace stockade::config {
namespace {

constexpr std::array<bool, 256> word_bytes = [] {
    std::array<bool, 256> table{};
    for (int byte = 0; byte < 256; ++byte) table.at(byte) = is_name_byte(static_cast<char>(byte));
    return table;
}();

bool is_word_byte(char byte) { return word_bytes[static_cast<unsigned char>(byte)]; }
bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

// Pasting from a web page brings no-break spaces, and joining two files leaves a byte-order mark between them.
int invisible_length(const char* at) {
    if (at[0] == '\xC2' && at[1] == '\xA0') return 2;
    return at[0] == '\xEF' && at[1] == '\xBB' && at[2] == '\xBF' ? 3 : 0;
}

}  // namespace

Lexer::Lexer(const Source& source, Quoting quoting)
    : source_(&source), quoting_(quoting), at_(source.text.c_str()), end_(at_ + source.text.size()) {}

Token Lexer::next() { return read(false); }
Token Lexer::next_on_line() { return read(true); }

Place Lexer::here() const { return {source_, line_, static_cast<std::uint32_t>(at_ - source_->text.data())}; }

Token Lexer::read(bool within_line) {
    const char* const before = at_;
    skip_space(within_line);
    Token token{.after_space = at_ != before, .starts_line = starts_line_, .place = here()};
    if (at_ == end_ || is_line_end(*at_)) return token;

    const char* const first = at_;
    if (is_word_byte(*at_)) {
        token.kind = Token::Kind::word;
        skip_word();
    } else if (*at_ == '"') {
        token.kind = skip_string();
    } else if (*at_ == '\'' && starts_value_ && skip_single_quoted()) {
        token.kind = Token::Kind::string;
    } else {
        token.kind = Token::Kind::mark;
        ++at_;
    }
    STOCKADE_DEBUG_ASSERT(first < at_ && at_ <= end_);
    token.text = {first, at_};
    starts_line_ = false;
    starts_value_ = *first == '=' || *first == ',' || *first == '{';
    return token;
}

void Lexer::skip_space(bool within_line) {
    while (true) {
        while (*at_ == ' ' || *at_ == '\t') ++at_;
        switch (*at_) {
            case '\n':
            case '\r':
                if (within_line) return;
                skip_line_end();
                starts_line_ = true;
                break;
            case '/':
                if (at_[1] == '*') {
                    skip_block_comment();
                } else if (at_[1] == '/') {
                    while (at_ != end_ && !is_line_end(*at_)) ++at_;
                } else {
                    return;
                }
                break;
            case '\\':
                if (!skip_continuation()) return;
                break;
            case '\f':
            case '\v':
            case '\x1A': ++at_; break;
            default:
                if (invisible_length(at_) == 0) return;
                at_ += invisible_length(at_);
        }
    }
}

bool Lexer::skip_continuation() {
    STOCKADE_DEBUG_ASSERT(*at_ == '\\');
    const char* const after = at_ + 1 + std::strspn(at_ + 1, " \t");
    if (!is_line_end(*after)) return false;
    at_ = after;
    skip_line_end();
    return true;
}

void Lexer::skip_line_end() {
    STOCKADE_DEBUG_ASSERT(is_line_end(*at_));
    // Converting CRLF to CRLF again doubles the CR.
    if (at_[0] == '\r' && at_[1] == '\r' && at_[2] == '\n') ++at_;
    at_ += at_[0] == '\r' && at_[1] == '\n' ? 2 : 1;
    ++line_;
}

void Lexer::skip_block_comment() {
    STOCKADE_DEBUG_ASSERT(at_[0] == '/' && at_[1] == '*');
    const Place opening = here();
    for (at_ += 2; at_[0] != '*' || at_[1] != '/';) {
        if (at_ == end_) opening.fail("this comment is never closed", "end it with */");
        if (is_line_end(*at_)) {
            skip_line_end();
        } else {
            ++at_;
        }
    }
    at_ += 2;
}

void Lexer::skip_word() {
    while (is_word_byte(*at_) && ((*at_ & 0x80) == 0 || invisible_length(at_) == 0)) ++at_;
}

// Macros are expanded between single quotes, so text there is one token only if it would otherwise end the value.
bool Lexer::skip_single_quoted() {
    STOCKADE_DEBUG_ASSERT(*at_ == '\'');
    const std::string_view inside(at_ + 1, std::strcspn(at_ + 1, "'\r\n"));
    const bool would_end_value = inside.find_first_of(";,={}\"") != std::string_view::npos ||
                                 inside.find("//") != std::string_view::npos ||
                                 inside.find("/*") != std::string_view::npos;
    if (at_[inside.size() + 1] != '\'' || !would_end_value) return false;
    at_ += inside.size() + 2;
    return true;
}

Token::Kind Lexer::skip_string() {
    STOCKADE_DEBUG_ASSERT(*at_ == '"');
    const char escape = quoting_ == Quoting::doubled ? '"' : '\\';
    for (++at_; *at_ != '\0' && !is_line_end(*at_); ++at_) {
        if (*at_ == escape && (at_[1] == '"' || at_[1] == escape)) {
            ++at_;
        } else if (*at_ == '\\' && is_line_end(at_[1])) {
            ++at_;
            skip_line_end();
            --at_;
        } else if (*at_ == '"') {
            ++at_;
            return Token::Kind::string;
        }
    }
    return Token::Kind::open_string;
}

}  // namespace stockade::config
