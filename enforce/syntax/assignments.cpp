#include "enforce/syntax/assignments.hpp"

namespace stockade::enforce {
namespace {

void add_names_set_in(const Node& node, std::unordered_set<Name>& names) {
    const bool passes_arguments = node.kind == Node::Kind::call || node.kind == Node::Kind::creation;
    if (node.kind == Node::Kind::variable && node.children[0] != nullptr) names.insert(node.name);
    for (std::size_t at = 0; at < node.children.size(); ++at) {
        const Node* const child = node.children[at];
        if (child == nullptr) continue;
        const bool may_be_set = passes_arguments || (node.kind == Node::Kind::assignment && at == 0);
        if (may_be_set && (child->kind == Node::Kind::name || child->kind == Node::Kind::member))
            names.insert(child->name);
        add_names_set_in(*child, names);
    }
}

}  // namespace

std::unordered_set<Name> names_that_mods_may_set(const Syntax& syntax) {
    std::unordered_set<Name> names;
    for (const Script& script : syntax.scripts) {
        if (!script.is_in_a_mod()) continue;
        for (const Node* declaration : script.declarations) add_names_set_in(*declaration, names);
    }
    return names;
}

}  // namespace stockade::enforce
