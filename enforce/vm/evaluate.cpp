// Expressions.
#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "enforce/vm/library/formula.hpp"
#include "enforce/vm/machine.hpp"

namespace stockade::enforce {
namespace {

template <class Ordered>
bool compare(Name sign, const Ordered& left, const Ordered& right) {
    switch (sign) {
        case "<"_w: return left < right;
        case ">"_w: return left > right;
        case "<="_w: return left <= right;
        default: return left >= right;
    }
}

// Integers wrap. Dividing by zero gets this far only where the zero is made up.
Value integer_operation(Name sign, std::int64_t left, std::int64_t right) {
    const auto wrapped = [](std::int64_t number) { return Value::of(static_cast<std::int32_t>(number)); };
    switch (sign) {
        case "+"_w: return wrapped(left + right);
        case "-"_w: return wrapped(left - right);
        case "*"_w: return wrapped(left * right);
        case "/"_w: return wrapped(right == 0 ? 0 : left / right);
        case "%"_w: return wrapped(right == 0 ? 0 : left % right);
        case "&"_w: return wrapped(left & right);
        case "|"_w: return wrapped(left | right);
        case "^"_w: return wrapped(left ^ right);
        case "<<"_w: return wrapped(left << (right & 31));
        case ">>"_w: return wrapped(left >> (right & 31));
        default: return Value::of(compare(sign, left, right));
    }
}

Value real_operation(Name sign, float left, float right) {
    switch (sign) {
        case "+"_w: return Value::of(left + right);
        case "-"_w: return Value::of(left - right);
        case "*"_w: return Value::of(left * right);
        case "/"_w: return Value::of(right == 0 ? 0 : left / right);
        default: return Value::of(compare(sign, left, right));
    }
}

Value vector_operation(const Code& code, const Value& left, const Value& right) {
    const auto spread = [](const Value& value) {
        return value.kind == Kind::vector ? value.vector() : Vector{value.real(), value.real(), value.real()};
    };
    const Vector a = spread(left);
    const Vector b = spread(right);
    if (code.sign == "*"_w && left.kind == right.kind) {
        return code.type->kind == Kind::real ? Value::of(dot(a, b)) : Value::of(cross(a, b));
    }
    Vector result{};
    for (std::size_t at = 0; at < result.size(); ++at) result[at] = real_operation(code.sign, a[at], b[at]).real();
    return Value::of(result);
}

}  // namespace

Value Machine::list(const Code& code, Value* frame) {
    if (code.type->kind == Kind::vector) {
        Vector vector{};
        Taint taint = Taint::none;
        for (std::size_t at = 0; at < std::min(vector.size(), code.operands.size()); ++at) {
            const Value each = evaluate(*code.operands[at], frame);
            vector[at] = each.real();
            taint = taints.merge(taint, each.taint);
        }
        return taints.mark(Value::of(vector), taint);
    }
    Object& array = allocate(*code.type);
    lifetimes.adopt(array, static_cast<ArgumentSet>(code.index));
    for (Code* each : code.operands) {
        heap.append(array, evaluate(*each, frame));
        lifetimes.retain_items(array, array.items.size() - 1);
    }
    return value_of(array);
}

Value Machine::fixed_array(const Code& code, std::size_t dimension, Type& type, Value* frame) {
    STOCKADE_DEBUG_ASSERT(dimension >= 1 && dimension < code.operands.size());
    const Value given = dimension == 1 && code.operands[0] != nullptr ? evaluate(*code.operands[0], frame) : Value();
    Object* const listed = heap.find(given);
    Object& array = listed != nullptr ? *listed : allocate(type);
    if (listed == nullptr) lifetimes.adopt(array, 0);
    const Value size = code.operands[dimension] == nullptr ? Value() : evaluate(*code.operands[dimension], frame);
    array.taint = taints.merge(array.taint, size.taint);
    const std::size_t before = array.items.size();
    const auto count = static_cast<std::size_t>(std::max(size.integer(), 0));
    if (count > before) heap.resize(array, count, {type.element->kind});
    for (std::size_t at = before; at < count && dimension + 1 < code.operands.size(); ++at) {
        const Value row = fixed_array(code, dimension + 1, *type.element, frame);
        if (at < array.items.size()) array.items[at] = row;
        lifetimes.retain_items(array, at, 1);
    }
    return value_of(array);
}

Value Machine::engine_value(Code& code) {
    profiler.take_back_operation();
    const Profiler::Pause uncounted(profiler);
    const std::optional<Value> known = engine_constant ? engine_constant(code) : std::nullopt;
    const std::string name(program.names[code.sign]);
    const Value value = known ? *known : Value{code.type->kind, taints.guess("the engine's constant " + name)};
    if (value.kind == Kind::object) return value;
    code.op = Op::constant;
    return code.constant = value;
}

Value Machine::operate(const Code& code, Value left, Value right) {
    if ((code.sign == "/"_w || code.sign == "%"_w) && right.kind != Kind::vector) {
        const bool is_zero = code.op == Op::integer_operation ? right.integer() == 0 : right.real() == 0;
        if (is_zero && !Taints::is_made_up(right.taint)) {
            set_line(code);
            fail(Failure::Cause::zero_divisor, "it divides by zero", right.taint);
        }
    }
    Value result;
    switch (code.op) {
        case Op::integer_operation: result = integer_operation(code.sign, left.integer(), right.integer()); break;
        case Op::real_operation: result = real_operation(code.sign, left.real(), right.real()); break;
        case Op::vector_operation: result = vector_operation(code, left, right); break;
        case Op::string_comparison: result = Value::of(compare(code.sign, text(left), text(right))); break;
        case Op::join: result = Value::of(join(to_text(left), to_text(right))); break;
        default: result = Value::of(are_equal(left, right));
    }
    probes.note(code, result.first != 0, left, right);
    result.taint = taints.merge(left.taint, right.taint);
    return result;
}

// A certain right side that decides the result does so whatever the left side is.
Value Machine::logical(const Code& code, Value* frame) {
    const bool deciding = code.op == Op::logical_or;
    const Value left = evaluate(*code.operands[0], frame);
    branch_on(left.taint, code, frame);
    const bool left_decides = is_true(left) == deciding;
    probes.note(code, left_decides);
    const Value last = left_decides ? left : evaluate(*code.operands[1], frame);
    taints.end_regions_at(code, frame);
    Value result = Value::of(left_decides ? deciding : is_true(last));
    const bool last_decides = (result.first != 0) == deciding;
    result.taint = Taints::guess_in(last_decides ? last.taint : taints.merge(left.taint, last.taint));
    return result;
}

Value Machine::evaluate_operation(Code& code, Value* frame) {
    const auto operand = [&](std::size_t at) { return evaluate(*code.operands[at], frame); };
    switch (code.op) {
        case Op::own_field: return field_of(code, frame[0], Access::read);
        case Op::field: return field_of(code, operand(0), Access::read);
        case Op::element: return element_of(code, frame, Access::read);
        case Op::global: return global(code);
        case Op::component:
        case Op::assign_component: return component(code, frame);
        case Op::assign: return assign(*code.operands[0], operand(1), frame);
        case Op::post_update: {
            const Value before = operand(0);
            operand(1);
            return before;
        }
        case Op::sequence:
            for (std::size_t at = 0; at + 1 < code.operands.size(); ++at) operand(at);
            return operand(code.operands.size() - 1);
        case Op::integer_operation:
        case Op::real_operation:
        case Op::vector_operation:
        case Op::string_comparison:
        case Op::join:
        case Op::equal: {
            const Value left = operand(0);
            return operate(code, left, operand(1));
        }
        case Op::logical_and:
        case Op::logical_or: return logical(code, frame);
        case Op::negation: {
            const Value value = operand(0);
            return taints.mark(Value::of(!is_true(value)), value.taint);
        }
        case Op::conversion: return convert(operand(0), code.type->kind);
        case Op::cast: {
            const Value value = operand(0);
            const Object* const object = heap.find(value);
            return object != nullptr && object->type->is_a(*code.type) ? value : Value{Kind::object, value.taint};
        }
        case Op::call:
        case Op::virtual_call:
        case Op::value_call: return call(code, frame);
        case Op::creation: return creation(code, frame);
        case Op::list: return list(code, frame);
        case Op::fixed_array: return fixed_array(code, 1, *code.type, frame);
        case Op::bound_method: return bound_method(code, frame);
        case Op::engine_value: return engine_value(code);
        default: break;
    }
    STOCKADE_ASSERT(code.op == Op::unresolved);
    set_line(code);
    fail(Failure::Cause::not_runnable, "it could not be compiled", taints.guess("a name that is not declared"));
}

Value Machine::bound_method(const Code& code, Value* frame) {
    const Value owner = code.operands[0] == nullptr ? Value() : evaluate(*code.operands[0], frame);
    const Object* const object = heap.find(owner);
    lifetimes.watch(owner);
    const Function& function = object == nullptr ? *code.function : override_in(object->methods, *code.function);
    return {Kind::function, Taints::guess_in(owner.taint), function.id + 1, static_cast<std::uint32_t>(owner.handle())};
}

}  // namespace stockade::enforce
