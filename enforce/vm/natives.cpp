// Which native a function is bound to, and how taint passes through it.
#include <algorithm>
#include <array>
#include <utility>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"
#include "enforce/vm/restore_on_exit.hpp"

namespace stockade::enforce {
namespace {

constexpr auto question_words = std::to_array<std::string_view>({"Get", "Is", "Has", "Can", "Find", "Config"});

bool returns_a_constant(const Node* body) {
    if (body == nullptr || body->children.empty()) return false;
    const Node& statement = *body->children[0];
    const Node* const value = statement.kind == Node::Kind::jump ? statement.children[0] : nullptr;
    return value != nullptr && (value->name == "true"_w || value->name == "false"_w);
}

}  // namespace

Object& Call::object() {
    if (Object* const receiver = machine.heap.find(self())) return *receiver;
    return machine.allocate(*machine.program.builtin.object);
}

void Machine::bind(std::string name, Native native, Effect effect) {
    STOCKADE_ASSERT(bindings_.empty());
    natives_[std::move(name)] = {std::move(native), effect};
}

void Machine::bind(std::string name, Native native) {
    const std::string_view method = std::string_view(name).substr(name.find('.') + 1);
    const bool only_answers =
        std::ranges::any_of(question_words, [&](std::string_view word) { return method.starts_with(word); });
    bind(std::move(name), std::move(native), only_answers ? Effect::containers : Effect::anything);
}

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
    if (found == natives_.end() && owner != nullptr && !returns_a_constant(program.body_of(function.origin)))
        found = natives_.find("*." + method);
    if (found != natives_.end()) binding.native = &found->second;
    return binding;
}

Value Machine::guess(const Function& native) {
    if (native.id >= bindings_.size()) bindings_.resize(program.functions.size());
    const bool is_truth = native.result == program.builtin.boolean;
    Taint& taint = bindings_[native.id].taint;
    if (taint == Taint::none) {
        const std::string shared(reason_for_guess ? reason_for_guess(native) : "");
        const std::string reason = shared.empty() ? "the native " + program.name_of(native) : shared;
        taint = is_truth && shared.empty() ? taints.either_way(reason) : taints.guess(reason);
    }
    const bool is_yes = is_truth && !taints.flipped.empty() && taints.flipped.contains(taints.reason(taint));
    return {native.result->kind, taint, is_yes ? 1U : 0U};
}

void Machine::taint_outputs(const Function& function, std::span<Value> values, Effect effect, Taint taint) {
    for (std::size_t at = 0; at < values.size(); ++at) {
        const bool is_out = at == 0 ? effect == Effect::receiver
                                    : at <= function.parameters.size() && function.parameters[at - 1].is_out;
        Object* const object = heap.find(values[at]);
        const bool is_container = object != nullptr && object->type->element != nullptr;
        if (!is_out && (effect != Effect::containers || !is_container)) continue;
        if (object != nullptr) {
            // Another guess may have chosen another object, of which nothing is known.
            taints.escape(values[at].taint);
            object->taint = taints.merge(object->taint, taint);
        }
        if (is_out && !is_container) values[at] = taints.mark(values[at], taint);
    }
}

/// For a native that is not run. It might have filled any container that it was given, or kept any object.
Value Machine::skip_native(const Function& function, std::span<Value> values, Value result) {
    for (const Value& each : values.subspan(1)) lifetimes.pin(each);
    taint_outputs(function, values, Effect::containers, Taints::as_made_up(result.taint));
    return result;
}

Value Machine::enter_native(const BoundNative& native, Function& function, std::span<Value> values, const Code* site) {
    STOCKADE_DEBUG_ASSERT(!values.empty());
    const RestoreOnExit inputs(taints.inputs);
    Call call(*this, function, site, values);
    call.depend_on(call.self());
    Value result = native.run(call);
    if (result.kind != function.result->kind) result = convert(result, function.result->kind);
    if (taints.inputs == Taint::none) return result;
    if (native.effect == Effect::anything) taints.escape(taints.inputs);
    taint_outputs(function, values, native.effect, taints.inputs);
    return taints.mark(result, result.kind == Kind::object ? Taints::guess_in(taints.inputs) : taints.inputs);
}

}  // namespace stockade::enforce
