#include "formats/lua/skip.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

namespace stockade::lua {
namespace {

bool is_any_of(const Token& token, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

void skip_simple_type(Tokens& tokens) {
    if (tokens.peek().is("<")) skip_brackets(tokens);
    if (is_any_of(tokens.peek(), {"{", "("})) return skip_brackets(tokens);
    if (tokens.peek().kind == TokenKind::string || is_any_of(tokens.peek(), {"nil", "true", "false"})) {
        tokens.take();
        return;
    }
    if (tokens.peek().kind != TokenKind::name) tokens.fail_expecting("a type");
    if (tokens.take().spelling == "typeof" && tokens.peek().is("(")) return skip_brackets(tokens);
    if (tokens.accept(".")) tokens.expect_name();
    if (tokens.peek().is("<")) skip_brackets(tokens);
}

/// `>` and `?` are taken to close a type, as they far more often do before an `if`.
bool awaits_expression(const Token& token) {
    if (token.kind == TokenKind::symbol) return !is_any_of(token, {")", "}", "]", ";", ">", ">>", "?", "...", "::"});
    return is_any_of(token, {"return", "and", "or", "not", "in", "while", "until", "if", "elseif"});
}

}  // namespace

void skip_type(Tokens& tokens) {
    if (is_any_of(tokens.peek(), {"|", "&"})) tokens.take();
    do {
        skip_simple_type(tokens);
        tokens.accept("?");
    } while (tokens.accept("|") || tokens.accept("&") || tokens.accept("->"));
}

void skip_brackets(Tokens& tokens) {
    const Position start = tokens.peek().at;
    const bool angled = tokens.peek().is("<");
    std::int64_t depth = 0;
    do {
        const Token token = tokens.take();
        if (token.kind == TokenKind::end) tokens.source().fail(start, "this bracket is never closed", "close it");
        if (is_any_of(token, {"(", "{", "["}) || (angled && token.is("<"))) ++depth;
        if (is_any_of(token, {")", "}", "]"})) --depth;
        if (angled && is_any_of(token, {">", ">>"})) depth -= std::ssize(token.spelling);
    } while (depth > 0);
}

void skip_function(Tokens& tokens, Position start) {
    // Luau's `if` expression has no `end`. For each open block: how many of those still await their `else`.
    std::vector<std::int32_t> blocks = {0};
    bool in_expression = false;
    while (!blocks.empty()) {
        const Token token = tokens.take();
        if (token.kind == TokenKind::end)
            tokens.source().fail(start, "this function never ends", "close it with \"end\"");
        const bool opens_branch = blocks.back() > 0 && is_any_of(token, {"then", "else"});
        if (token.is("if") && in_expression) {
            ++blocks.back();
        } else if (token.is("else") && opens_branch) {
            --blocks.back();
        } else if (is_any_of(token, {"function", "do", "if", "repeat"})) {
            blocks.push_back(0);
        } else if (is_any_of(token, {"end", "until"})) {
            blocks.pop_back();
        }
        in_expression = opens_branch || awaits_expression(token);
    }
}

}  // namespace stockade::lua
