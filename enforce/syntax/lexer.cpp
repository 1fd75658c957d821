#include "enforce/syntax/lexer.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <string>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::enforce {
namespace {

constexpr bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

/// The position of the quote or the line end that ends the string which opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) {
        if (text[at] == '\\' && at + 1 < text.size() && text[at + 1] != '\n') ++at;
    }
    return at;
}

/// The position of the brace that closes the one at `at`. It stops early at a directive, and at the end of the text.
std::size_t end_of_braces(std::string_view text, std::size_t at) {
    for (std::size_t open = 0; at < text.size(); ++at) {
        switch (text[at]) {
            case '#': return at;
            case '{': ++open; break;
            case '}':
                --open;
                if (open == 0) return at;
                break;
            case '"': at = end_of_string(text, at); break;
            case '/':
                if (text.substr(at, 2) == "//") {
                    at = std::min(text.find('\n', at), text.size());
                } else if (text.substr(at, 2) == "/*") {
                    at = std::min(text.find("*/", at + 2), text.size()) + 1;
                }
                break;
            default: break;
        }
    }
    return text.size();
}

class ScriptLexer {
public:
    ScriptLexer(std::string_view text, Names& names, Bodies bodies, std::int32_t line = 1)
        : text_(text), names_(names), defers_from_(bodies == Bodies::deferred ? 0 : text.size()), line_(line) {}

    std::vector<Token> run() {
        tokens_.reserve(text_.size() / 8);
        while (at_ < text_.size()) step(text_[at_]);
        return std::move(tokens_);
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    std::string_view rest_of_line() const { return text_.substr(at_, text_.find('\n', at_) - at_); }
    void add(Token::Kind kind, Name name, std::uint32_t bits = 0) {
        tokens_.push_back({kind, false, line_, name, bits});
    }
    void add(Flaw flaw) { add(Token::Kind::flaw, {}, static_cast<std::uint32_t>(flaw)); }

    void skip_to(std::size_t end) {
        const std::string_view skipped = text_.substr(0, end);
        for (; (at_ = skipped.find('\n', at_)) != std::string_view::npos; ++at_) ++line_;
        at_ = end;
    }

    void step(char letter) {
        if (!is_ascii(letter)) {
            add(at_ == 0 && text_.starts_with(utf8_mark) ? Flaw::byte_order_mark : Flaw::not_ascii);
            while (!is_ascii(peek())) ++at_;
        } else if (letter <= ' ' || letter > '~') {
            line_ += letter == '\n' ? 1 : 0;
            ++at_;
        } else if (is_digit(letter) || (letter == '.' && is_digit(peek(1)))) {
            number();
        } else if (is_word_letter(letter)) {
            add(Token::Kind::word, word());
        } else if (letter == '"') {
            string();
        } else if (letter == '\'') {
            single_quotes();
        } else if (letter == '#') {
            directive();
        } else if (letter == '/' && peek(1) == '/') {
            at_ += rest_of_line().size();
        } else if (letter == '/' && peek(1) == '*') {
            block_comment();
        } else if (letter != '{' || !defer_body()) {
            sign(letter, peek(1));
        }
    }

    Name word() {
        const std::size_t start = at_;
        while (is_word_letter(peek())) ++at_;
        return names_.intern(text_.substr(start, at_ - start));
    }

    void block_comment() {
        const std::size_t end = std::min(text_.find("*/", at_ + 2), text_.size());
        if (end == text_.size()) add(Flaw::unclosed_comment);
        skip_to(end + 2);
    }

    // Only a function has a type and a name before its brackets. `else if (x)` and `new A(x)` have keywords there.
    bool follows_a_signature() const {
        if (last_bracket_ < 2 || !tokens_.back().is(")"_w)) return false;
        const Token& type = tokens_[last_bracket_ - 2];
        return tokens_[last_bracket_ - 1].is_identifier() && (type.is_identifier() || type.is(">"_w) || type.is("~"_w));
    }

    bool defer_body() {
        if (at_ < defers_from_ || !follows_a_signature()) return false;
        defers_from_ = end_of_braces(text_, at_);
        if (defers_from_ == text_.size() || text_[defers_from_] != '}') return false;
        add(Token::Kind::deferred_body, {}, static_cast<std::uint32_t>(at_));
        skip_to(defers_from_ + 1);
        return true;
    }

    void skip_blanks() {
        while (peek() == ' ' || peek() == '\t') ++at_;
    }

    void directive() {
        ++at_;
        skip_blanks();
        const Name keyword = word();
        if (keyword == "else"_w || keyword == "endif"_w) return add(Token::Kind::directive, keyword);
        skip_blanks();
        const bool is_condition = keyword == "ifdef"_w || keyword == "ifndef"_w;
        if (keyword < "ifdef"_w || keyword > "include"_w) add(Flaw::unknown_directive);
        if (is_condition && !is_word_letter(peek())) add(Flaw::missing_symbol);
        const Name symbol = word();
        add(Token::Kind::directive, keyword, static_cast<std::uint32_t>(symbol));

        // The game reads the rest of the line as code. After a condition, that is inside its first branch.
        std::string_view rest = rest_of_line();
        rest = rest.substr(0, std::min(rest.find("//"), rest.find("/*")));
        at_ += rest.size();
        if (keyword == "define"_w && rest.find_first_not_of(" \t\r;") != std::string_view::npos)
            add(Flaw::define_with_value);
        if (is_condition && rest.find_first_of("&|") != std::string_view::npos) add(Flaw::compound_condition);
    }

    void number() {
        const char* const first = text_.data() + at_;
        const char* const last = text_.data() + text_.size();
        const bool is_hex = peek() == '0' && to_lower(peek(1)) == 'x';
        std::uint64_t whole = 0;
        float real = 0;
        const char* const whole_end = std::from_chars(first + (is_hex ? 2 : 0), last, whole, is_hex ? 16 : 10).ptr;
        const char* const real_end = is_hex ? first : std::from_chars(first, last, real).ptr;
        const std::size_t start = at_;
        at_ = std::max(whole_end, real_end) - text_.data();
        if (real_end > whole_end) {
            real_number(text_.substr(start, at_ - start), real);
        } else if (is_word_letter(peek())) {  // a class may be called 55galDrum
            at_ = start;
            add(Token::Kind::word, word());
        } else {
            add(Token::Kind::integer, {}, static_cast<std::uint32_t>(whole));
        }
    }

    void real_number(std::string_view written, float value) {
        add(Token::Kind::real, {}, std::bit_cast<std::uint32_t>(value));
        if (written.starts_with('.')) add(Flaw::leading_dot);
        if (written.ends_with('.')) add(Flaw::trailing_dot);
        if (written.find('E') != std::string_view::npos) add(Flaw::capital_exponent);
        if (to_lower(peek()) == 'f' && !is_word_letter(peek(1))) {
            add(Flaw::float_suffix);
            ++at_;
        } else if (written.ends_with('.') && is_word_letter(peek())) {
            --at_;  // the dot of `5.ToString()`
        }
    }

    void string() {
        const std::size_t end = end_of_string(text_, at_);
        scratch_.clear();
        for (++at_; at_ < end; ++at_) {
            const bool is_escape = peek() == '\\' && at_ + 1 < end;
            at_ += is_escape ? 1 : 0;
            const std::size_t control = is_escape ? std::string_view("nrt").find(peek()) : std::string_view::npos;
            scratch_ += control == std::string_view::npos ? peek() : "\n\r\t"[control];
        }
        if (peek() == '"') {
            ++at_;
        } else {
            add(Flaw::unclosed_string);
        }
        add(Token::Kind::string, names_.intern(scratch_));
    }

    void single_quotes() {
        const std::size_t end = text_.find_first_of("'\n", at_ + 1);
        if (end == std::string_view::npos || text_[end] == '\n') return sign('\'', '\0');
        add(Flaw::single_quotes);
        add(Token::Kind::string, names_.intern(text_.substr(at_ + 1, end - at_ - 1)));
        at_ = end + 1;
    }

    // `>>` stays two tokens, since it may close two templates.
    void sign(char first, char second) {
        const bool is_doubled = first == second && std::string_view("&|<+-").find(first) != std::string_view::npos;
        const bool assigns = second == '=' && std::string_view("=!<>+-*/%&|^").find(first) != std::string_view::npos;
        std::size_t length = is_doubled || assigns ? 2 : 1;
        if (is_doubled && first == '<' && peek(2) == '=') length = 3;
        if (first == '(') open_brackets_.push_back(tokens_.size());
        if (first == ')' && !open_brackets_.empty()) {
            last_bracket_ = open_brackets_.back();
            open_brackets_.pop_back();
        }
        add(Token::Kind::sign, names_.intern(text_.substr(at_, length)));
        at_ += length;
        tokens_.back().touches_digit = is_digit(peek());
    }

    std::string_view text_;
    Names& names_;
    std::size_t defers_from_;  ///< no text is searched twice for the end of a body
    std::int32_t line_;
    std::size_t at_ = 0;
    std::vector<std::size_t> open_brackets_;  ///< the position among the tokens of each `(` that is open
    std::size_t last_bracket_ = 0;            ///< the position of the `(` that was closed last
    std::string scratch_;
    std::vector<Token> tokens_;
};

/// The position of the first CR from `at` on that ends a line by itself, with no LF after it.
std::size_t find_bare_return(std::string_view text, std::size_t at) {
    while ((at = text.find('\r', at)) != std::string_view::npos) {
        const std::size_t next = text.find_first_not_of('\r', at);
        if (next == std::string_view::npos || text[next] != '\n') return at;
        at = next;
    }
    return at;
}

}  // namespace

std::vector<Token> tokenise(std::string_view text, Names& names, Bodies bodies) {
    std::size_t at = find_bare_return(text, 0);
    if (at == std::string_view::npos) return ScriptLexer(text, names, bodies).run();
    std::string with_line_feeds(text);
    for (; at != std::string_view::npos; at = find_bare_return(text, at)) {
        while (at < text.size() && text[at] == '\r') with_line_feeds[at++] = '\n';
    }
    return ScriptLexer(with_line_feeds, names, Bodies::tokenised).run();
}

std::vector<Token> tokenise_body(std::string_view text, std::size_t offset, std::int32_t line, Names& names) {
    STOCKADE_ASSERT(offset < text.size() && text[offset] == '{');
    const std::string_view body = text.substr(offset, end_of_braces(text, offset) + 1 - offset);
    std::vector<Token> tokens = ScriptLexer(body, names, Bodies::tokenised, line).run();
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::flaw; });
    tokens.push_back({.line = tokens.back().line});
    return tokens;
}

}  // namespace stockade::enforce
