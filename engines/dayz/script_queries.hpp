// Small questions about the scripts' classes, syntax and values.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "engines/dayz/script_types.hpp"

namespace stockade::dayz {

/// False for a class of the game's that a mod only reopens.
inline bool is_declared_by_a_mod(const Type& type) { return !type.layers.empty() && type.layers.front().is_in_a_mod(); }

/// Whether a judged mod declares or reopens this very class.
inline bool has_a_judged_layer(const Type& type) {
    return std::ranges::any_of(type.layers, &enforce::Origin::is_judged);
}

/// Whether that author declares or reopens the class, or one of its ancestors.
inline bool has_a_layer_by(const Type* type, enforce::Author author) {
    const auto is_theirs = [&](const enforce::Origin& layer) { return layer.script->author == author; };
    while (type != nullptr && std::ranges::none_of(type->layers, is_theirs)) type = type->parent;
    return type != nullptr;
}

/// Whether `type` is the class of that name, or inherits from it.
inline bool descends_from(const Type* type, std::string_view ancestor) {
    while (type != nullptr && type->name != ancestor) type = type->parent;
    return type != nullptr;
}

/// The first node that passes, parents before their children; null if none does. The parser bounds the depth.
template <class Test>
const enforce::Node* first_node_in(const enforce::Node* node, const Test& test) {
    if (node == nullptr || test(*node)) return node;
    for (const enforce::Node* child : node->children) {
        if (const enforce::Node* const found = first_node_in(child, test)) return found;
    }
    return nullptr;
}

template <class Visit>
void for_each_node(const enforce::Node* node, const Visit& visit) {
    first_node_in(node, [&](const enforce::Node& each) {
        visit(each);
        return false;
    });
}

/// A null has none. They may move when a script runs.
inline std::span<const Value> items_in(Machine& machine, const Value& container) {
    const Object* const object = machine.heap.find(container);
    return object == nullptr ? std::span<Value>() : object->items;
}

/// Whether a mod's script has called the native that is running.
inline bool is_called_by_a_mod(const Machine& machine) {
    const Frame caller = machine.caller();
    return caller.function != nullptr && caller.is_in_a_mod();
}

}  // namespace stockade::dayz
