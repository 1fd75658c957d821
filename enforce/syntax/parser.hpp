// Recursive descent over the language as shipped code uses it, which is looser than its documentation.
// It also reads the forms of C that the game refuses, and reports them, so that they hide nothing after them.
#pragma once

#include <initializer_list>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "enforce/syntax/lexer.hpp"
#include "enforce/syntax/syntax.hpp"

namespace stockade::enforce {

class Parser {
public:
    /// `tokens` end with an end token. The nodes are made in `storage`.
    Parser(std::span<const Token> tokens, const Names& names, std::pmr::memory_resource& storage, const Script& script);

    /// Parses a whole script. After a mistake it goes on from the next declaration.
    std::vector<const Node*> declarations();
    /// Parses a function's body; null if it cannot.
    const Node* body();

    const std::vector<Problem>& problems() const { return problems_; }
    /// Whether some of the text could not be read at all.
    bool has_failed() const { return failures_ > 0; }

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
    bool is_identifier(std::size_t ahead) const { return peek(ahead).is_identifier(); }
    bool take(Name word);
    void expect(Name word);
    Name identifier();
    void end_statement();
    bool close_bracket();
    /// Reports a form whose meaning is plain, so that parsing goes on.
    void refuse(std::int32_t line, std::string cause, std::string fix, Problem::Kind kind = Problem::Kind::mistake);
    [[noreturn]] void fail(std::string cause, std::string fix, Problem::Kind kind = Problem::Kind::mistake);
    [[noreturn]] void fail_expecting(std::string_view expected);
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
    const Node* parameter();
    Name declared_name(Problem::Kind if_reserved);
    const Node* variable(const Node* of_type, std::uint32_t flags);
    void variables(const Node* of_type, std::uint32_t flags, Nodes& into);

    // parse_statements.cpp
    const Node* statement();
    const Node* block();
    const Node* simple_statement();
    const Node* condition();
    const Node* if_else();
    const Node* do_while();
    const Node* for_loop();
    const Node* for_each();
    const Node* switch_on();
    const Node* jump();

    // parse_expressions.cpp
    const Node* expression();
    const Node* assignment_or_expression();
    void refuse_line_break(const Token& sign, std::string_view side);
    void check_spacing(const Node& operation, std::size_t length);
    const Node* binary(int precedence_min);
    const Node* unary();
    const Node* postfix(const Node* operand);
    const Node* primary();
    const Node* named();
    const Node* creation();
    bool is_at_conversion() const;
    void list_until(Name closer, Nodes& into);

    std::span<const Token> tokens_;
    const Names& names_;
    std::pmr::memory_resource& storage_;
    const Script& script_;
    std::vector<Problem> problems_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::size_t failures_ = 0;
};

}  // namespace stockade::enforce
