// Bodies, declarations and statements.
#include "enforce/compiler/resolver.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade::enforce {

Code* Resolver::make(Code code, std::span<Code* const> operands) {
    std::pmr::polymorphic_allocator<> allocator(&program_.code_storage);
    if (!operands.empty()) {
        auto* const kept = allocator.allocate_object<Code*>(operands.size());
        std::ranges::copy(operands, kept);
        code.operands = {kept, operands.size()};
    }
    if (code.line == 0) code.line = line_;
    if (code.type == nullptr) code.type = program_.builtin.any;
    return allocator.new_object<Code>(code);
}

Code* Resolver::refuse(std::string cause, std::string fix, Problem::Kind kind) {
    report(std::move(cause), std::move(fix), kind);
    return unresolved();
}

Code* Resolver::refuse_missing(std::string cause, Name name, Type* qualifier) {
    Program::MissingName missing{name, qualifier != nullptr ? qualifier : function_.owner, qualifier != nullptr};
    if (qualifier == nullptr) std::ranges::transform(locals_, std::back_inserter(missing.locals), &Local::name);
    program_.report_missing({function_.origin.script, line_, std::move(cause)}, missing);
    return unresolved();
}

Code* Resolver::self() { return make({.op = Op::local, .type = function_.owner}); }

Type* Resolver::type_named(const Node& node) {
    return program_.resolve_type(node, function_.owner, *function_.origin.script);
}

bool Resolver::names_a_type(Name name) {
    return program_.type_parameter(name, function_.owner) != nullptr || program_.find_type(name) != nullptr;
}

void Resolver::resolve_defaults() {
    for (Parameter& parameter : function_.parameters) {
        if (!parameter.has_default()) continue;
        Code* const given = expression(*parameter.node->children[0]);
        check_fit(*given, *parameter.type, "the parameter ", parameter.node->name);
        parameter.default_value = convert(given, parameter.type);
    }
}

void Resolver::resolve_body() {
    STOCKADE_ASSERT(function_.body == nullptr && locals_.empty());
    const Node& node = *function_.origin.node;
    line_ = node.line;
    has_frame_ = true;
    for (const Parameter& parameter : function_.parameters) add_local(parameter.node, parameter.type);
    function_.height = node.height;
    Code* body = nullptr;
    switch (function_.role) {
        case Function::Role::field_initialiser: body = field_initialiser(); break;
        case Function::Role::static_initialiser: body = static_initialiser(); break;
        case Function::Role::attribute: body = block(node.children); break;
        case Function::Role::ordinary: body = ordinary_body();
    }
    function_.body = body != nullptr ? body : make({.op = Op::block});
    function_.frame_size = static_cast<std::uint32_t>(slots_.size());
}

Code* Resolver::ordinary_body() {
    const Node& node = *function_.origin.node;
    const Node* const body = program_.body_of(function_.origin);
    if (body == nullptr) return node.has(modifier::is_damaged) || node.children[0] != nullptr ? unresolved() : nullptr;
    function_.height = std::max(function_.height, body->height + 1U);
    check_returns(*body);
    return statement(body);
}

Code* Resolver::field_initialiser() {
    STOCKADE_ASSERT(function_.owner != nullptr);
    // Its node is the whole class, whose methods are no part of it.
    function_.height = 1;
    for (const Node* member : function_.origin.node->children) {
        if (member->kind == Node::Kind::variable) function_.height = std::max(function_.height, member->height + 1U);
    }
    Codes assignments;
    for (Variable* variable : function_.owner->variables) {
        const Node& node = *variable->origin.node;
        if (variable->is_static || (node.children[0] == nullptr && node.children.size() == 1)) continue;
        if (std::ranges::count(function_.origin.node->children, &node) == 0) continue;
        line_ = node.line;
        assignments.push_back(
            make({.op = Op::assign}, {access(*variable, self()), initial_value(node, variable->type)}));
    }
    return make({.op = Op::block}, assignments);
}

Code* Resolver::static_initialiser() {
    STOCKADE_ASSERT(function_.variable != nullptr);
    const Variable& variable = *function_.variable;
    const Node& node = *variable.origin.node;
    for (Variable* each = variable.earlier_local; each != nullptr; each = each->earlier_local) {
        locals_.push_back({each->name, each->type, 0, each, each->origin.node});
    }
    std::ranges::reverse(locals_);
    Code* const value =
        node.children[0] == nullptr && variable.predecessor != nullptr
            ? binary("+"_w, access(*variable.predecessor, nullptr), constant(Value::of(1), program_.builtin.integer))
            : initial_value(node, variable.type);
    return make({.op = Op::return_from}, {value});
}

Code* Resolver::initial_value(const Node& variable, Type* type) {
    Code* value = nullptr;
    if (variable.children[0] != nullptr) {
        value = expression(*variable.children[0]);
        check_fit(*value, *type, "", variable.name);
        value = convert(value, type);
        declare_ownership(*value, *type, variable, function_.owner);
    }
    if (variable.children.size() == 1) return value != nullptr ? value : constant({type->kind}, type);
    Codes operands = {value};
    for (const Node* size : variable.children.subspan(1)) {
        operands.push_back(size == nullptr ? nullptr : expression(*size));
    }
    Code* const array = make({.op = Op::fixed_array, .type = type}, operands);
    check_array(variable, *array);
    return array;
}

Code* Resolver::add_local(const Node* declaration, Type* type) {
    STOCKADE_ASSERT(has_frame_);
    const Name name = declaration != nullptr ? declaration->name : ""_w;
    locals_.push_back({name, type, static_cast<std::uint32_t>(slots_.size()), nullptr, declaration});
    slots_.push_back(declaration);
    return make({.op = Op::local, .index = locals_.back().slot, .sign = name, .type = type});
}

bool Resolver::is_constant(const Node* value) {
    if (value == nullptr) return false;
    switch (value->kind) {
        case Node::Kind::integer:
        case Node::Kind::real:
        case Node::Kind::string: return true;
        case Node::Kind::prefix:
        case Node::Kind::binary:
            return std::ranges::all_of(value->children, [&](const Node* each) { return is_constant(each); });
        case Node::Kind::name: {
            const Code* const named = variable_named(value->name);
            return named != nullptr && named->op == Op::global && named->variable->origin.node->has(modifier::is_const);
        }
        default: return false;
    }
}

Code* Resolver::declare(const Node& variable) {
    line_ = variable.line;
    Type* type = program_.type_of_variable(variable, function_.owner, *function_.origin.script);
    check_local(variable, *type);
    if (variable.type->name == "auto"_w && variable.children[0] == nullptr)
        report(fmt::format("{} is auto, and has no value", spelled(variable.name)), "write its type",
               Problem::Kind::mistake);
    // A constant is kept as a static, so that the size or the value of a real one may name it.
    const bool is_plain = is_number(type->kind) || type->kind == Kind::string;
    const bool is_a_constant = is_plain && variable.has(modifier::is_const) && is_constant(variable.children[0]);
    if (variable.has(modifier::is_static) || is_a_constant) {
        Variable& kept = program_.add_static({.name = variable.name,
                                              .type = type,
                                              .owner = function_.owner,
                                              .origin = {&variable, function_.origin.script},
                                              .earlier_local = last_static_});
        last_static_ = &kept;
        locals_.push_back({variable.name, type, 0, &kept, &variable});
        return make({.op = Op::block});
    }
    // Its own value may name it, unless that is what gives it a type.
    Code* local = type == program_.builtin.any ? nullptr : add_local(&variable, type);
    Code* const value = initial_value(variable, type);
    if (local == nullptr) local = add_local(&variable, value->type);
    return make({.op = Op::assign}, {local, value});
}

Code* Resolver::block(std::span<const Node* const> statements) {
    Codes codes;
    for (const Node* each : statements) codes.push_back(statement(each));
    return codes.size() == 1 ? codes.front() : make({.op = Op::block}, codes);
}

Code* Resolver::statement(const Node* node) {
    if (node == nullptr) return nullptr;
    const bool has_own_locals = (node->kind == Node::Kind::block && node->name == "{"_w) ||
                                node->kind == Node::Kind::for_each || node->kind == Node::Kind::switch_on;
    const std::size_t earlier = locals_.size();
    Variable* const last_static = last_static_;
    Code* const code = bare_statement(*node);
    if (!has_own_locals) return code;
    for (Local& local : std::span(locals_).subspan(earlier)) local.has_ended = true;
    last_static_ = last_static;
    return code;
}

Code* Resolver::bare_statement(const Node& node) {
    const std::int32_t line = line_ = node.line;
    const std::span<const Node* const> parts = node.children;
    switch (node.kind) {
        case Node::Kind::block: return block(parts);
        case Node::Kind::variable: return declare(node);
        case Node::Kind::if_else:
            return make({.op = Op::if_else, .line = line},
                        {condition(*parts[0]), statement(parts[1]), statement(parts[2])});
        case Node::Kind::loop: {
            Code* const start = statement(parts[0]);
            Code* const test = parts[1] == nullptr ? nullptr : condition(*parts[1]);
            Code* const loop = make({.op = Op::loop, .line = line}, {test, statement(parts[2]), loop_body(parts[3])});
            return start == nullptr ? loop : make({.op = Op::block}, {start, loop});
        }
        case Node::Kind::for_each: return for_each(node);
        case Node::Kind::switch_on: return switch_on(node);
        case Node::Kind::jump: return jump(node);
        case Node::Kind::deletion: return make({.op = Op::deletion}, {expression(*parts[0])});
        case Node::Kind::thread_call: return make({.op = Op::thread_call}, {expression(*parts[0])});
        default: break;
    }
    // The game's scripts name an element one past an array's end, and do nothing with it.
    unread_element_ = &node;
    Code* const code = expression(node);
    if (code->op == Op::element) return make({.op = Op::block});
    return code;
}

Code* Resolver::loop_body(const Node* node) {
    ++loops_;
    Code* const body = statement(node);
    --loops_;
    return body;
}

Code* Resolver::for_each(const Node& node) {
    STOCKADE_ASSERT(node.children.size() == 3 || node.children.size() == 4);
    Code* const collection = expression(*node.children[0]);
    const Type& held = program_.complete(*collection->type);
    if (held.container == Container::none && held.kind != Kind::any && !held.is_partial)
        report(fmt::format("foreach cannot go through {}", held.name), "give it an array, a set or a map");
    const auto variable = [&](const Node& declared, Type* given) {
        if (given == nullptr) given = program_.builtin.unknown;
        Type* const type = program_.type_of_variable(declared, function_.owner, *function_.origin.script);
        check_local(declared, *type);
        check_fit({.type = given}, *type, "", declared.name);
        return add_local(&declared, type == program_.builtin.any ? given : type);
    };
    Type* const key_type = held.key != nullptr ? held.key : program_.builtin.integer;
    Code* const key = node.children.size() == 4 ? variable(*node.children[2], key_type) : nullptr;
    Code* const value = variable(*node.children.back(), held.element);
    return make({.op = Op::for_each, .line = node.line}, {collection, loop_body(node.children[1]), key, value});
}

Code* Resolver::switch_on(const Node& node) {
    Codes operands = {expression(*node.children[0])};
    ++switches_;
    for (const Node* each : node.children.subspan(1)) {
        if (each->kind != Node::Kind::label) {
            operands.push_back(statement(each));
            continue;
        }
        const Node* const value = each->children[0];
        operands.push_back(
            make({.op = Op::label}, {value == nullptr ? nullptr : convert(expression(*value), operands[0]->type)}));
    }
    --switches_;
    return make({.op = Op::switch_on, .line = node.line}, operands);
}

Code* Resolver::jump(const Node& node) {
    if (node.name == "return"_w) {
        Code* const value = node.children[0] == nullptr ? nullptr : expression(*node.children[0]);
        check_return(value);
        return make({.op = Op::return_from}, {value == nullptr ? nullptr : convert(value, function_.result)});
    }
    const bool breaks = node.name == "break"_w;
    if (loops_ == 0 && (!breaks || switches_ == 0)) {
        report(fmt::format("this {} is in no loop{}", spelled(node.name), breaks ? " or switch" : ""),
               "write return to leave the function", Problem::Kind::mistake);
    }
    return make({.op = breaks ? Op::break_out : Op::continue_loop});
}

}  // namespace stockade::enforce
