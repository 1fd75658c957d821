// Fields, elements, statics and the components of vectors. What is read through a guess is tainted. Writing through one
// may have changed any object, or any element.
#include <string>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"

namespace stockade::enforce {
namespace {

/// What was null, as its author would know it.
std::string spelling_of(const Code* code, const Names& names) {
    while (code->op == Op::conversion) code = code->operands[0];
    if (code->variable != nullptr) return std::string(names[code->variable->name]);
    if (code->function != nullptr) return fmt::format("what {} returned", names[code->function->name]);
    if (code->op == Op::cast) return fmt::format("the cast to {}", code->type->name);
    if (code->is_this()) return "this";
    return code->op == Op::local && code->sign != ""_w ? std::string(names[code->sign]) : "the object";
}

}  // namespace

// Where the null is a placeholder the game would have an object, so the function goes on with a made-up result.
Value Machine::use_null(const Code& code, const Value& null) {
    set_line(code);
    const bool is_placeholder = Taints::is_placeholder(null.taint);
    const Value made_up{code.type->kind, Taints::as_made_up(null.taint)};
    const bool skips_a_native = is_placeholder && code.function != nullptr && code.function->is_native;
    const bool is_in_a_mod = !frames_.empty() && frames_.back().is_in_a_mod();
    if (skips_a_native && (!is_in_a_mod || Taints::is_guess(null.taint))) return made_up;
    std::string use = "it is indexed";
    if (code.variable != nullptr) use = fmt::format("its {} is used", program.names[code.variable->name]);
    if (code.function != nullptr) use = fmt::format("its {} is called", program.names[code.function->name]);
    const std::string subject = code.operands.empty() ? "this" : spelling_of(code.operands[0], program.names);
    std::string message = fmt::format("{} is null when {}", subject, use);
    const Object& gone = heap.objects()[static_cast<std::size_t>(null.handle())];
    if (gone.was_freed)
        fail(Failure::Cause::unowned, message + ", since no ref kept its object", taints.merge(null.taint, gone.taint));
    if (!is_placeholder) fail(Failure::Cause::null_pointer, std::move(message), null.taint);
    record(Failure::Cause::null_pointer, std::move(message), null.taint);
    return made_up;
}

Value& Machine::place_in_null(const Code& code, const Value& null, Access access) {
    scratch_ = use_null(code, null);
    if (access == Access::write) taints.escape(scratch_.taint);
    return scratch_;
}

Value& Machine::field_of(const Code& code, const Value& owner, Access access) {
    STOCKADE_DEBUG_ASSERT(code.op == Op::own_field || code.op == Op::field);
    // A method runs on when its object is deleted under it.
    Object* const object =
        code.op == Op::own_field && owner.handle() != Handle::null ? &heap.objects()[owner.first] : heap.find(owner);
    if (object == nullptr) return place_in_null(code, owner, access);
    if (code.index >= object->fields.size()) {
        fail(Failure::Cause::not_runnable, "an object is used as a class that it is not",
             taints.guess("an unsafe conversion"));
    }
    Value& found = object->fields[code.index];
    holder_ = object;
    if (!Taints::is_guess(owner.taint)) return found;
    if (access == Access::read) return scratch_ = taints.mark(found, Taints::as_chosen(owner.taint));
    taints.escape(owner.taint);
    return found;
}

Value& Machine::element_of(const Code& code, Value* frame, Access access) {
    const Value owner = evaluate(*code.operands[0], frame);
    const Value position = evaluate(*code.operands[1], frame);
    Object* const array = heap.find(owner);
    if (array == nullptr) return place_in_null(code, owner, access);
    set_line(code);
    const Taint of_array = taints.merge(Taints::guess_in(owner.taint), Taints::guess_in(array->taint));
    check_index(position, array->items.size(), of_array);
    Value& found = array->items[position.integer()];
    holder_ = array;
    const Taint taint = Taints::as_chosen(taints.merge(of_array, Taints::guess_in(position.taint)));
    if (taint == Taint::none) return found;
    if (access == Access::read) return scratch_ = taints.mark(found, taint);
    taints.escape(owner.taint);
    array->taint = taints.merge(array->taint, taint);
    return found;
}

Value& Machine::place(Code& code, Value* frame) {
    switch (code.op) {
        case Op::local: return frame[code.index];
        case Op::own_field: return field_of(code, frame[0], Access::write);
        case Op::field: return field_of(code, evaluate(*code.operands[0], frame), Access::write);
        case Op::global: return static_value(*code.variable);
        case Op::element: return element_of(code, frame, Access::write);
        default: return scratch_ = evaluate(code, frame);
    }
}

Value Machine::assign(Code& target, const Value& value, Value* frame) {
    Value& held = place(target, frame);
    if (value.kind == Kind::object && &held != &scratch_) {
        target.op == Op::local ? lifetimes.note_overwritten_local(held)
                               : lifetimes.note_store(target.variable, holder_, held, value);
    }
    return held = value;
}

Value Machine::global(Code& code) {
    STOCKADE_DEBUG_ASSERT(code.variable != nullptr && code.variable->index == code.index);
    profiler.take_back_operation();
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
    const bool is_read = code.op == Op::component;
    Value operand = evaluate(*code.operands[is_read ? 0 : 2], frame);
    Value& owner = is_read ? operand : place(*code.operands[0], frame);
    set_line(code);
    check_index(position, 3);
    Vector vector = owner.vector();
    const Taint taint = taints.merge(owner.taint, position.taint);
    if (is_read) return taints.mark(Value::of(vector[position.integer()]), taint);
    vector[position.integer()] = operand.real();
    owner = taints.mark(Value::of(vector), taints.merge(taint, operand.taint));
    return operand;
}

}  // namespace stockade::enforce
