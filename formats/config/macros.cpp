#include "formats/config/macros.hpp"

#include <optional>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::config {
namespace {

// A token costs far more memory than its text, and a macro that doubles itself must meet the limit before it meets
// the end of memory.
constexpr std::size_t token_cost_bytes = 64;

bool is_paste_at(std::span<const Token> tokens, std::size_t at) {
    return at + 1 < tokens.size() && tokens[at].is('#') && tokens[at + 1].is('#') && !tokens[at + 1].after_space;
}

}  // namespace

void Macros::define(const Token& name, std::span<const Token> rest) {
    STOCKADE_ASSERT(name.kind == Token::Kind::word);
    Macro macro;
    macro.takes_arguments = !rest.empty() && rest.front().is('(') && !rest.front().after_space;
    if (macro.takes_arguments) {
        std::size_t at = 1;
        for (; at < rest.size() && !rest[at].is(')'); ++at) {
            const bool fits = at % 2 == 0 ? rest[at].is(',')
                                          : rest[at].kind == Token::Kind::word &&
                                                macro.parameters.emplace(rest[at].text, at / 2).second;
            if (!fits) rest[at].place.fail("expected different names between commas", "write #define NAME(A, B) text");
        }
        if (at == rest.size()) name.place.fail("the macro's parameters are never closed", "add a )");
        rest = rest.subspan(at + 1);
    }
    macro.body.assign(rest.begin(), rest.end());
    macros_.insert_or_assign(name.text, std::move(macro));
}

void Macros::charge(std::size_t bytes, const Place& use) {
    charged_ += bytes;
    if (charged_ <= expansion_bytes_max) return;
    use.fail(fmt::format("macro expansion passes the limit of {} MiB", expansion_bytes_max / mebibyte),
             "look for macros or includes that multiply each other");
}

std::vector<Token> Macros::expand(std::span<const Token> tokens, const Place& use) {
    use_ = use;
    Tokens out;
    expand_into(out, tokens, 0);
    return join_words(out);
}

void Macros::expand_into(Tokens& out, std::span<const Token> tokens, std::size_t depth) {
    check_nesting(depth, "macros", use_);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind == Token::Kind::word && is_built_in(token.text)) {
            emit_built_in(out, token);
            continue;
        }
        const auto found = token.kind == Token::Kind::word ? macros_.find(token.text) : macros_.end();
        const bool has_arguments = at + 1 < tokens.size() && tokens[at + 1].is('(');
        if (found == macros_.end() || found->second.is_expanding || (found->second.takes_arguments && !has_arguments)) {
            emit(out, token, token.after_space);
            continue;
        }
        Macro& macro = found->second;
        std::vector<Tokens> arguments;
        if (macro.takes_arguments) arguments = read_arguments(tokens, at, depth);
        if (macro.parameters.empty() && arguments.size() == 1 && arguments.front().empty()) arguments.clear();
        if (arguments.size() != macro.parameters.size()) {
            use_.fail(fmt::format("the macro {} takes {}, not {}", token.text,
                                  counted(macro.parameters.size(), "argument"), arguments.size()),
                      "compare this use with its #define");
        }
        charge(token_cost_bytes, use_);
        const std::size_t first = out.size();
        STOCKADE_ASSERT(!macro.is_expanding);
        macro.is_expanding = true;
        expand_into(out, substitute(macro, arguments), depth + 1);
        macro.is_expanding = false;
        if (first < out.size()) out[first].after_space = token.after_space;
    }
}

// Moves `at` from the macro's name to its closing parenthesis.
std::vector<Macros::Tokens> Macros::read_arguments(std::span<const Token> tokens, std::size_t& at, std::size_t depth) {
    STOCKADE_ASSERT(tokens[at + 1].is('('));
    std::vector<Tokens> arguments;
    std::size_t parentheses = 0;
    std::ptrdiff_t braces = 0;
    at += 2;
    for (std::size_t first = at; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        braces += token.is('{') ? 1 : token.is('}') ? -1 : 0;
        if (parentheses == 0 && (token.is(')') || (token.is(',') && braces <= 0))) {
            charge(token_cost_bytes, use_);
            expand_into(arguments.emplace_back(), tokens.subspan(first, at - first), depth + 1);
            if (token.is(')')) return arguments;
            first = at + 1;
        }
        if (token.is('(')) ++parentheses;
        if (token.is(')')) --parentheses;
    }
    use_.fail("a macro's arguments are never closed", "add a )");
}

Macros::Tokens Macros::substitute(const Macro& macro, const std::vector<Tokens>& arguments) {
    STOCKADE_ASSERT(arguments.size() == macro.parameters.size());
    const auto argument_at = [&](std::size_t at) -> const Tokens* {
        if (at >= macro.body.size() || macro.body[at].kind != Token::Kind::word) return nullptr;
        const auto found = macro.parameters.find(macro.body[at].text);
        return found == macro.parameters.end() ? nullptr : &arguments[found->second];
    };
    charge(macro.body.size(), use_);
    Tokens out;
    std::optional<bool> pasted_after_space;
    for (std::size_t at = 0; at < macro.body.size(); ++at) {
        const Token& token = macro.body[at];
        const bool after_space = pasted_after_space.value_or(token.after_space);
        pasted_after_space.reset();
        if (is_paste_at(macro.body, at)) {
            ++at;
            // In `class ##NAME`, the mark only says where the parameter begins, and the space stays.
            pasted_after_space = token.after_space && at + 1 < macro.body.size() && !macro.body[at + 1].after_space;
        } else if (token.is('#') && argument_at(at + 1) != nullptr) {
            emit(out, quote(*argument_at(++at)), after_space);
        } else if (const Tokens* argument = argument_at(at)) {
            for (const Token& piece : *argument) {
                emit(out, piece, &piece == argument->data() ? after_space : piece.after_space);
            }
        } else {
            emit(out, token, after_space);
        }
    }
    return out;
}

void Macros::emit_built_in(Tokens& out, Token token) {
    STOCKADE_ASSERT(is_built_in(token.text));
    if (token.is("__COUNTER_RESET__")) {
        counter_ = 0;
        return;
    }
    token.text = file_.keep(std::to_string(token.is("__LINE__") ? use_.line : counter_++));
    emit(out, token, token.after_space);
}

void Macros::emit(Tokens& out, Token token, bool after_space) {
    charge(token_cost_bytes + token.text.size(), use_);
    out.push_back({token.kind, after_space, false, token.text, use_});
}

// Words are joined last, so that a macro on either side of `##` is still expanded.
Macros::Tokens Macros::join_words(const Tokens& tokens) {
    const auto continues_word = [&](std::size_t at) {
        return at < tokens.size() && tokens[at].kind == Token::Kind::word && !tokens[at].after_space &&
               tokens[at - 1].kind == Token::Kind::word;
    };
    Tokens out;
    out.reserve(tokens.size());
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        out.push_back(tokens[at]);
        if (!continues_word(at + 1)) continue;
        std::string word(tokens[at].text);
        while (continues_word(at + 1)) word += tokens[++at].text;
        out.back().text = file_.keep(std::move(word));
    }
    return out;
}

Token Macros::quote(const Tokens& tokens) {
    std::string text = "\"";
    for (const Token& token : tokens) {
        if (token.after_space && text.size() > 1) text += ' ';
        for (const char byte : token.text) text.append(byte == '"' ? 2 : 1, byte);
    }
    return {.kind = Token::Kind::string, .text = file_.keep(text + '"')};
}

}  // namespace stockade::config
