#include <optional>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/syntax/parser.hpp"

namespace stockade::enforce {
namespace {

/// 0 for what is no binary operator.
int precedence_of(Name sign) {
    switch (sign) {
        case "||"_w: return 1;
        case "&&"_w: return 2;
        case "|"_w: return 3;
        case "^"_w: return 4;
        case "&"_w: return 5;
        case "=="_w:
        case "!="_w: return 6;
        case "<"_w:
        case ">"_w:
        case "<="_w:
        case ">="_w: return 7;
        case "<<"_w:
        case ">>"_w: return 8;
        case "+"_w:
        case "-"_w: return 9;
        case "*"_w:
        case "/"_w:
        case "%"_w: return 10;
        default: return 0;
    }
}

/// What an assignment does before it assigns: the empty name for `=`, and nothing for what is no assignment.
std::optional<Name> operator_of_assignment(const Token& token) {
    if (token.kind != Token::Kind::sign) return std::nullopt;
    switch (token.name) {
        case "="_w: return ""_w;
        case "+="_w: return "+"_w;
        case "-="_w: return "-"_w;
        case "*="_w: return "*"_w;
        case "/="_w: return "/"_w;
        case "%="_w: return "%"_w;
        case "&="_w: return "&"_w;
        case "|="_w: return "|"_w;
        case "^="_w: return "^"_w;
        case "<<="_w: return "<<"_w;
        default: return std::nullopt;
    }
}

}  // namespace

const Node* Parser::expression() {
    const Node* node = assignment_or_expression();
    if (node->kind != Kind::assignment) return node;
    const std::string_view target = names_[node->children[0]->name];
    refuse(node->line, fmt::format("the assignment to {} is used as a value", target.empty() ? "an element" : target),
           "make it a statement of its own; or write == if you meant to compare");
    return node;
}

const Node* Parser::assignment_or_expression() {
    const Level level(*this);
    const Node* left = binary(1);
    std::optional<Name> sign = operator_of_assignment(peek());
    if (peek().is(">"_w) && peek(1).is(">="_w)) {
        sign = ">>"_w;
        ++at_;
    }
    if (!sign) return left;
    const Node node{.kind = Kind::assignment, .line = tokens_[at_++].line, .name = *sign};
    if (node.name == "%"_w) refuse(node.line, "the game has no %= operator", "write x = x % y");
    return make(node, {left, expression()});
}

void Parser::refuse_line_break(const Token& sign, std::string_view side) {
    refuse(sign.line, fmt::format("the line breaks {} {}", side, names_[sign.name]),
           "put the expression on one line, or keep its parts in variables");
}

// The game reads an expression one line at a time, and takes a minus sign before a digit for part of the number.
void Parser::check_spacing(const Node& operation, std::size_t length) {
    if (starts_line()) refuse_line_break(peek(), "before");
    if (peek(length).line != operation.line) refuse_line_break(peek(), "after");
    if (operation.name == "-"_w && peek().touches_digit)
        refuse(operation.line, "a minus sign touches its number, which the game reads as a negative one",
               "put a space after it, as in x - 1");
}

const Node* Parser::binary(int precedence_min) {
    STOCKADE_DEBUG_ASSERT(precedence_min > 0);
    const Node* left = unary();
    while (peek().kind == Token::Kind::sign && !(peek().is(">"_w) && peek(1).is(">="_w))) {
        const bool is_shift = peek().is(">"_w) && peek(1).is(">"_w);
        const Node node{.kind = Kind::binary, .line = peek().line, .name = is_shift ? ">>"_w : peek().name};
        const int precedence = precedence_of(node.name);
        if (precedence < precedence_min) break;
        const std::size_t length = is_shift ? 2 : 1;
        check_spacing(node, length);
        at_ += length;
        left = make(node, {left, binary(precedence + 1)});
    }
    return left;
}

// `(a) b` can only be a conversion; `(a) - b` is taken for one only if `a` is a kind of number.
bool Parser::is_at_conversion() const {
    const std::size_t length = peek().is("("_w) ? type_length(1) : 0;
    if (length == 0 || !peek(length + 1).is(")"_w)) return false;
    const Token& next = peek(length + 2);
    if (next.line != peek().line || next.kind == Token::Kind::end) return false;
    return next.kind != Token::Kind::sign || next.is("("_w) || next.is("{"_w) || next.is("!"_w) || next.is("~"_w) ||
           peek(1).is("int"_w) || peek(1).is("float"_w);
}

const Node* Parser::unary() {
    const Token& token = peek();
    if (is_at_conversion()) {
        const Level level(*this);
        ++at_;
        const Node node{.kind = Kind::conversion, .line = token.line, .type = type()};
        expect(")"_w);
        return make(node, {unary()});
    }
    if (take("!"_w) || take("-"_w) || take("+"_w) || take("~"_w) || take("++"_w) || take("--"_w)) {
        const Level level(*this);
        return make({.kind = Kind::prefix, .line = token.line, .name = token.name}, {unary()});
    }
    return postfix(primary());
}

// With no `;` before it, a bracket or `++` that starts a line starts a statement.
const Node* Parser::postfix(const Node* operand) {
    while (true) {
        const Token& token = peek();
        const bool is_callable = operand->kind == Kind::name || operand->kind == Kind::member;
        if (token.is("."_w) && starts_line()) refuse_line_break(token, "before");
        if (take("."_w)) {
            take("!"_w);  // released mods have `a.!b()`; what the game makes of it is unknown
            operand = make({.kind = Kind::member, .line = peek().line, .name = identifier()}, {operand});
        } else if ((is_callable || !starts_line()) && take("("_w)) {
            Nodes children = {operand};
            list_until(")"_w, children);
            operand = make({.kind = Kind::call, .line = operand->line}, children);
        } else if (!starts_line() && take("["_w)) {
            operand = make({.kind = Kind::index, .line = token.line}, {operand, expression()});
            expect("]"_w);
        } else if (!starts_line() && (take("++"_w) || take("--"_w))) {
            operand = make({.kind = Kind::postfix, .line = token.line, .name = token.name}, {operand});
        } else {
            return operand;
        }
    }
}

const Node* Parser::primary() {
    const Token& token = peek();
    const auto literal = [&](Kind kind) {
        ++at_;
        return make({.kind = kind, .line = token.line, .name = token.name, .bits = token.bits});
    };
    if (token.kind == Token::Kind::integer) return literal(Kind::integer);
    if (token.kind == Token::Kind::real) return literal(Kind::real);
    if (token.kind == Token::Kind::string) return literal(Kind::string);
    if (token.kind == Token::Kind::word && token.name >= "null"_w && token.name <= "super"_w)
        return literal(Kind::name);
    if (token.is("("_w)) return condition();
    if (take("new"_w)) return creation();
    if (!take("{"_w)) return named();
    Nodes elements;
    list_until("}"_w, elements);
    return make({.kind = Kind::list, .line = token.line}, elements);
}

const Node* Parser::named() {
    if (peek().is("ref"_w)) modifiers();
    if (!is_identifier(0)) fail_expecting("a value");
    const std::size_t length = type_length(0);
    const Token& next = peek(length);
    const bool ends_value = next.is(")"_w) || next.is(";"_w) || next.is(","_w) || next.is(":"_w);
    if (length > 1 && (next.is("."_w) || next.is("("_w) || ends_value)) return type();
    return make({.kind = Kind::name, .line = peek().line, .name = identifier()});
}

const Node* Parser::creation() {
    const Node node{.kind = Kind::creation, .line = peek().line, .type = type()};
    if (!node.type->children.empty()) take(">"_w);
    Nodes arguments;
    if (take("("_w)) list_until(")"_w, arguments);
    return make(node, arguments);
}

void Parser::list_until(Name closer, Nodes& into) {
    while (!take(closer)) {
        if (peek().is("out"_w) || peek().is("inout"_w)) modifiers();
        into.push_back(closer == ")"_w ? assignment_or_expression() : expression());  // mods have `Place(at = "0 0 0")`
        const bool may_omit_comma = closer == "}"_w && (starts_line() || take(";"_w));
        if (take(","_w) || peek().is(closer) || may_omit_comma) continue;
        if (closer == ")"_w && close_bracket()) return;
        expect(closer);
    }
}

}  // namespace stockade::enforce
