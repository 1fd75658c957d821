#include "enforce/syntax/parser.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace stockade::enforce {
namespace {

constexpr std::size_t mistakes_in_a_script_max = 20;
constexpr std::size_t type_tokens_max = 256;

}  // namespace

void Syntax::add(std::string file, std::string_view text, Author author) {
    Script& script = scripts.emplace_back(Script{std::move(file), author});
    const Directives directives{
        [&](const Condition& condition) {
            if (names[condition.symbol].starts_with("DAYZ_1_")) script.asks_for_version = true;
            const bool is_about_server = names[condition.symbol] == "SERVER";
            if (is_about_server && (condition.is_negated || condition.has_else)) script.has_client_side = true;
            return symbols.contains(condition.symbol) != condition.is_negated;
        },
        [&](Name symbol, bool is_defined) { is_defined ? void(symbols.insert(symbol)) : void(symbols.erase(symbol)); }};
    const std::vector<Token> tokens = preprocess(tokenise(text, names), directives);
    Parser(tokens, *this, script).parse();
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
    throw Mistake();
}

void Parser::fail_too_deep() {
    if (++mistakes_ <= mistakes_in_a_script_max) {
        syntax_.problems.push_back({.script = &script_,
                                    .line = peek().line,
                                    .cause = fmt::format("this is nested more than {} deep", height_max),
                                    .is_past_our_limit = true});
    }
    throw Mistake();
}

const Node* Parser::make(Node node, std::span<const Node* const> children) {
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
    modifiers();
    const Node node{.kind = Kind::type, .line = peek().line, .name = identifier()};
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
