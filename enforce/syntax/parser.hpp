// Recursive descent over the language as shipped code uses it, which is looser than its documentation.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "enforce/syntax/lexer.hpp"
#include "enforce/syntax/syntax.hpp"

namespace stockade::enforce {

class Parser {
public:
    /// `tokens` come from `preprocess`.
    Parser(std::span<const Token> tokens, Syntax& syntax, Script& script)
        : tokens_(tokens), syntax_(syntax), script_(script) {}

    /// Fills the script. After a mistake it goes on from the next declaration.
    void parse();

private:
    using Kind = Node::Kind;
    using Nodes = std::vector<const Node*>;
    struct SyntaxError {};

    /// Counts one level of the parser's own recursion while it lives.
    class Level {
    public:
        explicit Level(Parser& parser);
        Level(const Level&) = delete;
        ~Level() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    // parser.cpp
    const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
    bool is_at_end() const { return peek().kind == Token::Kind::end; }
    bool starts_line() const { return at_ == 0 || tokens_[at_ - 1].line != peek().line; }
    bool is_identifier(std::size_t ahead) const;
    bool take(Name word);
    void expect(Name word);
    Name identifier();
    void end_statement();
    [[noreturn]] void fail(const std::string& expected);
    [[noreturn]] void fail_too_deep();
    const Node* make(Node node, std::span<const Node* const> children = {});
    const Node* make(Node node, std::initializer_list<const Node*> children) {
        return make(node, std::span(children.begin(), children.size()));
    }
    /// How many tokens a type that starts `ahead` would take; 0 if there is none.
    std::size_t type_length(std::size_t ahead) const;
    const Node* type();

    // parse_declarations.cpp
    bool declaration_or_skip(Nodes& into, bool is_member);
    void skip_declaration();
    void declaration(Nodes& into, bool is_member);
    std::uint32_t modifiers();
    const Node* class_type(std::uint32_t flags);
    Node cut_short(Node class_node);
    const Node* enum_type(std::uint32_t flags);
    const Node* alias();
    const Node* function(const Node* result, std::uint32_t flags);
    const Node* body(std::uint32_t& flags);
    const Node* variable(const Node* of_type, std::uint32_t flags);
    void variables(const Node* of_type, std::uint32_t flags, Nodes& into);

    // parse_statements.cpp
    const Node* statement();
    const Node* block();
    const Node* simple_statement();
    const Node* condition();
    const Node* if_else();
    const Node* for_loop();
    const Node* for_each();
    const Node* switch_on();
    const Node* jump();

    // parse_expressions.cpp
    const Node* expression();
    const Node* binary(int precedence_min);
    const Node* unary();
    const Node* postfix(const Node* operand);
    const Node* primary();
    const Node* named();
    const Node* creation();
    bool is_at_conversion() const;
    void list_until(Name closer, Nodes& into);

    std::span<const Token> tokens_;
    Syntax& syntax_;
    Script& script_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::size_t mistakes_ = 0;
};

}  // namespace stockade::enforce
