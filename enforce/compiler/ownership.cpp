// Which declarations own what they hold. Where a spelling leaves that open they do, since an object that lives too long
// gives no false null.
#include <algorithm>

#include "enforce/compiler/program.hpp"

namespace stockade::enforce {

const Node& Program::behind_aliases(const Node& type) const {
    const Node* spelled = &type;
    for (std::size_t step = 0; step < ancestors_max && !spelled->has(modifier::is_ref); ++step) {
        const auto alias = aliases_.find(spelled->name);
        if (alias == aliases_.end()) break;
        spelled = alias->second.node->type;
    }
    return *spelled;
}

ArgumentSet Program::weak_arguments(const Node& type, const Type* scope) const {
    const auto alias = aliases_.find(type.name);
    const Node& spelled = alias == aliases_.end() ? type : behind_aliases(*alias->second.node->type);
    unsigned weak = 0;
    for (std::size_t at = 0; at < std::min(spelled.children.size(), argument_set_size); ++at) {
        const Node& argument = *spelled.children[at];
        if (!behind_aliases(argument).has(modifier::is_ref) && type_parameter(argument.name, scope) == nullptr)
            weak |= 1U << at;
    }
    return static_cast<ArgumentSet>(weak);
}

bool Program::is_declared_weak(const Variable& variable) {
    const Node& node = *variable.origin.node;
    if (node.type == nullptr || node.has(modifier::is_ref | modifier::is_const)) return false;
    if (variable.type->container == Container::fixed_array || variable.type->kind != Kind::object) return false;
    const bool is_local = variable.is_static && find_variable(variable.owner, variable.name) != &variable;
    return !is_local && !behind_aliases(*node.type).has(modifier::is_ref) &&
           type_parameter(node.type->name, variable.owner) == nullptr;
}

}  // namespace stockade::enforce
