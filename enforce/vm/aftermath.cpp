// What a failure leaves behind: a picture of its locals, and a taint on what its function never got to set.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"
#include "enforce/vm/restore_on_exit.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t locals_shown_max = 16;
constexpr std::size_t text_shown_max = 60;

/// The parser bounds the depth.
template <class Visit>
void for_each_operation(const Code* code, const Visit& visit) {
    if (code == nullptr) return;
    visit(*code);
    for (const Code* operand : code->operands) for_each_operation(operand, visit);
}

}  // namespace

std::string Machine::described(const Value& value, const Type& type) {
    if (&type == program.builtin.boolean) return is_true(value) ? "true" : "false";
    if (value.kind == Kind::string) {
        const std::string_view whole = text(value);
        std::size_t end = std::min(whole.size(), text_shown_max);
        while (end < whole.size() && end > 0 && (whole[end] & 0xC0) == 0x80) --end;  // not inside a UTF-8 letter
        return fmt::format("\"{}{}\"", whole.substr(0, end), end < whole.size() ? "..." : "");
    }
    if (value.kind != Kind::object) return std::string(program.names[to_text(value)]);
    const Object* const object = heap.find(value);
    if (object == nullptr) return "null";
    if (object->type->element == nullptr) return object->type->name;
    return fmt::format("{} of {}", object->type->name, object->items.size() / (object->type->key == nullptr ? 1 : 2));
}

std::vector<std::pair<std::string, std::string>> Machine::locals_of(const Frame& frame) {
    const Function& function = *frame.function;
    STOCKADE_ASSERT(frame.first_slot + function.frame_size <= stack_.size());
    std::map<std::uint32_t, std::pair<Name, const Type*>> named;  // by slot
    for (std::uint32_t at = 0; at < function.parameters.size(); ++at)
        named[at + 1] = {function.parameters[at].node->name, function.parameters[at].type};
    for_each_operation(function.body, [&](const Code& code) {
        if (code.op == Op::local && code.index > 0 && code.sign != Name{} && code.line <= frame.line)
            named.try_emplace(code.index, code.sign, code.type);
    });
    // Making text costs steps, and the failure may be that none are left.
    const RestoreOnExit steps(steps_left_);
    steps_left_ = steps_max;
    std::vector<std::pair<std::string, std::string>> locals;
    for (const auto& [slot, local] : named) {
        const Value value = stack_[frame.first_slot + slot];
        if (value.kind != Kind::any && locals.size() < locals_shown_max)
            locals.emplace_back(program.names[local.first], described(value, *local.second));
    }
    return locals;
}

// A later failure on one of these would only be this one again.
void Machine::taint_unassigned(const Function& aborted, const Value& self) {
    const Taint taint = taints.if_used(taints.reason(taints.aftermath));
    Object* const object = heap.find(self);
    for_each_operation(aborted.body, [&](const Code& code) {
        const Code* const target = code.op == Op::assign ? code.operands[0] : nullptr;
        if (target == nullptr) return;
        if (target->op == Op::own_field && object != nullptr && target->index < object->fields.size())
            object->fields[target->index] = taints.mark(object->fields[target->index], taint);
        if (target->op == Op::global && target->variable->index < statics_.size())
            statics_[target->variable->index] = taints.mark(statics_[target->variable->index], taint);
    });
}

}  // namespace stockade::enforce
