// What a name means: a local, a member, a global, a type, a function, or something that the engine defines.
#include <ranges>

#include <fmt/core.h>

#include "enforce/compiler/resolver.hpp"

namespace stockade::enforce {

Code* Resolver::keyword(Name word) {
    const auto& builtin = program_.builtin;
    switch (word) {
        case "null"_w:
        case "NULL"_w: return constant(Value::of(Handle::null), builtin.null);
        case "true"_w:
        case "false"_w: return constant(Value::of(word == "true"_w), builtin.boolean);
        case "__LINE__"_w: return constant(Value::of(line_), builtin.integer);
        case "__FILE__"_w: return constant(Value::of(""_w), builtin.string);
        case "this"_w:
        case "super"_w:
            if (function_.owner == nullptr)
                return refuse(fmt::format("{} stands outside any class", spelled(word)),
                              "pass the object as a parameter", Problem::Kind::mistake);
            if (!function_.is_static) return self();
            return make({.sign = "this"_w, .constant = Value::of(Handle::null), .type = function_.owner});
        default: return nullptr;
    }
}

Code* Resolver::access(Variable& variable, Code* object) {
    Code code{.op = Op::global, .index = variable.index, .type = variable.type, .variable = &variable};
    if (variable.is_static) return make(code);
    code.op = object == nullptr || object->is_this() ? Op::own_field : Op::field;
    return code.op == Op::field ? make(code, {object}) : make(code);
}

Code* Resolver::checked_access(Variable& variable, const Owner& from) {
    check_access(variable.origin, variable.owner, from);
    if (!variable.is_static && from.value == nullptr) check_has_object(variable.origin, *variable.owner);
    return access(variable, from.value);
}

Code* Resolver::local_named(Name name, bool has_ended) {
    for (const Local& local : std::views::reverse(locals_)) {
        if (local.name != name || local.has_ended != has_ended) continue;
        if (local.as_static != nullptr) return access(*local.as_static, nullptr);
        return make({.op = Op::local, .index = local.slot, .sign = name, .type = local.type});
    }
    return nullptr;
}

Code* Resolver::variable_named(Name name) {
    if (Code* const local = local_named(name, false)) return local;
    Type* const owner = function_.owner;
    if (name == "value"_w && owner != nullptr && owner->kind != Kind::object) return self();
    Variable* variable = program_.find_variable(owner, name);
    if (variable == nullptr) variable = program_.find_variable(nullptr, name);
    if (variable != nullptr) return checked_access(*variable, {owner});
    Code* const ended = local_named(name, true);
    return ended != nullptr ? ended : keyword(name);
}

// Shipped code has an override that uses a parameter by the name that only the overridden method gives it.
Code* Resolver::inherited_parameter(Name name) {
    for (const Function* earlier : program_.find_functions(function_.owner, function_.name, function_.layer)) {
        if (earlier->parameters.size() != function_.parameters.size()) continue;
        for (std::uint32_t at = 0; at < earlier->parameters.size(); ++at) {
            if (earlier->parameters[at].node->name != name) continue;
            return make({.op = Op::local, .index = at + 1, .sign = name, .type = function_.parameters[at].type});
        }
    }
    return nullptr;
}

Code* Resolver::type_value(Type* type) { return constant({Kind::type, {}, type->id}, program_.builtin.type_name); }

Code* Resolver::bind(Function& function, Code* object) {
    return make({.op = Op::bound_method, .type = program_.builtin.function, .function = &function},
                {function.is_static ? nullptr : object});
}

Code* Resolver::name(const Node& node) {
    if (Code* const variable = variable_named(node.name)) return variable;
    if (names_a_type(node.name)) return type_value(type_named(node));
    for (Type* scope : {function_.owner, static_cast<Type*>(nullptr)}) {
        const std::vector<Function*> functions = program_.find_functions(scope, node.name);
        if (!functions.empty()) return bind(*functions.front(), self_if_any());
    }
    if (Type* const module = program_.find_type("ScriptModule");
        module != nullptr && spelled(node.name) == "g_Script") {
        return make({.op = Op::engine_value, .sign = node.name, .type = module});
    }
    if (program_.is_engine_constant(node.name, *function_.origin.script)) {
        const bool is_real = program_.names[node.name].starts_with("FLT_");
        return make({.op = Op::engine_value,
                     .sign = node.name,
                     .type = is_real ? program_.builtin.real : program_.builtin.integer});
    }
    if (Code* const parameter = inherited_parameter(node.name)) return parameter;
    if (function_.owner != nullptr && function_.owner->is_partial) return unresolved();
    return refuse_missing(fmt::format("{} is not declared", spelled(node.name)), node.name);
}

Resolver::Owner Resolver::owner(const Node& node) {
    if (node.kind == Node::Kind::type) return {type_named(node)};
    if (node.kind == Node::Kind::name) {
        if ((node.name == "super"_w || node.name == "this"_w) && function_.owner != nullptr)
            return {function_.owner, self_if_any(), node.name == "super"_w};
        if (names_a_type(node.name) && variable_named(node.name) == nullptr) return {type_named(node)};
    }
    Code* const value = expression(node);
    return {value->type, value};
}

Code* Resolver::member(const Node& node) {
    const Owner from = owner(*node.children[0]);
    line_ = node.line;
    Variable* const variable = program_.find_variable(from.type, node.name);
    const bool is_own = function_.owner != nullptr && function_.owner->is_a(*from.type);
    // Named through its class, a constant with no value is one that the engine fills in.
    const bool is_the_engines = variable != nullptr && !variable->is_static && from.value == nullptr && !is_own &&
                                variable->origin.node->has(modifier::is_const);
    if (variable != nullptr && !is_the_engines) return checked_access(*variable, from);
    if (is_the_engines && from.type->name != "InventorySlots") {
        return make({.op = Op::engine_value, .sign = node.name, .type = variable->type});
    }
    const std::vector<Function*> functions = program_.find_functions(from.type, node.name);
    if (!functions.empty()) {
        return bind(*functions.front(), from.value != nullptr ? from.value : self_if_any());
    }
    // The engine gives that class a constant for each class of CfgSlots.
    if (from.type->name == "InventorySlots") {
        return make({.op = Op::engine_value, .index = 1, .sign = node.name, .type = program_.builtin.integer});
    }
    // The engine's own enumerations have more constants than the scripts list.
    const bool is_open =
        from.type->name == "OptionAccessType" || (from.value != nullptr && from.value->op == Op::engine_value);
    if (is_open) return make({.op = Op::engine_value, .sign = node.name, .type = program_.builtin.integer});
    if (from.type->is_partial || from.type->kind == Kind::any) return unresolved();
    return refuse_missing(fmt::format("{} has no member {}", from.type->name, spelled(node.name)), node.name,
                          from.type);
}

}  // namespace stockade::enforce
