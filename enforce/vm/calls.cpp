// Calls. A frame is a run of the value stack: the receiver, the arguments, and then the locals.
#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"
#include "enforce/vm/restore_on_exit.hpp"

namespace stockade::enforce {
namespace {

/// What a call takes of the real stack, in the units of a body's height.
constexpr std::uint32_t call_height = 3;

}  // namespace

Value Machine::enter_body(Function& function, Value* frame, std::size_t count) {
    STOCKADE_DEBUG_ASSERT(count > 0 && frame + count == top_);
    if (function.body == nullptr) program.compile(function);
    if (function.frame_size > count) push_slots(function.frame_size - count);
    const RestoreOnExit nesting(nesting_);
    add_nesting(function.height + call_height);
    const std::size_t depth = frames_.size();
    frames_.push_back(
        {&function, function.origin.node->line, frame[0].handle(), static_cast<std::uint32_t>(frame - stack_.data())});
    const std::size_t regions = taints.region_count();
    Value result{function.result->kind};
    const Profiler::Scope profiled(profiler, function);
    try {
        charge_steps(1);
        probes.note_entry(*function.body);
        if (execute(*function.body, frame) == Flow::returned && result_.kind != Kind::any) result = result_;
    } catch (const FunctionAborted&) {
        result.taint = taints.merge(taints.control(), taints.aftermath);
        if (taints.aftermath != Taint::none) taint_unassigned(function, frame[0]);
    }
    if (taints.region_count() > regions) result = taints.mark(result, taints.end_regions_after(regions));
    STOCKADE_DEBUG_ASSERT(frames_.size() > depth);
    frames_.resize(depth);
    return result;
}

Value Machine::run_replaced(Call& call) {
    STOCKADE_ASSERT(!call.function.is_native);
    const RestoreOnExit top(top_);
    const std::span<const Value> arguments = call.from(0);
    Value* const frame = push_slots(arguments.size() + 1);
    frame[0] = call.self();
    std::ranges::copy(arguments, frame + 1);
    return enter_body(program.functions[call.function.id], frame, arguments.size() + 1);
}

[[gnu::always_inline]] inline Value Machine::enter(Function& function, Value* frame, std::size_t count,
                                                   const Code* site) {
    const bool is_known = function.id < bindings_.size() && bindings_[function.id].is_known;
    const Binding& binding = is_known ? bindings_[function.id] : binding_of(function);
    if (binding.native != nullptr) return enter_native(*binding.native, function, {frame, count}, site);
    if (function.is_native) return skip_native(function, {frame, count}, guess(function));
    return Taints::is_guess(frame[0].taint) && frame[0].kind == Kind::object
               ? enter_guessed_receiver(function, frame, count)
               : enter_body(function, frame, count);
}

// Another guess may have chosen an object of another class, whose override could do anything.
Value Machine::enter_guessed_receiver(Function& function, Value* frame, std::size_t count) {
    const RestoreOnExit inputs(taints.inputs);
    const Taint taint = Taints::as_chosen(std::exchange(frame[0].taint, Taint::none));
    taints.escape(taint);
    taints.inputs = taints.merge(taints.inputs, taint);
    return taints.mark(enter_body(function, frame, count), taint);
}

// The language lets an object into a variable of a class that it is not, so the slot may hold another method.
Function& Machine::override_in(std::span<Function* const> methods, Function& function) {
    Function* const found = function.slot < methods.size() ? methods[function.slot] : nullptr;
    return found != nullptr && found->name == function.name ? *found : function;
}

// Leaving out a native changes only what it gives, but a script's method could have done anything.
Value Machine::call_on_null(const Code& code, std::span<Value> values) {
    const Value made_up = use_null(code, values[0]);
    if (!code.function->is_native) taints.escape(made_up.taint);
    return skip_native(*code.function, values, made_up);
}

Value Machine::call(const Code& code, Value* frame) {
    STOCKADE_DEBUG_ASSERT(code.function != nullptr && !code.operands.empty());
    Value result;
    {
        const RestoreOnExit top(top_);
        Value* const callee = push_slots(code.operands.size());
        for (std::size_t at = 0; at < code.operands.size(); ++at) {
            if (code.operands[at] != nullptr) callee[at] = evaluate(*code.operands[at], frame);
        }
        result = dispatch(code, callee, frame);
    }
    return end_call(result);
}

Value Machine::call_with(const Code& code, Value* frame, std::initializer_list<Value> operands) {
    STOCKADE_DEBUG_ASSERT(operands.size() == code.operands.size());
    Value result;
    {
        const RestoreOnExit top(top_);
        Value* const callee = push_slots(operands.size());
        std::ranges::copy(operands, callee);
        result = dispatch(code, callee, frame);
    }
    return end_call(result);
}

[[gnu::always_inline]] inline Value Machine::dispatch(const Code& code, Value* callee, Value* frame) {
    const std::size_t count = code.operands.size();
    const std::size_t temporaries = lifetimes.temporary_count();
    set_line(code);
    if (code.writes_back) {
        for (std::size_t at = 1; at < count; ++at)
            callee[at] = convert(callee[at], code.function->parameters[at - 1].type->kind);
    }
    const Object* const object = code.op == Op::virtual_call ? heap.find(callee[0]) : nullptr;
    Function& function = object == nullptr ? *code.function : override_in(object->methods, *code.function);
    const Value result = object == nullptr && code.op == Op::virtual_call ? call_on_null(code, {callee, count})
                                                                          : enter(function, callee, count, &code);
    if (code.writes_back || code.op == Op::value_call) {
        lifetimes.add_temporary(result);  // finding the places may run scripts
        write_back(code, callee, frame);
    }
    lifetimes.end_temporaries_after(temporaries);
    return result;
}

void Machine::write_back(const Code& code, const Value* callee, Value* frame) {
    for (std::size_t at = 0; at < code.operands.size(); ++at) {
        Code* const operand = code.operands[at];
        const bool is_out = at == 0 ? code.op == Op::value_call : code.function->parameters[at - 1].is_out;
        if (is_out && operand->is_place()) assign(*operand, convert(callee[at], operand->type->kind), frame);
    }
}

Value Machine::creation(const Code& code, Value* frame) {
    const RestoreOnExit top(top_);
    const std::span<Value> arguments(push_slots(code.operands.size()), code.operands.size());
    for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at] = evaluate(*code.operands[at], frame);
    set_line(code);
    return create_unpinned(*code.type, arguments, static_cast<ArgumentSet>(code.index));
}

Value Machine::run(Function& function, Value self, std::span<Value> arguments) {
    const std::size_t temporaries = lifetimes.temporary_count();
    const Value result = run_unpinned(function, self, arguments);
    lifetimes.pin(result);
    for (std::size_t at = 0; at < std::min(function.parameters.size(), arguments.size()); ++at) {
        if (function.parameters[at].is_out) lifetimes.pin(arguments[at]);
    }
    // With no steps left, each destructor would only fail as this run has.
    if (steps_left_ > 0) sweep(temporaries);
    lifetimes.end_temporaries_after(temporaries);
    return result;
}

Value Machine::run_unpinned(Function& function, Value self, std::span<Value> arguments) {
    const RestoreOnExit top(top_);
    const RestoreOnExit nesting(nesting_);
    const RestoreOnExit inputs(taints.inputs);
    taints.inputs = Taints::guess_in(taints.inputs);
    const bool is_outermost = nesting_ == 0;
    const std::size_t count = function.parameters.size();
    program.resolve_defaults(function);
    try {
        add_nesting(call_height);
        Value* const frame = push_slots(count + 1);
        frame[0] = self;
        for (std::size_t at = 0; at < count; ++at) {
            const Parameter& parameter = function.parameters[at];
            const bool is_given = at < arguments.size();
            frame[at + 1] = is_given ? convert(arguments[at], parameter.type->kind) : Value{parameter.type->kind};
            if (!is_given && parameter.default_value != nullptr)
                frame[at + 1] = evaluate(*parameter.default_value, frame);
        }
        const Value result = enter(function, frame, count + 1, nullptr);
        for (std::size_t at = 0; at < std::min(count, arguments.size()); ++at) {
            if (function.parameters[at].is_out) arguments[at] = frame[at + 1];
        }
        return result;
    } catch (const RunAborted&) {
        if (!is_outermost) throw;
    } catch (const FunctionAborted&) {
        if (!is_outermost) throw;
    } catch (const OutOfMemory&) {
        if (!is_outermost) throw;
        give_up_for_memory();
    }
    frames_.clear();
    taints.end_regions_after(0);
    taints.escape(guess_after_error());
    return {function.result->kind, taints.control()};
}

Function* Machine::method_of(const Object& object, Name method, std::size_t argument_count) {
    const auto [known, is_new] = layout_of(*object.type).methods_by_name.try_emplace({method, argument_count});
    if (!is_new) return known->second;
    const std::vector<Function*> overloads = program.find_functions(object.type, method);
    const auto best = std::ranges::min_element(overloads, {}, [&](const Function* each) {
        return std::pair(each->parameters.size() != argument_count, each->parameters.size() < argument_count);
    });
    return known->second = best == overloads.end() ? nullptr : *best;
}

Value Machine::send(Value object, Name method, std::initializer_list<Value> arguments) {
    const Object* const receiver = heap.find(object);
    Function* const function = receiver == nullptr ? nullptr : method_of(*receiver, method, arguments.size());
    if (function == nullptr) return {};
    std::vector<Value> given(arguments);
    return run(*function, object, given);
}

bool Machine::can_invoke(const Value& callable) {
    if (callable.kind != Kind::function || callable.first == 0) return false;
    return program.functions[callable.first - 1].is_static ||
           heap.find(static_cast<Handle>(callable.second)) != nullptr;
}

Value Machine::invoke(Value callable, std::span<Value> arguments) {
    if (!can_invoke(taints.rely_on(callable))) return {};
    return run(program.functions[callable.first - 1], Value::of(static_cast<Handle>(callable.second)), arguments);
}

}  // namespace stockade::enforce
