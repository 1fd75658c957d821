#include "enforce/syntax/parser.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t mistakes_in_a_script_max = 20;
constexpr std::size_t type_tokens_max = 256;

Problem problem_of_unclosed(const Token& token, const Script& script, const Names& names) {
    STOCKADE_ASSERT(token.kind == Token::Kind::unclosed);
    if (token.name == "endif"_w)
        return {&script, token.line, "the file ends inside this #ifdef", "add #endif where the condition should end"};
    if (names[token.name] == "*/")
        return {&script, token.line, "the file ends inside this comment", "add */ where the comment should end"};
    return {&script, token.line, "the line ends inside a string", "add the closing quote"};
}

/// The 29 of DAYZ_1_29; 0 for a symbol that names no version.
int version_in(std::string_view symbol) {
    if (!symbol.starts_with(version_symbol_start)) return 0;
    return parse_number<int>(symbol.substr(version_symbol_start.size())).value_or(0);
}

}  // namespace

void Syntax::add(std::string file, std::string_view text, Author author) {
    Script& script = scripts.emplace_back(Script{std::move(file), author});
    const Directives directives{
        [&](const Condition& condition) {
            script.has_conditions = true;
            script.newest_version_tested = std::max(script.newest_version_tested, version_in(names[condition.symbol]));
            const bool is_about_server = names[condition.symbol] == "SERVER";
            if (is_about_server && (condition.is_negated || condition.has_else)) script.has_client_side = true;
            return symbols.contains(condition.symbol) != condition.is_negated;
        },
        [&](Name symbol, bool is_defined) { is_defined ? void(symbols.insert(symbol)) : void(symbols.erase(symbol)); }};
    const Preprocessed source = preprocess(tokenise(text, names), directives);
    const std::size_t earlier_problems = problems.size();
    Parser(source.tokens, *this, script).parse();
    if (source.unclosed.empty()) return;
    const Token first = std::ranges::min(source.unclosed, {}, &Token::line);
    Problem problem = problem_of_unclosed(first, script, names);
    if (problems.size() == earlier_problems && source.unclosed.size() == 1 && names[first.name] == "*/")
        problem.kind = Problem::Kind::commented_out_end;
    // What was left open swallowed the text after it, so the parser's complaints from there on are not mistakes.
    const int last_sound_line = std::min(first.line, source.tokens.back().line) - 1;
    while (problems.size() > earlier_problems && problems.back().line > last_sound_line) problems.pop_back();
    problems.push_back(std::move(problem));
}

Parser::Level::Level(Parser& parser) : parser_(parser) {
    if (parser_.depth_ >= height_max) parser_.fail_too_deep();
    ++parser_.depth_;
}

bool Parser::is_identifier(std::size_t ahead) const {
    const Token& token = peek(ahead);
    return token.kind == Token::Kind::word &&
           (token.name < "class"_w || token.name > "super"_w || token.name == "default"_w);
}

bool Parser::take(Name word) {
    if (!peek().is(word)) return false;
    ++at_;
    return true;
}

void Parser::expect(Name word) {
    if (!take(word)) fail(fmt::format("\"{}\"", syntax_.names[word]));
}

Name Parser::identifier() {
    if (!is_identifier(0)) fail("a name");
    return tokens_[at_++].name;
}

void Parser::end_statement() {
    while (take(")"_w)) continue;  // the game reads past one too many, and past a colon for a semicolon
    if (!take(";"_w) && !take(":"_w) && !starts_line() && !peek().is("}"_w) && !is_at_end()) fail("\";\"");
}

void Parser::fail(const std::string& expected) {
    const Token& token = peek();
    std::string found = fmt::format("\"{}\"", syntax_.names[token.name]);
    if (token.kind == Token::Kind::integer || token.kind == Token::Kind::real) found = "a number";
    if (token.kind == Token::Kind::string) found = "a string";
    if (is_at_end()) found = "the end of the file";
    if (++mistakes_ <= mistakes_in_a_script_max) {
        syntax_.problems.push_back({&script_, token.line, fmt::format("expected {}, and found {}", expected, found),
                                    "mend the syntax here, or just before"});
    }
    throw SyntaxError();
}

void Parser::fail_too_deep() {
    if (++mistakes_ <= mistakes_in_a_script_max) {
        syntax_.problems.push_back({.script = &script_,
                                    .line = peek().line,
                                    .cause = fmt::format("this is nested more than {} deep", height_max),
                                    .kind = Problem::Kind::past_our_limit});
    }
    throw SyntaxError();
}

const Node* Parser::make(Node node, std::span<const Node* const> children) {
    STOCKADE_DEBUG_ASSERT(node.kind != Kind::function || !children.empty());
    for (const Node* child : children) {
        if (child != nullptr) node.height = std::max(node.height, static_cast<std::uint16_t>(child->height + 1));
    }
    if (node.height > height_max && node.kind >= Kind::block) fail_too_deep();
    std::pmr::polymorphic_allocator<> allocator(&syntax_.nodes);
    if (!children.empty()) {
        auto* const kept = allocator.allocate_object<const Node*>(children.size());
        std::ranges::copy(children, kept);
        node.children = {kept, children.size()};
    }
    return allocator.new_object<Node>(node);
}

std::size_t Parser::type_length(std::size_t ahead) const {
    if (!is_identifier(ahead)) return 0;
    if (!peek(ahead + 1).is("<"_w)) return 1;
    std::size_t open = 1;
    for (std::size_t length = 2; length < type_tokens_max; ++length) {
        const Token& token = peek(ahead + length);
        if (token.is("<"_w)) {
            ++open;
        } else if (token.is(">"_w)) {
            if (--open == 0) return length + 1;
        } else if (!is_identifier(ahead + length) && !token.is(","_w) && !token.is("["_w) && !token.is("]"_w)) {
            break;
        }
    }
    return 1;
}

const Node* Parser::type() {
    const Level level(*this);
    const std::uint32_t flags = modifiers();
    const Node node{.kind = Kind::type, .line = peek().line, .name = identifier(), .bits = flags};
    if (!take("<"_w)) return make(node);
    Nodes arguments;
    do {
        arguments.push_back(type());
        if (take("["_w)) expect("]"_w);
    } while (take(","_w));
    expect(">"_w);
    return make(node, arguments);
}

}  // namespace stockade::enforce
