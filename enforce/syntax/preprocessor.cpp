// The choice between the branches of `#ifdef`, on tokens, so that one script can be read under several sets of symbols.
#include <cstdint>
#include <span>
#include <vector>

#include "base/assert.hpp"
#include "enforce/syntax/lexer.hpp"

namespace stockade::enforce {
namespace {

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

}  // namespace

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
            (token.kind == Token::Kind::flaw ? result.flaws : taken).push_back(token);
        } else if (opens_condition(token)) {
            const bool has_else = ends[at] < tokens.size() && tokens[ends[at]].name == "else"_w;
            if (ends[has_else ? ends[at] : at] == tokens.size()) {
                result.flaws.push_back({.kind = Token::Kind::flaw,
                                        .line = token.line,
                                        .bits = static_cast<std::uint32_t>(Flaw::unclosed_condition)});
            }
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
