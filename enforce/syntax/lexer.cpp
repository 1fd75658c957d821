#include "enforce/syntax/lexer.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <string>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::enforce {
namespace {

constexpr bool is_word_letter(char letter) { return is_ascii_letter(letter) || is_digit(letter) || letter == '_'; }

class ScriptLexer {
public:
    ScriptLexer(std::string_view text, Names& names) : text_(text), names_(names) {}

    std::vector<Token> run() {
        tokens_.reserve(text_.size() / 8);
        while (at_ < text_.size()) step(text_[at_]);
        return std::move(tokens_);
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    void add(Token::Kind kind, Name name, std::uint32_t bits = 0) { tokens_.push_back({kind, line_, name, bits}); }

    void step(char letter) {
        // Bytes beyond ASCII are byte-order marks and hard spaces that editors leave.
        if (letter <= ' ' || letter > '~') {
            line_ += letter == '\n' ? 1 : 0;
            ++at_;
        } else if (is_digit(letter) || (letter == '.' && is_digit(peek(1)))) {
            number();
        } else if (is_word_letter(letter)) {
            add(Token::Kind::word, word());
        } else if (letter == '"') {
            string();
        } else if (letter == '#') {
            directive();
        } else if (letter == '/' && peek(1) == '/') {
            at_ = std::min(text_.find('\n', at_), text_.size());
        } else if (letter == '/' && peek(1) == '*') {
            block_comment();
        } else {
            sign(letter, peek(1));
        }
    }

    Name word() {
        const std::size_t start = at_;
        while (is_word_letter(peek())) ++at_;
        return names_.intern(text_.substr(start, at_ - start));
    }

    void block_comment() {
        const std::string_view comment = text_.substr(at_, text_.find("*/", at_ + 2) - at_);
        if (at_ + comment.size() == text_.size()) add(Token::Kind::unclosed, names_.intern("*/"));
        line_ += static_cast<std::int32_t>(std::ranges::count(comment, '\n'));
        at_ += comment.size() + 2;
    }

    void directive() {
        const auto next_word = [&] {
            while (peek() == ' ' || peek() == '\t') ++at_;
            return word();
        };
        ++at_;
        const Name keyword = next_word();
        const bool has_symbol = keyword != "else"_w && keyword != "endif"_w;
        add(Token::Kind::directive, keyword, has_symbol ? static_cast<std::uint32_t>(next_word()) : 0);
        if (!has_symbol) return;
        while (at_ < text_.size() && peek() != '\n' && (peek() != '/' || peek(1) != '*') &&
               (peek() != '/' || peek(1) != '/')) {
            ++at_;
        }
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
            if (peek() == 'f') ++at_;
            add(Token::Kind::real, {}, std::bit_cast<std::uint32_t>(real));
        } else if (is_word_letter(peek())) {  // a class may be called 55galDrum
            at_ = start;
            add(Token::Kind::word, word());
        } else {
            add(Token::Kind::integer, {}, static_cast<std::uint32_t>(whole));
        }
    }

    void string() {
        scratch_.clear();
        for (++at_; at_ < text_.size() && peek() != '"' && peek() != '\n'; ++at_) {
            const bool is_escape = peek() == '\\' && peek(1) != '\n';
            at_ += is_escape ? 1 : 0;
            const std::size_t control = is_escape ? std::string_view("nrt").find(peek()) : std::string_view::npos;
            scratch_ += control == std::string_view::npos ? peek() : "\n\r\t"[control];
        }
        if (peek() == '"') {
            ++at_;
        } else {
            add(Token::Kind::unclosed, names_.intern("\""));
        }
        add(Token::Kind::string, names_.intern(scratch_));
    }

    // `>>` stays two tokens, since it may close two templates.
    void sign(char first, char second) {
        const bool is_doubled = first == second && std::string_view("&|<+-").find(first) != std::string_view::npos;
        const bool assigns = second == '=' && std::string_view("=!<>+-*/%&|^").find(first) != std::string_view::npos;
        std::size_t length = is_doubled || assigns ? 2 : 1;
        if (is_doubled && first == '<' && peek(2) == '=') length = 3;
        add(Token::Kind::sign, names_.intern(text_.substr(at_, length)));
        at_ += length;
    }

    std::string_view text_;
    Names& names_;
    std::size_t at_ = 0;
    std::int32_t line_ = 1;
    std::string scratch_;
    std::vector<Token> tokens_;
};

bool opens_condition(const Token& directive) {
    return directive.name == "ifdef"_w || directive.name == "ifndef"_w || directive.name == "if"_w;
}

/// For each token that starts a branch, the position of the `#else` or `#endif` that ends it.
std::vector<std::uint32_t> branch_ends(std::span<const Token> tokens) {
    std::vector<std::uint32_t> ends(tokens.size(), static_cast<std::uint32_t>(tokens.size()));
    std::vector<std::uint32_t> open;
    for (std::uint32_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind != Token::Kind::directive) continue;
        if (token.name == "else"_w && open.empty()) {
            ends[at] = at;  // a stray one hides nothing
            continue;
        }
        if ((token.name == "else"_w || token.name == "endif"_w) && !open.empty()) {
            ends[open.back()] = at;
            open.pop_back();
        }
        if (token.name == "else"_w || opens_condition(token)) open.push_back(at);
    }
    return ends;
}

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

std::vector<Token> tokenise(std::string_view text, Names& names) {
    std::size_t at = find_bare_return(text, 0);
    if (at == std::string_view::npos) return ScriptLexer(text, names).run();
    std::string with_line_feeds(text);
    for (; at != std::string_view::npos; at = find_bare_return(text, at)) {
        while (at < text.size() && text[at] == '\r') with_line_feeds[at++] = '\n';
    }
    return ScriptLexer(with_line_feeds, names).run();
}

Preprocessed preprocess(std::span<const Token> tokens, const Directives& directives) {
    STOCKADE_ASSERT(directives.takes_first_branch != nullptr);
    const std::vector<std::uint32_t> ends = branch_ends(tokens);
    Preprocessed result;
    std::vector<Token>& taken = result.tokens;
    taken.reserve(tokens.size() + 1);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const auto symbol = static_cast<Name>(token.bits);
        if (token.kind != Token::Kind::directive) {
            (token.kind == Token::Kind::unclosed ? result.unclosed : taken).push_back(token);
        } else if (opens_condition(token)) {
            const bool has_else = ends[at] < tokens.size() && tokens[ends[at]].name == "else"_w;
            if (ends[has_else ? ends[at] : at] == tokens.size())
                result.unclosed.push_back({Token::Kind::unclosed, token.line, "endif"_w});
            if (!directives.takes_first_branch({symbol, token.name == "ifndef"_w, has_else})) at = ends[at];
        } else if (token.name == "else"_w) {
            at = ends[at];
        } else if (directives.define && (token.name == "define"_w || token.name == "undef"_w)) {
            directives.define(symbol, token.name == "define"_w);
        }
    }
    taken.push_back({.line = tokens.empty() ? 1 : tokens.back().line});
    return result;
}

}  // namespace stockade::enforce
