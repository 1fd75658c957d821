#include <optional>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/syntax/parser.hpp"

namespace stockade::enforce {
namespace {

/// Modifiers that change nothing that we model, such as `volatile`, have no bit.
std::optional<std::uint32_t> modifier_named(Name word) {
    switch (word) {
        case "static"_w: return modifier::is_static;
        case "const"_w: return modifier::is_const;
        case "proto"_w:
        case "native"_w: return modifier::is_native;
        case "override"_w: return modifier::is_override;
        case "out"_w:
        case "inout"_w: return modifier::is_out;
        case "modded"_w: return modifier::is_modded;
        case "ref"_w: return modifier::is_ref;
        case "autoptr"_w: return modifier::is_ref | modifier::is_autoptr;
        case "private"_w: return modifier::is_private;
        case "protected"_w: return modifier::is_protected;
        case "sealed"_w: return modifier::is_sealed;
        case "notnull"_w: return modifier::is_notnull;
        default: return word >= "modded"_w && word <= "local"_w ? std::optional(0U) : std::nullopt;
    }
}

}  // namespace

std::vector<const Node*> Parser::declarations() {
    Nodes declared;
    while (!is_at_end()) {
        if (!take("}"_w)) declaration_or_skip(declared, false);
    }
    STOCKADE_ASSERT(depth_ == 0);
    return declared;
}

bool Parser::declaration_or_skip(Nodes& into, bool is_member) {
    const std::size_t start = at_;
    try {
        declaration(into, is_member);
        return true;
    } catch (const SyntaxError&) {
        at_ = start;
        skip_declaration();
        return false;
    }
}

// A declaration ends at a `;` or with its braces, and takes at least one token.
void Parser::skip_declaration() {
    STOCKADE_ASSERT(!is_at_end());
    for (std::size_t open = 0; !is_at_end();) {
        const Token& token = tokens_[at_++];
        if (token.is("{"_w)) ++open;
        if (token.is("}"_w) && open > 0) --open;
        const bool ends = token.is("}"_w) || token.is(";"_w) || token.kind == Token::Kind::deferred_body;
        if (open == 0 && (ends || peek().is("}"_w))) return;
    }
}

void Parser::declaration(Nodes& into, bool is_member) {
    if (take(";"_w)) return;
    if (take("["_w)) {
        const Node attribute{.kind = Kind::attribute, .line = peek().line};
        Nodes calls;
        list_until("]"_w, calls);
        return into.push_back(make(attribute, calls));
    }
    std::uint32_t flags = modifiers();
    if (!is_member && take("class"_w)) return into.push_back(class_type(flags));
    if (!is_member && take("enum"_w)) return into.push_back(enum_type(flags));
    if (!is_member && take("typedef"_w)) return into.push_back(alias());
    if (is_identifier(0) && (peek(1).is("("_w) || peek(1).is("."_w) || peek(1).is("="_w))) {
        fail(fmt::format("this use of {} stands outside any function", names_[peek().name]),
             "move it into a function; or, if it is a declaration, write its type before it");
    }

    const Node* declared_type = type();
    while (take(">"_w)) continue;
    if (peek().is("["_w) && peek(1).is("]"_w)) at_ += 2;
    flags |= modifiers();
    if (take("~"_w)) flags |= modifier::is_destructor;
    if (peek(1).is("("_w)) return into.push_back(function(declared_type, flags));
    variables(declared_type, flags, into);
    // A mod that runs has two members on one line, with nothing between them.
    if (!is_member || !is_identifier(0) || !is_identifier(1)) end_statement();
}

std::uint32_t Parser::modifiers() {
    std::uint32_t flags = 0;
    // Some of these words also serve as the names of variables.
    for (; peek().kind == Token::Kind::word && peek(1).kind == Token::Kind::word; ++at_) {
        const std::optional<std::uint32_t> flag = modifier_named(peek().name);
        if (!flag) break;
        flags |= *flag;
    }
    return flags;
}

Name Parser::declared_name(Problem::Kind if_reserved) {
    const Token& token = peek();
    if (token.kind == Token::Kind::word && (modifier_named(token.name) || token.is("debug"_w))) {
        refuse(token.line, fmt::format("{} is a reserved word", names_[token.name]), "choose another name",
               if_reserved);
    }
    return identifier();
}

const Node* Parser::class_type(std::uint32_t flags) {
    Node node{.kind = Kind::class_type,
              .line = peek().line,
              .name = declared_name(Problem::Kind::only_in_diag),
              .bits = flags};
    Nodes members;
    if (take("<"_w)) {
        do {
            type();
            members.push_back(make({.kind = Kind::type_parameter, .line = peek().line, .name = identifier()}));
        } while (take(","_w));
        expect(">"_w);
    }
    if (take(":"_w) || take("extends"_w)) node.type = type();
    if (peek().is(";"_w) && peek(1).is("{"_w)) ++at_;
    if (!take("{"_w)) {
        if (is_at_end()) fail_expecting("\"{\"");
        end_statement();
        if (node.type == nullptr) node.bits |= modifier::is_forward;
        return make(node, members);
    }
    while (!take("}"_w)) {
        if (is_at_end()) return make(cut_short(node), members);
        if (!declaration_or_skip(members, true)) node.bits |= modifier::is_damaged;
    }
    return make(node, members);
}

// The class is still declared, as a damaged one, so that its users are not blamed too.
Node Parser::cut_short(Node class_node) {
    STOCKADE_ASSERT(is_at_end());
    const bool is_reported = has_failed() && problems_.back().line == peek().line;
    ++failures_;
    if (!is_reported) {
        refuse(peek().line, fmt::format("the file ends inside the class {}", names_[class_node.name]),
               "restore the rest of the file, or add the missing }");
    }
    class_node.bits |= modifier::is_damaged;
    return class_node;
}

const Node* Parser::enum_type(std::uint32_t flags) {
    Node node{.kind = Kind::enum_type, .line = peek().line, .name = identifier(), .bits = flags};
    if (take(":"_w) || take("extends"_w)) node.type = type();
    expect("{"_w);
    Nodes constants;
    while (!take("}"_w)) {
        if (peek().is(";"_w))
            refuse(peek().line, "a ; stands among an enum's constants", "write a comma", Problem::Kind::only_in_diag);
        if (take(","_w) || take(";"_w)) continue;
        constants.push_back(variable(nullptr, modifier::is_static | modifier::is_const));
    }
    return make(node, constants);
}

const Node* Parser::alias() {
    Node node{.kind = Kind::alias, .line = peek().line, .type = type()};
    if (take("["_w)) {
        expect("]"_w);
        node.bits = modifier::is_handle;
    }
    node.name = identifier();
    end_statement();
    return make(node);
}

const Node* Parser::function(const Node* result, std::uint32_t flags) {
    Node node{.kind = Kind::function,
              .line = peek().line,
              .name = declared_name(Problem::Kind::only_in_diag),
              .bits = flags,
              .type = result};
    expect("("_w);
    Nodes children = {nullptr};
    if (peek().is("void"_w) && peek(1).is(")"_w)) ++at_;
    while (!take(")"_w)) {
        children.push_back(parameter());
        if (!peek().is(")"_w)) expect(","_w);
    }
    if (peek().is(";"_w) && peek(1).is("{"_w)) ++at_;
    if (is_at_end()) fail_expecting("\"{\"");
    if (peek().kind == Token::Kind::deferred_body) {
        children.front() = make({.kind = Kind::deferred_body, .line = peek().line, .bits = tokens_[at_++].bits});
    } else if (peek().is("{"_w)) {
        // A function with a mistake in its body is still declared, so that its callers are not blamed too.
        children.front() = body();
        if (children.front() == nullptr) node.bits |= modifier::is_damaged;
    } else if (peek().kind == Token::Kind::word && !starts_line()) {
        refuse(node.line, fmt::format("the body of {} has no braces", names_[node.name]), "put it in { and }",
               Problem::Kind::only_in_diag);
        children.front() = make({.kind = Kind::block, .line = node.line, .name = "{"_w}, {statement()});
    } else {
        end_statement();
    }
    return make(node, children);
}

const Node* Parser::parameter() {
    std::uint32_t flags = modifiers();
    const Node* parameter_type = type();
    const bool is_array = take("["_w) && take("]"_w);
    flags |= modifiers();
    const Node* declared = variable(parameter_type, flags);
    return is_array ? make(*declared, {declared->children[0], nullptr}) : declared;
}

const Node* Parser::body() {
    STOCKADE_ASSERT(peek().is("{"_w));
    const std::size_t start = at_;
    try {
        return block();
    } catch (const SyntaxError&) {
        at_ = start;
        skip_declaration();
        return nullptr;
    }
}

const Node* Parser::variable(const Node* of_type, std::uint32_t flags) {
    take(">"_w);  // the game reads past one too many
    const Node node{.kind = Kind::variable,
                    .line = peek().line,
                    .name = declared_name(Problem::Kind::mistake),
                    .bits = flags,
                    .type = of_type};
    Nodes children = {nullptr};
    while (!starts_line() && take("["_w)) {
        if (children.size() > height_max) fail_too_deep();
        children.push_back(peek().is("]"_w) ? nullptr : expression());
        expect("]"_w);
    }
    if (take("="_w)) {
        if (!peek().is(";"_w)) children.front() = expression();
    } else if (of_type != nullptr && !starts_line() && take("("_w)) {
        Nodes arguments;
        list_until(")"_w, arguments);
        children.front() = make({.kind = Kind::creation, .line = node.line, .type = of_type}, arguments);
    }
    return make(node, children);
}

void Parser::variables(const Node* of_type, std::uint32_t flags, Nodes& into) {
    into.push_back(variable(of_type, flags));
    while (take(","_w) && is_identifier(0)) {
        if (is_identifier(1) && peek(1).line == peek().line) of_type = type();
        into.push_back(variable(of_type, flags));
    }
}

}  // namespace stockade::enforce
