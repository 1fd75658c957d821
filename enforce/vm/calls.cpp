// Calls. A frame is a run of the value stack: the receiver, the arguments, and then the locals.
#include <algorithm>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"

namespace stockade::enforce {
namespace {

/// Puts a variable back as it was when the scope ends, however it ends.
template <class Kept>
class RestoreOnExit {
public:
    explicit RestoreOnExit(Kept& variable) : variable_(variable), before_(variable) {}
    RestoreOnExit(const RestoreOnExit&) = delete;
    ~RestoreOnExit() { variable_ = before_; }

private:
    Kept& variable_;
    Kept before_;
};

/// What a call takes of the real stack, in the units of a body's height.
constexpr std::uint32_t call_height = 3;

bool returns_a_constant(const Function& function) {
    const Node* const body = function.origin.node->children[0];
    if (body == nullptr || body->children.empty()) return false;
    const Node& statement = *body->children[0];
    const Node* const value = statement.kind == Node::Kind::jump ? statement.children[0] : nullptr;
    return value != nullptr && (value->name == "true"_w || value->name == "false"_w);
}

}  // namespace

Machine::Binding& Machine::binding_of(Function& function) {
    if (function.id >= bindings_.size()) bindings_.resize(program.functions.size());
    Binding& binding = bindings_[function.id];
    if (binding.is_known) return binding;
    binding.is_known = true;
    if (function.role != Function::Role::ordinary) return binding;
    const std::string method(program.names[function.name]);
    const Type* const owner = function.owner;
    const std::string name = owner == nullptr ? method : owner->name.substr(0, owner->name.find('<')) + "." + method;
    const bool is_a_mods = !function.is_native && function.origin.is_in_a_mod();
    // A body beside a native of its name is a shorthand for it, with other parameters.
    const auto is_native = [](const Function* each) { return each->is_native; };
    const bool is_a_shorthand = !function.is_native && natives_.contains(name) &&
                                std::ranges::any_of(program.find_functions(function.owner, function.name), is_native);
    auto found = is_a_mods || is_a_shorthand ? natives_.end() : natives_.find(name);
    if (found == natives_.end() && owner != nullptr && !returns_a_constant(function))
        found = natives_.find("*." + method);
    if (found != natives_.end()) binding.native = &found->second;
    return binding;
}

Value Machine::guess(const Function& native) {
    STOCKADE_DEBUG_ASSERT(native.id < bindings_.size());
    const Kind kind = native.result->kind;
    const bool is_number = kind == Kind::integer || kind == Kind::real;
    Taint& taint = bindings_[native.id].taint;
    if (taint == Taint::none) {
        const std::string reason = "the native " + program.name_of(native);
        taint = is_number ? taints.either_way(reason) : taints.guess(reason);
    }
    return (is_number ? convert(Value::of(guesses_yes), kind) : Value{kind}).tainted(taint);
}

Value Machine::enter_native(const Binding& binding, Function& function, std::span<Value> values, const Code* site) {
    STOCKADE_DEBUG_ASSERT(!values.empty());
    if (binding.native == nullptr) {
        const Value result = guess(function);
        for (std::size_t at = 1; at < values.size() && at <= function.parameters.size(); ++at) {
            if (function.parameters[at - 1].is_out) values[at].taint = result.taint;
            Object* const filled = heap.find(values[at]);
            if (filled != nullptr && filled->type->element != nullptr && filled->items.empty())
                filled->taint = result.taint;
        }
        return result;
    }
    Taint taint = Taint::none;
    for (const Value& value : values) taint = Taints::is_guess(value.taint) ? value.taint : taint;
    Call call(*this, function, site, values);
    const Value result = (*binding.native)(call);
    return (result.kind == function.result->kind ? result : convert(result, function.result->kind)).tainted(taint);
}

Value Machine::enter_body(Function& function, Value* frame, std::size_t count) {
    STOCKADE_DEBUG_ASSERT(count > 0 && frame + count == top_);
    if (function.body == nullptr) program.compile(function);
    if (function.frame_size > count)
        std::fill_n(push_slots(function.frame_size - count), function.frame_size - count, Value());
    const RestoreOnExit nesting(nesting_);
    add_nesting(function.height + call_height);
    const std::size_t depth = frames_.size();
    frames_.push_back({&function, function.origin.node->line, frame[0].handle()});
    Value result{function.result->kind};
    try {
        charge_steps(1);
        if (execute(*function.body, frame) == Flow::returned && result_.kind != Kind::any) result = result_;
    } catch (const FunctionAborted&) {
        result.taint = control_taint;
    }
    STOCKADE_DEBUG_ASSERT(frames_.size() > depth);
    frames_.resize(depth);
    return result;
}

Value Machine::enter(Function& function, Value* frame, std::size_t count, const Code* site) {
    const bool is_known = function.id < bindings_.size() && bindings_[function.id].is_known;
    const Binding binding = is_known ? bindings_[function.id] : binding_of(function);
    if (binding.native != nullptr || function.is_native) return enter_native(binding, function, {frame, count}, site);
    return enter_body(function, frame, count);
}

Value Machine::call_on_null(const Code& code, const Value& receiver) {
    const Value& stand_in = use_null(code, receiver);
    return {code.type->kind, stand_in.taint};
}

Value Machine::call(const Code& code, Value* frame) {
    STOCKADE_DEBUG_ASSERT(code.function != nullptr && !code.operands.empty());
    const RestoreOnExit top(top_);
    const std::size_t count = code.operands.size();
    Value* const callee = push_slots(count);
    callee[0] = code.operands[0] == nullptr ? Value() : evaluate(*code.operands[0], frame);
    for (std::size_t at = 1; at < count; ++at) callee[at] = evaluate(*code.operands[at], frame);
    if (!frames_.empty()) frames_.back().line = code.line;

    Function* function = code.function;
    if (code.op == Op::virtual_call) {
        const Object* const object = heap.find(callee[0]);
        if (object == nullptr) return call_on_null(code, callee[0]);
        // The language lets an object into a variable of a class that it is not.
        Function* const found = function->slot < object->methods.size() ? object->methods[function->slot] : nullptr;
        if (found != nullptr && found->name == function->name) function = found;
    }
    if (code.writes_back) {
        for (std::size_t at = 1; at < count; ++at)
            callee[at] = convert(callee[at], code.function->parameters[at - 1].type->kind);
    }
    const Value result = enter(*function, callee, count, &code);
    if (code.writes_back || code.op == Op::value_call) write_back(code, callee, frame);
    return result;
}

void Machine::write_back(const Code& code, const Value* callee, Value* frame) {
    for (std::size_t at = 0; at < code.operands.size(); ++at) {
        Code* const operand = code.operands[at];
        const bool is_out = at == 0 ? code.op == Op::value_call : code.function->parameters[at - 1].is_out;
        if (is_out && operand->is_place()) place(*operand, frame) = convert(callee[at], operand->type->kind);
    }
}

Value Machine::creation(const Code& code, Value* frame) {
    const RestoreOnExit top(top_);
    const std::span<Value> arguments(push_slots(code.operands.size()), code.operands.size());
    for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at] = evaluate(*code.operands[at], frame);
    if (!frames_.empty()) frames_.back().line = code.line;
    Object& object = allocate(*code.type);
    construct(object, arguments);
    return value_of(object);
}

Value Machine::run(Function& function, Value self, std::span<Value> arguments) {
    const RestoreOnExit top(top_);
    const RestoreOnExit nesting(nesting_);
    const bool is_outermost = nesting_ == 0;
    const std::size_t count = function.parameters.size();
    program.resolve_defaults(function);
    try {
        add_nesting(call_height);
        Value* const frame = push_slots(count + 1);
        std::fill_n(frame, count + 1, self);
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
    taint_control(taints.guess("what the game does after a script error"));
    return {function.result->kind, control_taint};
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

Value Machine::invoke(Value callable, std::span<Value> arguments) {
    if (callable.kind != Kind::function || callable.first == 0) return {};
    Function& function = program.functions[callable.first - 1];
    const Value self = Value::of(static_cast<Handle>(callable.second));
    free_if_dropped(self);
    return function.is_static || heap.find(self) != nullptr ? run(function, self, arguments) : Value();
}

}  // namespace stockade::enforce
