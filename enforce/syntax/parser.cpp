#include "enforce/syntax/parser.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t failures_in_a_script_max = 20;
constexpr std::size_t type_tokens_max = 256;

}  // namespace

Parser::Parser(std::span<const Token> tokens, const Names& names, std::pmr::memory_resource& storage,
               const Script& script)
    : tokens_(tokens), names_(names), storage_(storage), script_(script) {
    STOCKADE_ASSERT(!tokens_.empty() && tokens_.back().kind == Token::Kind::end);
}

Parser::Level::Level(Parser& parser) : parser_(parser) {
    if (parser_.depth_ >= height_max) parser_.fail_too_deep();
    ++parser_.depth_;
}

bool Parser::take(Name word) {
    if (!peek().is(word)) return false;
    ++at_;
    return true;
}

void Parser::expect(Name word) {
    if (!take(word)) fail_expecting(fmt::format("\"{}\"", names_[word]));
}

Name Parser::identifier() {
    if (!is_identifier(0)) fail_expecting("a name");
    return tokens_[at_++].name;
}

void Parser::end_statement() {
    while (peek().is(")"_w)) {
        refuse(tokens_[at_++].line, "this ) closes no bracket", "remove it", Problem::Kind::only_in_diag);
    }
    // The game takes a colon for a semicolon, and a comma too at the end of a line.
    if (peek().is(","_w) && peek(1).line != peek().line) ++at_;
    if (!take(";"_w) && !take(":"_w) && !starts_line() && !peek().is("}"_w) && !is_at_end()) fail_expecting("\";\"");
}

// The game closes a bracket that is still open where the statement ends or its block starts.
bool Parser::close_bracket() {
    if (take(")"_w)) return true;
    if (!peek().is(";"_w) && !peek().is("{"_w)) return false;
    refuse(tokens_[at_ - 1].line, "a ( is never closed", "add the )", Problem::Kind::only_in_diag);
    return true;
}

void Parser::refuse(std::int32_t line, std::string cause, std::string fix, Problem::Kind kind) {
    problems_.push_back({&script_, line, std::move(cause), std::move(fix), kind});
}

void Parser::fail(std::string cause, std::string fix, Problem::Kind kind) {
    ++failures_;
    if (failures_ <= failures_in_a_script_max) refuse(peek().line, std::move(cause), std::move(fix), kind);
    throw SyntaxError();
}

void Parser::fail_expecting(std::string_view expected) {
    const Token& token = peek();
    std::string found = fmt::format("\"{}\"", names_[token.name]);
    if (token.kind == Token::Kind::integer || token.kind == Token::Kind::real) found = "a number";
    if (token.kind == Token::Kind::string) found = "a string";
    if (is_at_end()) found = "the end of the file";
    if (token.is("class"_w) || token.is("enum"_w) || token.is("typedef"_w)) {
        fail(fmt::format("this {} stands inside a class or a function", names_[token.name]),
             "move it to the top level of the file, or add the } that is missing before it");
    }
    if (token.is("?"_w)) fail("the game has no ?: operator", "write an if and an else");
    fail(fmt::format("expected {}, and found {}", expected, found), "mend the syntax here, or just before");
}

void Parser::fail_too_deep() {
    fail(fmt::format("this is nested more than {} deep", height_max), "", Problem::Kind::past_our_limit);
}

const Node* Parser::make(Node node, std::span<const Node* const> children) {
    STOCKADE_DEBUG_ASSERT(node.kind != Kind::function || !children.empty());
    for (const Node* child : children) {
        if (child != nullptr) node.height = std::max(node.height, static_cast<std::uint16_t>(child->height + 1));
    }
    if (node.height > height_max && node.kind >= Kind::block) fail_too_deep();
    std::pmr::polymorphic_allocator<> allocator(&storage_);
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
