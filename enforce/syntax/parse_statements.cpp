#include "base/assert.hpp"
#include "enforce/syntax/parser.hpp"

namespace stockade::enforce {

const Node* Parser::statement() {
    const Level level(*this);
    const std::int32_t line = peek().line;
    // An `if` may have no statement before the `}`.
    if (take(";"_w) || peek().is("}"_w)) return make({.kind = Kind::block, .line = line});
    if (peek().is("{"_w)) return block();
    if (take("if"_w)) return if_else();
    if (peek().is("do"_w) && peek(1).is("{"_w)) return do_while();
    if (take("for"_w)) return for_loop();
    if (take("foreach"_w)) return for_each();
    if (take("switch"_w)) return switch_on();
    if (take("while"_w)) return make({.kind = Kind::loop, .line = line}, {nullptr, condition(), nullptr, statement()});

    const Node* node = nullptr;
    if (peek().is("return"_w) || peek().is("break"_w) || peek().is("continue"_w)) {
        node = jump();
    } else if (take("delete"_w)) {
        node = make({.kind = Kind::deletion, .line = line}, {expression()});
    } else if (take("thread"_w)) {
        node = make({.kind = Kind::thread_call, .line = line}, {expression()});
    } else {
        node = simple_statement();
    }
    end_statement();
    return node;
}

const Node* Parser::block() {
    const Node node{.kind = Kind::block, .line = peek().line, .name = "{"_w};
    expect("{"_w);
    Nodes statements;
    while (!take("}"_w)) statements.push_back(statement());
    return make(node, statements);
}

// Only a declaration has two names in a row.
const Node* Parser::simple_statement() {
    const Node node{.kind = Kind::block, .line = peek().line};
    const std::uint32_t flags = modifiers();
    std::size_t length = type_length(0);
    if (length > 1 && peek(length).is(">"_w)) ++length;
    if (length == 0 || !is_identifier(length)) return assignment_or_expression();
    const Node* declared_type = type();
    Nodes declared;
    variables(declared_type, flags, declared);
    return make(node, declared);
}

const Node* Parser::condition() {
    expect("("_w);
    const Node* value = expression();
    if (!close_bracket()) expect(")"_w);
    return value;
}

const Node* Parser::if_else() {
    const Node node{.kind = Kind::if_else, .line = peek().line};
    const Node* test = condition();
    const Node* when_true = statement();
    if (peek().is(";"_w) && peek(1).is("else"_w)) ++at_;
    return make(node, {test, when_true, take("else"_w) ? statement() : nullptr});
}

// It is read as an endless loop that ends with `if (condition) {} else break;`.
const Node* Parser::do_while() {
    const std::int32_t line = tokens_[at_++].line;
    refuse(line, "the game has no do-while loop", "write a while loop");
    const Node* repeated = block();
    expect("while"_w);
    const Node* leave = make({.kind = Kind::jump, .line = line, .name = "break"_w}, {nullptr});
    const Node* test = make({.kind = Kind::if_else, .line = line}, {condition(), make({.line = line}), leave});
    return make({.kind = Kind::loop, .line = line},
                {nullptr, nullptr, nullptr, make({.line = line}, {repeated, test})});
}

const Node* Parser::for_loop() {
    const Node node{.kind = Kind::loop, .line = peek().line};
    expect("("_w);
    const Node* start = peek().is(";"_w) ? nullptr : simple_statement();
    expect(";"_w);
    const Node* test = peek().is(";"_w) ? nullptr : expression();
    if (test == nullptr) refuse(node.line, "this for loop has no condition", "write while (true)");
    if (!peek().is(")"_w)) expect(";"_w);
    Nodes steps;
    while (!take(")"_w)) {
        if (!take(";"_w) && !take(","_w)) steps.push_back(assignment_or_expression());
    }
    return make(node, {start, test, make({.kind = Kind::block, .line = node.line}, steps), statement()});
}

const Node* Parser::for_each() {
    const Node node{.kind = Kind::for_each, .line = peek().line};
    expect("("_w);
    Nodes children = {nullptr, nullptr, variable(type(), 0)};
    if (take(","_w)) children.push_back(variable(type(), 0));
    expect(":"_w);
    children[0] = expression();
    expect(")"_w);
    children[1] = statement();
    return make(node, children);
}

const Node* Parser::switch_on() {
    const Node node{.kind = Kind::switch_on, .line = peek().line};
    Nodes children = {condition()};
    expect("{"_w);
    while (!take("}"_w)) {
        const Node label{.kind = Kind::label, .line = peek().line};
        if (peek().is("case"_w) || (peek().is("default"_w) && peek(1).is(":"_w))) {
            children.push_back(make(label, {tokens_[at_++].is("case"_w) ? expression() : nullptr}));
            expect(":"_w);
        } else {
            children.push_back(statement());
        }
    }
    return make(node, children);
}

const Node* Parser::jump() {
    STOCKADE_DEBUG_ASSERT(peek().is("return"_w) || peek().is("break"_w) || peek().is("continue"_w));
    const Node node{.kind = Kind::jump, .line = peek().line, .name = peek().name};
    ++at_;
    // A value must start on the line of its `return`.
    const bool has_value = node.name == "return"_w && !starts_line() && !peek().is(";"_w) && !peek().is("}"_w);
    return make(node, {has_value ? expression() : nullptr});
}

}  // namespace stockade::enforce
