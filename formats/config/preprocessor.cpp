#include "formats/config/preprocessor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "formats/config/numbers.hpp"

namespace stockade::config {
namespace {

// Opening a file costs about as much time as reading this much, and empty files can include each other too.
constexpr std::size_t include_cost_bytes = std::size_t{16} << 10;

const Token& macro_name(const Token& directive, std::span<const Token> rest) {
    if (rest.empty() || rest.front().kind != Token::Kind::word) {
        directive.place.fail(fmt::format("#{} needs a name", directive.text), "write the macro's name after it");
    }
    return rest.front();
}

/// For a token that views a source, whose text ends in a zero.
bool is_before_paste(const Token& token) {
    const char* const after = token.text.data() + token.text.size();
    return token.kind != Token::Kind::end && after[0] == '#' && after[1] == '#';
}

std::string spelling_of(std::span<const Token> tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if (token.after_space && !text.empty()) text += ' ';
        text += token.text;
    }
    return text;
}

std::string included_path(const Token& directive, std::span<const Token> operand) {
    const std::string text = spelling_of(operand);
    const std::size_t end = text.find(text.starts_with('<') ? '>' : '"', 1);
    if ((!text.starts_with('<') && !text.starts_with('"')) || end == std::string::npos) {
        directive.place.fail("#include needs a path in quotes", R"(write #include "file.hpp")");
    }
    return text.substr(1, end - 1);
}

}  // namespace

Preprocessor::Preprocessor(ConfigFile& file, IncludeReader read_include)
    : file_(file), read_include_(std::move(read_include)), lexers_{Lexer(file.sources.front())}, macros_(file) {}

Token Preprocessor::next() {
    while (expanded_taken_ == expanded_.size()) {
        const Token token = next_unexpanded();
        if (token.kind != Token::Kind::word || !(macros_.is_defined(token.text) || is_before_paste(token)))
            return token;
        expand(token);
    }
    return expanded_[expanded_taken_++];
}

Token Preprocessor::next_unexpanded() {
    if (held_) return *std::exchange(held_, std::nullopt);
    while (true) {
        const Token token = lexers_.back().next();
        if (token.starts_line && token.is('#')) {
            run_directive(token);
        } else if (token.kind != Token::Kind::end) {
            if (!is_skipping()) return token;
        } else if (lexers_.size() > 1) {
            lexers_.pop_back();
        } else {
            if (!conditions_.empty()) conditions_.back().place.fail("this condition is never ended", "add an #endif");
            return token;
        }
    }
}

/// Adds a name to `use`, with its arguments if it is a macro that takes some.
void Preprocessor::gather(const Token& name, std::vector<Token>& use) {
    STOCKADE_ASSERT(name.kind == Token::Kind::word);
    use.push_back(name);
    const std::size_t before_arguments = use.size();
    for (std::size_t open = 0; use.size() == before_arguments ? macros_.takes_arguments(name.text) : open > 0;) {
        const Token token = next_unexpanded();
        if (token.kind == Token::Kind::end || (open == 0 && !token.is('('))) {
            held_ = token;
            break;
        }
        if (token.is('(')) ++open;
        if (token.is(')')) --open;
        macros_.charge(sizeof token, name.place);
        use.push_back(token);
    }
}

void Preprocessor::expand(const Token& name) {
    STOCKADE_ASSERT(expanded_taken_ == expanded_.size());
    std::vector<Token> use;
    gather(name, use);
    // The game's tools drop ## outside a macro too, which joins what stands on either side.
    while (!held_ && is_before_paste(use.back())) {
        next_unexpanded();
        next_unexpanded();
        const Token token = next_unexpanded();
        macros_.charge(sizeof token, name.place);
        token.kind == Token::Kind::word ? gather(token, use) : void(held_ = token);
    }
    expanded_ = macros_.expand(use, name.place);
    expanded_taken_ = 0;
    if (!expanded_.empty()) expanded_.front().starts_line = name.starts_line;
}

void Preprocessor::run_directive(const Token& hash) {
    STOCKADE_ASSERT(hash.is('#') && hash.starts_line);
    const Token directive = lexers_.back().next_on_line();
    std::vector<Token> rest;
    for (Token token; (token = lexers_.back().next_on_line()).kind != Token::Kind::end;) {
        macros_.charge(2 * sizeof token, hash.place);
        rest.push_back(token);
    }
    if (run_conditional(directive, rest) || is_skipping()) return;

    if (directive.is("define")) {
        const Token& name = macro_name(directive, rest);
        macros_.define(name, std::span(rest).subspan(1));
    } else if (directive.is("undef")) {
        macros_.undefine(macro_name(directive, rest).text);
    } else if (directive.is("include")) {
        include(directive, rest);
    } else if (!directive.is("pragma") && !directive.is("line")) {
        hash.place.fail(fmt::format("#{} is not a directive", directive.text),
                        "use #define, #undef, #include, #if, #ifdef, #ifndef, #else or #endif; // starts a comment");
    }
}

bool Preprocessor::run_conditional(const Token& directive, std::span<const Token> rest) {
    const bool opens = directive.is("if") || directive.is("ifdef") || directive.is("ifndef");
    if (!opens && !directive.is("else") && !directive.is("elif") && !directive.is("endif")) return false;
    if (opens) {
        conditions_.push_back({.place = directive.place, .is_settled = is_skipping()});
    } else if (conditions_.empty()) {
        directive.place.fail(fmt::format("#{} has no #if before it", directive.text), "remove it, or add the #ifdef");
    }
    if (directive.is("endif")) {
        conditions_.pop_back();
        return true;
    }
    Condition& condition = conditions_.back();
    condition.is_met = !condition.is_settled && evaluate(directive, rest);
    condition.is_settled = condition.is_settled || condition.is_met;
    return true;
}

bool Preprocessor::evaluate(const Token& directive, std::span<const Token> rest) {
    if (directive.is("else")) return true;
    if (directive.is("ifdef") || directive.is("ifndef")) {
        return macros_.is_defined(macro_name(directive, rest).text) == directive.is("ifdef");
    }
    const auto as_digit = [](bool is_true) { return is_true ? "1" : "0"; };
    std::vector<Token> tokens;
    bool asks_if_defined = false;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        Token token = rest[at];
        if (token.is("__has_include")) {
            const auto operand = rest.subspan(at + 1);
            const auto length = static_cast<std::size_t>(
                std::ranges::find_if(operand, [](const Token& each) { return each.is(')'); }) - operand.begin());
            if (length == operand.size() || length == 0)
                token.place.fail("__has_include needs a path in parentheses", R"(write __has_include("file.hpp"))");
            token.text = as_digit(can_include(included_path(token, operand.subspan(1, length - 1)), token.place));
            at += length + 1;
        }
        if (token.kind == Token::Kind::word && std::exchange(asks_if_defined, token.is("defined"))) {
            token.text = as_digit(macros_.is_defined(token.text));
        }
        if (!token.is("defined")) tokens.push_back(token);
    }
    tokens = macros_.expand(tokens, directive.place);
    for (Token& token : tokens) {
        if (token.kind == Token::Kind::word && token.text.front() > '9' && !token.is("true")) token.text = "0";
    }
    const std::optional<double> value = evaluate_number(spelling_of(tokens));
    if (!value) directive.place.fail("this condition cannot be worked out", "compare numbers, or use #ifdef");
    return *value != 0;
}

bool Preprocessor::can_include(const std::string& path, const Place& place) {
    if (!read_include_) return false;
    macros_.charge(include_cost_bytes, place);
    try {
        read_include_(path, place);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void Preprocessor::include(const Token& directive, std::span<const Token> rest) {
    const std::string path = included_path(directive, rest);
    if (!read_include_) directive.place.fail("#include is not available here", "paste the file's text in its place");
    check_nesting(lexers_.size(), "#include files", directive.place);
    const Source& source = file_.sources.emplace_back(read_include_(path, rest.front().place));
    macros_.charge(source.text.size() + include_cost_bytes, directive.place);
    lexers_.emplace_back(source);
}

}  // namespace stockade::config
