// Reads one script after another into a build: the symbols that each sees, and what the lexer refused in it.
#include "enforce/syntax/syntax.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "enforce/syntax/parser.hpp"

namespace stockade::enforce {
namespace {

/// The cause, and the fix.
std::pair<const char*, const char*> wording_of(Flaw flaw) {
    switch (flaw) {
        case Flaw::unclosed_string: return {"the line ends inside a string", "add the closing quote"};
        case Flaw::unclosed_comment:
            return {"the file ends inside this comment", "add */ where the comment should end"};
        case Flaw::unclosed_condition:
            return {"the file ends inside this #ifdef", "add #endif where the condition should end"};
        case Flaw::byte_order_mark:
            return {"the file starts with a byte-order mark, which the game reads as code",
                    "save it as UTF-8 without a byte-order mark (BOM)"};
        case Flaw::not_ascii:
            return {"a character beyond ASCII stands outside any string or comment",
                    "remove it; it may be a no-break space, which looks like a plain one"};
        case Flaw::single_quotes: return {"a string stands in single quotes", "write it in double quotes"};
        case Flaw::leading_dot: return {"a number starts with a dot", "write a 0 before the dot, as in 0.5"};
        case Flaw::trailing_dot:
            return {"a number has no digit after its dot", "write 5.0, or (5).ToString() to call a method on it"};
        case Flaw::float_suffix: return {"a number has the suffix f", "leave the f out, as in 0.5"};
        case Flaw::capital_exponent: return {"a number has a capital E for its exponent", "write a small e, as in 1e3"};
        case Flaw::unknown_directive:
            return {"the game does not know this directive", "use #ifdef, #ifndef, #else, #endif or #define"};
        case Flaw::missing_symbol: return {"this #ifdef names no symbol", "write the symbol on the same line"};
        case Flaw::compound_condition:
            return {"this #ifdef has && or ||", "test one symbol in each #ifdef, and nest them"};
        case Flaw::define_with_value: break;
    }
    return {"this #define has a value, and the game has no macros", "declare a const for the value"};
}

Problem problem_of(const Token& flaw, const Script& script) {
    const auto [cause, fix] = wording_of(flaw.flaw());
    return {&script, flaw.line, cause, fix};
}

bool swallows_text(const Token& flaw) { return flaw.flaw() <= Flaw::unclosed_condition; }

/// The 29 of DAYZ_1_29; 0 for a symbol that names no version.
int version_in(std::string_view symbol) {
    if (!symbol.starts_with(version_symbol_start)) return 0;
    return parse_number<int>(symbol.substr(version_symbol_start.size())).value_or(0);
}

/// The parser's problems and the lexer's, by line.
std::vector<Problem> problems_in(const Script& script, const Preprocessed& source, const Parser& parser) {
    std::vector<Problem> problems = parser.problems();
    for (const Token& flaw : source.flaws) {
        if (!swallows_text(flaw)) problems.push_back(problem_of(flaw, script));
    }
    std::ranges::stable_sort(problems, {}, &Problem::line);
    const auto open = std::ranges::find_if(source.flaws, swallows_text);
    if (open == source.flaws.end()) return problems;

    // What was left open swallowed the text after it, so the complaints from there on are not mistakes.
    const int last_sound_line = std::min(open->line, source.tokens.back().line) - 1;
    if (parser.has_failed())
        std::erase_if(problems, [&](const Problem& problem) { return problem.line > last_sound_line; });
    problems.push_back(problem_of(*open, script));
    if (!parser.has_failed() && open->flaw() == Flaw::unclosed_comment)
        problems.back().kind = Problem::Kind::commented_out_end;
    return problems;
}

}  // namespace

void Syntax::add(std::string file, std::string text, Author author, std::optional<Module> module) {
    parse(start_script({{std::move(file), texts_.emplace_back(std::move(text)), author, module}}));
}

void Syntax::add_again(const Script& script) {
    if (script.has_conditions || script.has_problems) return parse(start_script({static_cast<const Source&>(script)}));
    for (const auto& [symbol, is_on] : start_script(script).definitions) module_symbols_[symbol] = is_on;
}

Script& Syntax::start_script(Script script) {
    if (!scripts.empty() && scripts.back().module != script.module) module_symbols_.clear();
    return scripts.emplace_back(std::move(script));
}

bool Syntax::is_defined(Name symbol) const {
    const auto found = module_symbols_.find(symbol);
    return found != module_symbols_.end() ? found->second : symbols_.contains(symbol);
}

void Syntax::parse(Script& script) {
    const auto takes_first_branch = [&](const Condition& condition) {
        script.has_conditions = true;
        script.newest_version_tested = std::max(script.newest_version_tested, version_in(names[condition.symbol]));
        const bool is_about_server = names[condition.symbol] == "SERVER";
        if (is_about_server && (condition.is_negated || condition.has_else)) script.has_client_side = true;
        return is_defined(condition.symbol) != condition.is_negated;
    };
    const auto set_symbol = [&](Name symbol, bool is_on) {
        module_symbols_[symbol] = is_on;
        script.definitions.emplace_back(symbol, is_on);
    };
    const Bodies bodies = script.is_in_a_mod() ? Bodies::tokenised : Bodies::deferred;
    const Preprocessed source = preprocess(tokenise(script.text, names, bodies), {takes_first_branch, set_symbol});
    Parser parser(source.tokens, names, nodes_, script);
    script.declarations = parser.declarations();
    std::vector<Problem> found = problems_in(script, source, parser);
    script.has_problems = !found.empty();
    std::ranges::move(found, std::back_inserter(problems));
}

}  // namespace stockade::enforce
