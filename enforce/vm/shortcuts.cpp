// Each operation is given an evaluator when it first runs. Most get the general one. The commonest get one that is made
// for them alone, and that hands over to the general code as soon as a value is not of the usual kind.
#include <array>
#include <functional>

#include "enforce/vm/machine.hpp"

namespace stockade::enforce {

struct Machine::Shortcuts {
    template <class Operation>
    static Value on_integers(Machine& machine, Code& code, Value* frame) {
        const Value left = machine.evaluate(*code.operands[0], frame);
        const Value right = machine.evaluate(*code.operands[1], frame);
        if (left.kind != Kind::integer || right.kind != Kind::integer || left.taint != right.taint)
            return machine.operate(code, left, right);
        // Integers wrap, and 64 bits hold any sum or product.
        const auto result = Operation()(std::int64_t{left.integer()}, std::int64_t{right.integer()});
        if constexpr (std::is_same_v<decltype(result), const bool>) machine.probes.note(code, result, left, right);
        return {Kind::integer, left.taint, static_cast<std::uint32_t>(result)};
    }

    static Value binary(Machine& machine, Code& code, Value* frame) {
        const Value left = machine.evaluate(*code.operands[0], frame);
        return machine.operate(code, left, machine.evaluate(*code.operands[1], frame));
    }

    static Value join(Machine& machine, Code& code, Value* frame) {
        const Value left = machine.evaluate(*code.operands[0], frame);
        const Value right = machine.evaluate(*code.operands[1], frame);
        if (left.kind != Kind::string || right.kind != Kind::string || left.taint != right.taint)
            return machine.operate(code, left, right);
        return {Kind::string, left.taint, static_cast<std::uint32_t>(machine.join(left.string(), right.string()))};
    }

    static Value* plain_field(Machine& machine, const Code& code, const Value& owner) {
        Object* const object = machine.heap.find(owner);
        const bool is_plain = object != nullptr && code.index < object->fields.size() && !Taints::is_guess(owner.taint);
        return is_plain ? &object->fields[code.index] : nullptr;
    }

    static Value owner_of(Machine& machine, Code& field, Value* frame) {
        return field.op == Op::own_field ? frame[0] : machine.evaluate(*field.operands[0], frame);
    }

    static Value read_field(Machine& machine, Code& code, Value* frame) {
        const Value owner = owner_of(machine, code, frame);
        const Value* const field = plain_field(machine, code, owner);
        return field != nullptr ? *field : machine.field_of(code, owner, Access::read);
    }

    static Value assign_field(Machine& machine, Code& code, Value* frame) {
        Code& target = *code.operands[0];
        const Value value = machine.evaluate(*code.operands[1], frame);
        if (value.kind == Kind::object) return machine.assign(target, value, frame);
        const Value owner = owner_of(machine, target, frame);
        Value* const field = plain_field(machine, target, owner);
        (field != nullptr ? *field : machine.field_of(target, owner, Access::write)) = value;
        return value;
    }

    static Value assign_local(Machine& machine, Code& code, Value* frame) {
        const Value value = machine.evaluate(*code.operands[1], frame);
        Value& local = frame[code.operands[0]->index];
        if (value.kind == Kind::object) machine.lifetimes.note_overwritten_local(local);
        local = value;
        return value;
    }

    static Value post_update(Machine& machine, Code& code, Value* frame) {
        const Value before = machine.evaluate(*code.operands[0], frame);
        machine.evaluate(*code.operands[1], frame);
        return before;
    }

    /// `i++` on a local.
    static Value increment(Machine& machine, Code& code, Value* frame) {
        Value& local = frame[code.operands[0]->index];
        const Value before = local;
        if (before.kind != Kind::integer) return post_update(machine, code, frame);
        local = {Kind::integer, before.taint, before.first + 1};
        return before;
    }

    static bool is_an_increment(const Code& update) {
        const Code& change = *update.operands[1];
        if (update.operands[0]->op != Op::local || change.op != Op::assign) return false;
        const Code& sum = *change.operands[1];
        return sum.op == Op::integer_operation && sum.sign == "+"_w && sum.operands[0] == update.operands[0] &&
               sum.operands[1]->op == Op::constant && sum.operands[1]->constant.integer() == 1;
    }

    static Value conversion(Machine& machine, Code& code, Value* frame) {
        const Value value = machine.evaluate(*code.operands[0], frame);
        return value.kind == code.type->kind ? value : machine.convert(value, code.type->kind);
    }

    /// Null unless it is an array whose own native the call would reach, and no guess has a hand in it.
    static const Object* plain_array(Machine& machine, const Code& call, const Value& receiver) {
        const Object* const array = machine.heap.find(receiver);
        const bool is_plain = array != nullptr && !Taints::is_guess(receiver.taint) &&
                              !Taints::is_guess(array->taint) && call.function->slot < array->methods.size() &&
                              array->methods[call.function->slot] == call.function;
        return is_plain ? array : nullptr;
    }

    static Value array_count(Machine& machine, Code& code, Value* frame) {
        const Value receiver = machine.evaluate(*code.operands[0], frame);
        const Object* const array = plain_array(machine, code, receiver);
        return array != nullptr ? Value::of(static_cast<std::int32_t>(array->items.size()))
                                : machine.call_with(code, frame, {receiver});
    }

    static Value array_get(Machine& machine, Code& code, Value* frame) {
        const Value receiver = machine.evaluate(*code.operands[0], frame);
        const Value index = machine.evaluate(*code.operands[1], frame);
        const Object* const array = plain_array(machine, code, receiver);
        if (array == nullptr || index.kind != Kind::integer || index.taint != Taint::none ||
            index.first >= array->items.size() || array->items[index.first].kind != code.function->result->kind)
            return machine.call_with(code, frame, {receiver, index});
        machine.lifetimes.add_temporary(array->items[index.first]);
        return array->items[index.first];
    }

    /// While a call's later operands are evaluated, only the stack keeps its receiver alive. These run no script.
    static bool is_simple(const Code* code) {
        const bool is_a_read = code->op == Op::constant || code->op == Op::local || code->op == Op::own_field ||
                               code->op == Op::integer_operation || code->op == Op::conversion;
        return is_a_read && std::ranges::all_of(code->operands, is_simple);
    }

    static Evaluator for_a_method(const Code& call, const Names& names) {
        const Function& method = *call.function;
        if (!method.is_native || method.owner == nullptr || !method.owner->name.starts_with("array<"))
            return by<&Machine::call>;
        if (names[method.name] == "Count" && call.operands.size() == 1) return array_count;
        const bool is_a_get = method.name == "Get"_w && call.operands.size() == 2 && is_simple(call.operands[1]);
        return is_a_get ? array_get : by<&Machine::call>;
    }

    template <auto Method>
    static Value by(Machine& machine, Code& code, Value* frame) {
        return (machine.*Method)(code, frame);
    }

    static Value global(Machine& machine, Code& code, Value* /*frame*/) { return machine.global(code); }

    static Evaluator for_integers(Name sign) {
        switch (sign) {
            case "+"_w: return on_integers<std::plus<>>;
            case "-"_w: return on_integers<std::minus<>>;
            case "*"_w: return on_integers<std::multiplies<>>;
            case "&"_w: return on_integers<std::bit_and<>>;
            case "<"_w: return on_integers<std::less<>>;
            case ">"_w: return on_integers<std::greater<>>;
            default: return binary;
        }
    }

    static Evaluator best_for(const Code& code, const Names& names) {
        switch (code.op) {
            case Op::integer_operation: return for_integers(code.sign);
            case Op::equal: return on_integers<std::equal_to<>>;
            case Op::real_operation: return binary;
            case Op::join: return join;
            case Op::own_field:
            case Op::field: return read_field;
            case Op::global: return global;
            case Op::post_update: return is_an_increment(code) ? increment : post_update;
            case Op::conversion: return conversion;
            case Op::logical_and:
            case Op::logical_or: return by<&Machine::logical>;
            case Op::virtual_call: return for_a_method(code, names);
            case Op::call:
            case Op::value_call: return by<&Machine::call>;
            case Op::assign: {
                const Op target = code.operands[0]->op;
                if (target == Op::own_field || target == Op::field) return assign_field;
                return target == Op::local ? assign_local : by<&Machine::evaluate_operation>;
            }
            default: return by<&Machine::evaluate_operation>;
        }
    }

    static Value choose(Machine& machine, Code& code, Value* frame);

    static constexpr auto all = std::to_array<Evaluator>({
        // clang-format off
        choose, by<&Machine::evaluate_operation>, by<&Machine::call>, by<&Machine::logical>, on_integers<std::plus<>>,
        on_integers<std::minus<>>, on_integers<std::multiplies<>>, on_integers<std::bit_and<>>, on_integers<std::less<>>,
        on_integers<std::greater<>>, on_integers<std::equal_to<>>, binary, join, read_field, assign_field, assign_local,
        post_update, increment, conversion, global, array_count, array_get,
        // clang-format on
    });
};

Value Machine::Shortcuts::choose(Machine& machine, Code& code, Value* frame) {
    const auto* const best = std::ranges::find(all, best_for(code, machine.program.names));
    STOCKADE_ASSERT(best != all.end());
    code.evaluator = static_cast<std::uint8_t>(best - all.begin());
    return (*best)(machine, code, frame);
}

const Machine::Evaluator* const Machine::evaluators = Shortcuts::all.data();

}  // namespace stockade::enforce
