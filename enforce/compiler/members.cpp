// What a class holds: its parent's members, and then each layer's, with overrides matched by signature.
#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/compiler/conversions.hpp"
#include "enforce/compiler/program.hpp"

namespace stockade::enforce {
namespace {

bool are_of_like_kinds(const Parameter& one, const Parameter& other) {
    const auto kind_of = [](const Parameter& each) {
        return each.type->kind == Kind::real ? Kind::integer : each.type->kind;
    };
    return kind_of(one) == kind_of(other) || kind_of(one) == Kind::any || kind_of(other) == Kind::any;
}

/// Some natives write to a parameter that they do not declare `out`.
bool is_read_into(std::string_view native, std::size_t position, const Node& declaration) {
    if (native == "Read" || native == "ReadFromString") return position == 0;
    if (native == "FGets" || native == "ReadFile") return position == 1;
    return native == "ParseStringEx" && position + 2 == declaration.children.size();
}

}  // namespace

Type& Program::complete(Type& type) {
    if (std::exchange(type.is_complete, true)) return type;
    inherit(type);
    if (type.container != Container::none && !type.arguments.empty()) {
        type.key = type.container == Container::map ? type.arguments.front() : nullptr;
        type.element = type.arguments.back();
    }
    for (std::uint32_t layer = 0; layer < type.layers.size() && !type.is_template; ++layer) add_layer(type, layer);
    return type;
}

// The game ignores the parent that a `modded` class names.
void Program::inherit(Type& type) {
    if (type.kind != Kind::object && type.layers.empty()) return;
    Type* parent = type.kind == Kind::object && &type != builtin.object ? builtin.object : nullptr;
    if (!type.layers.empty()) {
        const auto [node, script] = type.layers.front();
        Type* named = nullptr;
        if (node->type != nullptr && !node->has(modifier::is_modded)) {
            named = resolve_type(*node->type, &type, *script);
        } else if (const auto alias = aliases_.find(node->name);
                   alias != aliases_.end() && !alias->second.node->has(modifier::is_handle)) {
            named = resolve_alias(node->name);
        }
        if (named != nullptr && nesting_ < ancestors_max) {
            ++nesting_;
            complete(*named);
            --nesting_;
        }
        if (named != nullptr && (!named->is_complete || named->is_a(type) || named->depth >= ancestors_max)) {
            report({script, node->line, fmt::format("{} inherits from itself, or from too many classes", type.name),
                    "give it another parent"});
            named = builtin.unknown;
        }
        if (named != nullptr) parent = named;
    }
    if (parent == nullptr || complete(*parent).is_a(type)) return;
    type.parent = parent;
    type.depth = parent->depth + 1;
    type.is_partial = type.is_partial || parent->is_partial;
    type.field_count = parent->field_count;
    type.slot_count = parent->slot_count;
    if (type.container != Container::none) return;
    type.container = parent->container;
    type.key = parent->key;
    type.element = parent->element;
}

void Program::add_layer(Type& type, std::uint32_t layer) {
    STOCKADE_ASSERT(type.is_complete && layer < type.layers.size());
    const Origin origin = type.layers[layer];
    type.is_partial = type.is_partial || origin.node->has(modifier::is_damaged);
    bool initialises_fields = false;
    for (const Node* member : origin.node->children) {
        if (member->kind == Node::Kind::function) add_method(type, {member, origin.script}, layer);
        if (member->kind != Node::Kind::variable) continue;
        add_variable(type, {member, origin.script}, layer);
        const bool has_value = member->children[0] != nullptr || member->children.size() > 1;
        initialises_fields = initialises_fields || (has_value && !type.variables_by_name[member->name]->is_static);
    }
    if (!initialises_fields) return;
    type.field_initialisers.push_back(&add_function({.role = Function::Role::field_initialiser,
                                                     .layer = layer,
                                                     .owner = &type,
                                                     .result = builtin.any,
                                                     .origin = origin}));
}

void Program::add_variable(Type& type, const Origin& origin, std::uint32_t layer) {
    STOCKADE_ASSERT(origin.node->kind == Node::Kind::variable);
    const Node& node = *origin.node;
    const bool is_enumerated = node.type == nullptr;
    // A constant with no value is a field, which the constructor sets.
    const bool is_constant = node.has(modifier::is_const) && node.children[0] != nullptr;
    Variable variable{.name = node.name,
                      .type = is_enumerated ? &type : type_of_variable(node, &type, *origin.script),
                      .owner = &type,
                      .origin = origin,
                      .is_static = node.has(modifier::is_static) || is_constant || type.kind != Kind::object};
    Variable*& named = type.variables_by_name[node.name];
    // A mod's constant replaces the game's everywhere.
    if (named != nullptr && layer > 0 && named->is_static && variable.is_static && named->type == variable.type) {
        named->origin = origin;
        return;
    }
    for (const Type* at = &type; is_enumerated && at != nullptr && variable.predecessor == nullptr; at = at->parent) {
        if (!at->variables.empty()) variable.predecessor = at->variables.back();
    }
    if (!variable.is_static) variable.index = type.field_count++;
    named = variable.is_static ? &add_static(variable) : &variables_.emplace_back(variable);
    type.variables.push_back(named);
}

Variable& Program::add_static(Variable variable) {
    variable.is_static = true;
    variable.index = static_cast<std::uint32_t>(statics.size());
    return *statics.emplace_back(&variables_.emplace_back(variable));
}

Function& Program::add_function(Function function) {
    function.id = static_cast<std::uint32_t>(functions.size());
    return functions.emplace_back(std::move(function));
}

Function& Program::declare_function(Type* owner, const Origin& origin, std::uint32_t layer) {
    STOCKADE_ASSERT(origin.node->kind == Node::Kind::function);
    const Node& node = *origin.node;
    Function function{.name = node.name,
                      .is_static = owner == nullptr || node.has(modifier::is_static),
                      .is_native = node.has(modifier::is_native) && node.children[0] == nullptr,
                      .layer = layer,
                      .owner = owner,
                      .result = resolve_type(*node.type, owner, *origin.script),
                      .origin = origin};
    for (const Node* parameter : node.children.subspan(1)) {
        Type* const type = type_of_variable(*parameter, owner, *origin.script);
        const bool is_out = parameter->has(modifier::is_out) ||
                            (function.is_native && is_read_into(names[node.name], function.parameters.size(), node));
        function.parameters.push_back({type, is_out, parameter});
    }
    return add_function(std::move(function));
}

// Some overrides are not marked, so the signature decides. One that is marked is paired with a method of like
// parameters even if the game would refuse the difference, since that is what it was meant for.
const Function* Program::overridden_by(const Function& function) {
    STOCKADE_ASSERT(function.owner != nullptr);
    const std::vector<Function*> earlier = find_functions(function.owner, function.name, function.layer);
    for (const Function* each : earlier) {
        if (has_same_parameters(*each, function)) return each;
    }
    if (!function.origin.node->has(modifier::is_override)) return nullptr;
    for (const Function* each : earlier) {
        if (std::ranges::equal(each->parameters, function.parameters, are_of_like_kinds)) return each;
    }
    if (function.owner->is_partial) return nullptr;
    const std::string cause = earlier.empty() ? "nothing that it inherits has that name"
                                              : "what it inherits of that name takes other parameters";
    report_missing({function.origin.script, function.origin.node->line,
                    fmt::format("{} is marked override, but {}", name_of(function), cause),
                    "match the method as this game version declares it, or take \"override\" away"},
                   {function.name, function.owner});
    return nullptr;
}

void Program::add_method(Type& type, const Origin& origin, std::uint32_t layer) {
    Function& function = declare_function(&type, origin, layer);
    if (origin.node->has(modifier::is_destructor)) return type.destructors.push_back(&function);
    // Only the first method of a layer that has the class's name is a constructor. Another is a plain method.
    const bool has_constructor = !type.constructors.empty() && type.constructors.back()->layer == layer;
    if (function.name == type.layers[layer].node->name && !has_constructor) {
        function.overridden = type.constructor();
        return type.constructors.push_back(&function);
    }
    function.overridden = overridden_by(function);
    function.slot = function.overridden != nullptr ? function.overridden->slot : type.slot_count++;
    type.functions.push_back(&function);
    type.functions_by_name[function.name].push_back(&function);
}

void Program::declare_global(const Origin& origin) {
    const Node& node = *origin.node;
    if (node.kind == Node::Kind::variable) {
        globals_.variables_by_name[node.name] =
            &add_static({.name = node.name, .type = type_of_variable(node, nullptr, *origin.script), .origin = origin});
    } else if (node.kind == Node::Kind::function) {
        Function& function = declare_function(nullptr, origin, 0);
        function.slot = globals_.slot_count++;
        globals_.functions_by_name[node.name].push_back(&function);
    }
}

Variable* Program::find_variable(Type* owner, Name name) {
    for (const Type* type = owner == nullptr ? &globals_ : &complete(*owner); type != nullptr; type = type->parent) {
        const auto found = type->variables_by_name.find(name);
        if (found != type->variables_by_name.end()) return found->second;
    }
    return nullptr;
}

std::vector<Function*> Program::find_functions(Type* owner, Name name, std::uint32_t before_layer) {
    std::vector<Function*> overloads;
    for (const Type* type = owner == nullptr ? &globals_ : &complete(*owner); type != nullptr; type = type->parent) {
        const auto found = type->functions_by_name.find(name);
        if (found == type->functions_by_name.end()) continue;
        for (Function* function : std::views::reverse(found->second)) {
            if (type == owner && function->layer >= before_layer) continue;
            if (std::ranges::count(overloads, function->slot, &Function::slot) == 0) overloads.push_back(function);
        }
    }
    return overloads;
}

Function& Program::initialiser_of(Variable& variable) {
    STOCKADE_ASSERT(variable.is_static);
    if (variable.initialiser != nullptr) return *variable.initialiser;
    variable.initialiser = &add_function({.name = variable.name,
                                          .role = Function::Role::static_initialiser,
                                          .is_static = true,
                                          .owner = variable.owner,
                                          .result = variable.type,
                                          .origin = variable.origin,
                                          .variable = &variable});
    return *variable.initialiser;
}

}  // namespace stockade::enforce
