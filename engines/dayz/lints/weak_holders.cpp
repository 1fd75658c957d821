#include "engines/dayz/lints/weak_holders.hpp"

#include <algorithm>

namespace stockade::dayz {
namespace {

using enforce::Node;

const Node* declaration_of(const Code& place, const Function& function) {
    if (place.variable != nullptr) return place.variable->origin.node;
    if (place.op != Op::local) return nullptr;
    return first_node_in(function.origin.node, [&](const Node& node) {
        return node.kind == Node::Kind::variable && node.name == place.sign;
    });
}

/// `array<Egg> eggs = new array<ref Egg>` owns its elements, whatever its declaration says.
bool is_made_with_refs(const Node& spelled, const enforce::Script& script) {
    const auto makes_one = [&](const Node& node) {
        if (node.kind != Node::Kind::creation || node.type->children.empty()) return false;
        const Node& element = *node.type->children.back();
        return node.type->name == spelled.name && element.name == spelled.children.back()->name &&
               element.has(enforce::modifier::is_ref);
    };
    return std::ranges::any_of(script.declarations,
                               [&](const Node* each) { return first_node_in(each, makes_one) != nullptr; });
}

}  // namespace

WeakHolders::WeakHolders(const enforce::Game& game) {
    for (const enforce::Script& script : game.syntax.scripts) {
        for (const Node* node : script.declarations) {
            const bool is_a_type = node->kind == Node::Kind::alias || node->kind == Node::Kind::class_type;
            if (is_a_type && node->type != nullptr) bases_.emplace(node->name, node->type);
        }
    }
}

bool WeakHolders::has_weak_elements(const Code& container, const Function& function) const {
    const Node* const declared = declaration_of(container, function);
    const Node* type = declared == nullptr ? nullptr : declared->type;
    for (std::size_t step = 0; type != nullptr && step < enforce::ancestors_max; ++step) {
        if (type->name == "array"_w || type->name == "set"_w || type->name == "map"_w) {
            if (type->children.empty()) return false;
            const Node& element = *type->children.back();
            const bool is_a_type_parameter = function.owner != nullptr && !function.owner->arguments.empty();
            const enforce::Origin& origin =
                container.variable != nullptr ? container.variable->origin : function.origin;
            return !element.has(enforce::modifier::is_ref) && !is_a_type_parameter &&
                   !is_made_with_refs(*type, *origin.script);
        }
        const auto base = bases_.find(type->name);
        type = base == bases_.end() || !type->children.empty() ? nullptr : base->second;
    }
    return false;
}

}  // namespace stockade::dayz
