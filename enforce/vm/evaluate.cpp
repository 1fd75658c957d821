// Expressions.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/assert.hpp"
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

// Integers wrap. What the game does on dividing by zero is unknown, and 0 harms nothing.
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
        if (code.type->kind == Kind::real) return Value::of(a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
        return Value::of(Vector{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]});
    }
    Vector result{};
    for (std::size_t at = 0; at < result.size(); ++at) result[at] = real_operation(code.sign, a[at], b[at]).real();
    return Value::of(result);
}

/// What was null, as its author would know it.
std::string spelling_of(const Code* code, const Names& names) {
    while (code->op == Op::conversion) code = code->operands[0];
    if (code->variable != nullptr) return std::string(names[code->variable->name]);
    if (code->function != nullptr) return fmt::format("what {} returned", names[code->function->name]);
    if (code->op == Op::cast) return fmt::format("the cast to {}", code->type->name);
    if (code->op == Op::local && code->index == 0) return "this";
    return code->op == Op::local && code->sign != ""_w ? std::string(names[code->sign]) : "the object";
}

}  // namespace

// Where a null is tainted the game would have an object, so the function skips that one use and goes on.
Value& Machine::use_null(const Code& code, const Value& null) {
    if (!frames_.empty()) frames_.back().line = code.line;
    // Such a call would have run no script, so leaving it out changes only its result.
    const bool skips_a_native = null.taint != Taint::none && code.function != nullptr && code.function->is_native;
    const Value made_up{code.type->kind, Taints::as_guess(null.taint)};
    const bool is_in_a_mod = !frames_.empty() && frames_.back().is_in_a_mod();
    if (skips_a_native && (!is_in_a_mod || Taints::is_guess(null.taint))) return scratch_ = made_up;
    std::string use = "it is indexed";
    if (code.variable != nullptr) use = fmt::format("its {} is used", program.names[code.variable->name]);
    if (code.function != nullptr) use = fmt::format("its {} is called", program.names[code.function->name]);
    const std::string subject = code.operands.empty() ? "this" : spelling_of(code.operands[0], program.names);
    std::string message = fmt::format("{} is null when {}", subject, use);
    if (null.taint == Taint::none) fail(Failure::Cause::null_pointer, std::move(message));
    record(Failure::Cause::null_pointer, std::move(message), null.taint);
    if (!skips_a_native) taint_control(null.taint);
    return scratch_ = made_up;
}

Value& Machine::field_of(const Code& code, const Value& owner) {
    STOCKADE_DEBUG_ASSERT(code.op == Op::own_field || code.op == Op::field);
    // A method runs on when its object is deleted under it.
    Object* const object =
        code.op == Op::own_field && owner.handle() != Handle::null ? &heap.objects()[owner.first] : heap.find(owner);
    if (object == nullptr) return use_null(code, owner);
    if (code.index < object->fields.size()) return object->fields[code.index];
    fail(Failure::Cause::not_runnable, "an object is used as a class that it is not",
         taints.guess("an unsafe conversion"));
}

Value& Machine::element_of(const Code& code, Value* frame) {
    const Value owner = evaluate(*code.operands[0], frame);
    const Value position = evaluate(*code.operands[1], frame);
    Object* const array = heap.find(owner);
    if (array == nullptr) return use_null(code, owner);
    if (!frames_.empty()) frames_.back().line = code.line;
    check_index(position, array->items.size(), Taints::is_guess(array->taint) ? array->taint : Taint::none);
    return array->items[position.integer()];
}

Value& Machine::place(Code& code, Value* frame) {
    switch (code.op) {
        case Op::local: return frame[code.index];
        case Op::own_field: return field_of(code, frame[0]);
        case Op::field: return field_of(code, evaluate(*code.operands[0], frame));
        case Op::global: return static_value(*code.variable);
        case Op::element: return element_of(code, frame);
        default: return scratch_ = evaluate(code, frame);
    }
}

Value Machine::global(Code& code) {
    STOCKADE_DEBUG_ASSERT(code.variable != nullptr && code.variable->index == code.index);
    if (code.index < statics_.size() && statics_[code.index].kind == Kind::object) return statics_[code.index];
    const bool was_set = code.index < statics_.size() && statics_[code.index].kind != Kind::any;
    const Value value = static_value(*code.variable);
    const bool is_literal = code.variable->origin.node->has(modifier::is_const) && value.kind != Kind::object;
    // One that is still being initialised reads as 0.
    if (is_literal && was_set && value.first != 0 && value.taint == Taint::none && value.kind != Kind::function) {
        code.op = Op::constant;
        code.constant = value;
    }
    return value;
}

Value Machine::component(const Code& code, Value* frame) {
    const Value position = evaluate(*code.operands[1], frame);
    const Value given = code.op == Op::component ? Value() : evaluate(*code.operands[2], frame);
    Value& owner = place(*code.operands[0], frame);
    if (!frames_.empty()) frames_.back().line = code.line;
    check_index(position, 3);
    Vector vector = owner.vector();
    if (code.op == Op::component) return Value::of(vector[position.integer()]).tainted(owner.taint);
    vector[position.integer()] = given.real();
    owner = Value::of(vector).tainted(owner.taint).tainted(given.taint);
    return given;
}

Value Machine::list(const Code& code, Value* frame) {
    if (code.type->kind == Kind::vector) {
        Vector vector{};
        for (std::size_t at = 0; at < std::min(vector.size(), code.operands.size()); ++at) {
            vector[at] = evaluate(*code.operands[at], frame).real();
        }
        return Value::of(vector);
    }
    Object& array = allocate(*code.type);
    for (Code* each : code.operands) heap.append(array, evaluate(*each, frame));
    return value_of(array);
}

Value Machine::fixed_array(const Code& code, std::size_t dimension, Type& type, Value* frame) {
    STOCKADE_DEBUG_ASSERT(dimension >= 1 && dimension < code.operands.size());
    const Value given = dimension == 1 && code.operands[0] != nullptr ? evaluate(*code.operands[0], frame) : Value();
    Object& array = heap.find(given) != nullptr ? *heap.find(given) : allocate(type);
    const Value size = code.operands[dimension] == nullptr ? Value() : evaluate(*code.operands[dimension], frame);
    if (size.taint != Taint::none) array.taint = size.taint;
    const std::size_t before = array.items.size();
    const auto count = static_cast<std::size_t>(std::max(size.integer(), 0));
    if (count > before) heap.resize(array, count, {type.element->kind});
    for (std::size_t at = before; at < count && dimension + 1 < code.operands.size(); ++at) {
        const Value row = fixed_array(code, dimension + 1, *type.element, frame);
        if (at < array.items.size()) array.items[at] = row;
    }
    return value_of(array);
}

Value Machine::engine_value(Code& code) {
    const std::optional<Value> known = engine_constant ? engine_constant(code) : std::nullopt;
    const std::string name(program.names[code.sign]);
    const Value value = known ? *known : Value{code.type->kind, taints.guess("the engine's constant " + name)};
    if (value.kind == Kind::object) return value;
    code.op = Op::constant;
    return code.constant = value;
}

bool Machine::test(Code& code, Value* frame) {
    const Value value = evaluate(code, frame);
    if (Taints::is_guess(value.taint)) {
        if (!frames_.empty()) frames_.back().line = code.line;
        taint_control(value.taint);
    }
    return value.kind == Kind::integer ? value.first != 0 : is_true(value);
}

Value Machine::evaluate_operation(Code& code, Value* frame) {
    const auto operand = [&](std::size_t at) { return evaluate(*code.operands[at], frame); };
    const auto binary = [&](auto operation) {
        const Value left = operand(0);
        const Value right = operand(1);
        Value result = operation(left, right);
        result.taint = Taints::is_guess(left.taint) || right.taint == Taint::none ? left.taint : right.taint;
        return result;
    };
    using Two = const Value&;
    switch (code.op) {
        case Op::own_field: return field_of(code, frame[0]);
        case Op::field: return field_of(code, operand(0));
        case Op::element: return element_of(code, frame);
        case Op::global: return global(code);
        case Op::component:
        case Op::assign_component: return component(code, frame);
        case Op::assign: return assign(*code.operands[0], operand(1), frame);
        case Op::post_update: return binary([](Two left, Two) { return left; });
        case Op::sequence:
            for (std::size_t at = 0; at + 1 < code.operands.size(); ++at) operand(at);
            return operand(code.operands.size() - 1);
        case Op::integer_operation:
            return binary(
                [&](Two left, Two right) { return integer_operation(code.sign, left.integer(), right.integer()); });
        case Op::real_operation:
            return binary([&](Two left, Two right) { return real_operation(code.sign, left.real(), right.real()); });
        case Op::vector_operation:
            return binary([&](Two left, Two right) { return vector_operation(code, left, right); });
        case Op::string_comparison:
            return binary([&](Two left, Two right) { return Value::of(compare(code.sign, text(left), text(right))); });
        case Op::join:
            return binary([&](Two left, Two right) { return Value::of(join(to_text(left), to_text(right))); });
        case Op::equal: return binary([&](Two left, Two right) { return Value::of(are_equal(left, right)); });
        case Op::logical_and: return Value::of(test(*code.operands[0], frame) && test(*code.operands[1], frame));
        case Op::logical_or: return Value::of(test(*code.operands[0], frame) || test(*code.operands[1], frame));
        case Op::negation: {
            const Value value = operand(0);
            return Value::of(!is_true(value)).tainted(value.taint);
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
    if (!frames_.empty()) frames_.back().line = code.line;
    fail(Failure::Cause::not_runnable, "it could not be compiled", taints.guess("a name that is not declared"));
}

Value Machine::bound_method(const Code& code, Value* frame) {
    const Value owner = code.operands[0] == nullptr ? Value() : evaluate(*code.operands[0], frame);
    const Object* const object = heap.find(owner);
    const Function* function = code.function;
    if (object != nullptr && function->slot < object->methods.size() && object->methods[function->slot] != nullptr &&
        object->methods[function->slot]->name == function->name) {
        function = object->methods[function->slot];
    }
    return {Kind::function, {}, function->id + 1, static_cast<std::uint32_t>(owner.handle())};
}

}  // namespace stockade::enforce
