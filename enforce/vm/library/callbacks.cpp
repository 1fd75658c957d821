// ScriptInvoker and ScriptCaller. Each keeps its callbacks as its items.
#include <algorithm>
#include <memory>
#include <ranges>

#include "enforce/vm/library.hpp"
#include "enforce/vm/restore_on_exit.hpp"

namespace stockade::enforce {
namespace {

// The flags of Insert and Remove. Those of Insert are kept in the callback's spare word.
constexpr std::uint32_t insert_immediate = 1;
constexpr std::uint32_t insert_unique = 2;
constexpr std::uint32_t remove_all = 1;
/// The game takes this many calls more than an invoker started with for an endless chain.
constexpr std::size_t late_calls_max = 128;

std::uint32_t flags_in(Call& call, std::uint32_t usual) { return call[1].kind == Kind::any ? usual : call[1].first; }

/// The entries that are the callback in the first argument.
auto entries_like(Call& call) {
    call.machine.charge_for_scan(call.object().items.size());
    return call.object().items | std::views::filter([&call, wanted = call[0]](Value& each) {
               return call.machine.can_invoke(call.depend_on(each)) && call.machine.are_equal(each, wanted);
           });
}

/// While any invoker runs, an entry that is taken out is only cleared, so that the others keep their places.
Value insert_callback(Call& call, bool is_any_running) {
    Object& invoker = call.object();
    Value callback = call[0];
    if (!call.machine.can_invoke(callback)) return Value::of(false);
    callback.third = flags_in(call, insert_immediate);
    auto twins = entries_like(call);
    if (!twins.empty() && ((twins.front().third | callback.third) & insert_unique) != 0) {
        twins.front().third |= insert_unique;
        for (Value& later : twins | std::views::drop(1)) later = {};
        call.machine.record(Failure::Cause::misuse, "it inserts a callback again, where UNIQUE allows it once");
        return Value::of(false);
    }
    if (!is_any_running) {
        const auto dead =
            std::ranges::remove_if(invoker.items, [&](const Value& each) { return !call.machine.can_invoke(each); });
        invoker.items = invoker.items.first(invoker.items.size() - dead.size());
    }
    call.machine.heap.append(invoker, callback);
    return Value::of(true);
}

Value remove_callback(Call& call) {
    const bool removes_all = (flags_in(call, remove_all) & remove_all) != 0;
    Value* last = nullptr;
    for (Value& each : entries_like(call)) {
        if (last != nullptr && removes_all) *last = {};
        last = &each;
    }
    if (last != nullptr) *last = {};
    return Value::of(last != nullptr);
}

Value invoke_callbacks(Call& call) {
    const Object& invoker = call.object();
    const std::size_t at_first = invoker.items.size();
    std::size_t late_calls = 0;
    for (std::size_t at = 0; at < invoker.items.size() && invoker.type != nullptr; ++at) {
        call.machine.charge_steps(1);
        const Value callback = invoker.items[at];
        if (at >= at_first) {
            if ((callback.third & insert_immediate) == 0) continue;
            if (late_calls == late_calls_max) {
                call.machine.record(Failure::Cause::misuse, "its callbacks insert more callbacks without end");
                break;
            }
            ++late_calls;
        }
        call.machine.invoke(callback, call.from(0));
    }
    return {};
}

void bind_invoker(Machine& machine) {
    const auto is_any_running = std::make_shared<bool>();
    bind_mutator(machine, "ScriptInvoker.Insert", [=](Call& call) { return insert_callback(call, *is_any_running); });
    bind_mutator(machine, "ScriptInvoker.Remove", remove_callback);
    bind_mutator(machine, "ScriptInvoker.Clear", [](Call& call) {
        call.machine.charge_for_scan(call.object().items.size());
        std::ranges::fill(call.object().items, Value());
        return Value();
    });
    bind_pure(machine, "ScriptInvoker.Count",
              [](Call& call) { return count_value(std::ranges::distance(entries_like(call))); });
    machine.bind("ScriptInvoker.Invoke", [=](Call& call) {
        const RestoreOnExit was_running(*is_any_running);
        *is_any_running = true;
        return invoke_callbacks(call);
    });
}

Value callback_of(Machine& machine, const Value& caller) {
    const Object* const object = machine.heap.find(caller);
    return object == nullptr || object->items.empty() ? Value{Kind::function} : object->items.front();
}

void bind_caller(Machine& machine) {
    bind_pure(machine, "ScriptCaller.Create", [](Call& call) {
        Object& caller = call.machine.allocate(*call.function.owner);
        call.machine.heap.append(caller, call[0]);
        return call.machine.value_of(caller);
    });
    bind_mutator(machine, "ScriptCaller.Init", [](Call& call) {
        call.machine.heap.resize(call.object(), 1, {});
        call.object().items.front() = call[0];
        return Value();
    });
    machine.bind("ScriptCaller.Invoke", [](Call& call) {
        const Value callback = callback_of(call.machine, call.self());
        if (!call.machine.can_invoke(callback))
            call.machine.record(Failure::Cause::misuse, "it invokes a ScriptCaller whose function or object is gone");
        call.machine.invoke(callback, call.from(0));
        return Value();
    });
    bind_pure(machine, "ScriptCaller.IsValid",
              [](Call& call) { return Value::of(call.machine.can_invoke(callback_of(call.machine, call.self()))); });
    bind_pure(machine, "ScriptCaller.Equals", [](Call& call) {
        return Value::of(
            call.machine.are_equal(callback_of(call.machine, call.self()), callback_of(call.machine, call[0])));
    });
}

}  // namespace

void bind_callbacks(Machine& machine) {
    bind_invoker(machine);
    bind_caller(machine);
}

}  // namespace stockade::enforce
