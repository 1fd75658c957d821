// Frames, and the queues of calls that wait for them.
#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>

#include "base/assert.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

/// A repeating call runs at most this often in one wait, however long that is.
constexpr std::int64_t repeats_max = 4;
constexpr std::size_t frames_max = 32;

Value enqueue(StandIn& world, Call& call, Value callable, std::span<const Value> arguments, Value delay, bool repeats) {
    if (callable.kind != Kind::function) return {};
    if (world.state.calls.size() == pending_calls_max) throw OutOfMemory();
    for (const Value& each : arguments) world.machine.lifetimes.retain(each);
    const std::int64_t wait = std::max(delay.integer(), 0);
    world.state.calls.push_back({callable,
                                 {arguments.begin(), arguments.end()},
                                 world.state.now + wait,
                                 repeats ? wait : -1,
                                 call.self().handle()});
    return {};
}

Value method_named(Call& call, std::size_t argument_count) {
    const Object* const object = call.machine.heap.find(call[0]);
    const Function* const method =
        object == nullptr ? nullptr : call.machine.method_of(*object, call[1].string(), argument_count);
    call.machine.lifetimes.watch(call[0]);
    return {Kind::function, {}, method == nullptr ? 0 : method->id + 1, call[0].first};
}

bool is_dead(Machine& machine, const PendingCall& call) {
    return !machine.can_invoke(call.callable) || machine.heap.find(call.queue) == nullptr;
}

/// The calls of the queue that the method is called on: those of one `func`, or all.
auto calls_in(StandIn& world, Call& call, const std::optional<Value>& callable = {}) {
    call.machine.charge_for_scan(world.state.calls.size());
    return world.state.calls | std::views::filter([&call, callable](const PendingCall& each) {
               return each.queue == call.self().handle() &&
                      (!callable || call.machine.are_equal(each.callable, *callable));
           });
}

// The queue may be running, so a cancelled call is only cleared here, and is removed later.
Value cancel(StandIn& world, Call& call, const std::optional<Value>& callable) {
    for (PendingCall& each : calls_in(world, call, callable)) each.callable = {};
    return {};
}

// What the game gives for a call that is not in the queue is not documented.
Value remaining_time(StandIn& world, Call& call, const Value& callable) {
    auto calls = calls_in(world, call, callable);
    if (calls.empty()) return call.machine.guess(call.function);
    return Value::of(static_cast<std::int32_t>(std::max(calls.front().due - world.state.now, std::int64_t{0})));
}

// Every queue is run as time passes, so one that a script ticks by itself only gets ahead.
Value tick_queue(StandIn& world, Call& call) {
    const std::int32_t milliseconds = std::max(Value::of(call[0].real() * 1000).integer(), 0);
    for (PendingCall& each : calls_in(world, call)) each.due -= milliseconds;
    world.run_due_calls(1, call.self().handle());
    return {};
}

}  // namespace

void bind_clock(StandIn& world) {
    Machine& machine = world.machine;
    machine.bind("CGame.GetTime", [&](Call&) { return Value::of(static_cast<std::int32_t>(world.state.now)); });
    machine.bind("CGame.GetTickTime", [&](Call&) { return Value::of(static_cast<float>(world.state.now) / 1000); });
    machine.bind("ScriptCallQueue.Call",
                 [&](Call& call) { return enqueue(world, call, call[0], call.from(1), {}, false); });
    machine.bind("ScriptCallQueue.CallLater", [&](Call& call) {
        return enqueue(world, call, call[0], call.from(3), call[1], call[2].integer() != 0);
    });
    machine.bind("ScriptCallQueue.CallByName", [&](Call& call) {
        const std::vector<Value> arguments = unpack_parameters(call.machine, call[2]);
        return enqueue(world, call, method_named(call, arguments.size()), arguments, {}, false);
    });
    machine.bind("ScriptCallQueue.CallLaterByName", [&](Call& call) {
        const std::vector<Value> arguments = unpack_parameters(call.machine, call[4]);
        return enqueue(world, call, method_named(call, arguments.size()), arguments, call[2], call[3].integer() != 0);
    });
    machine.bind("ScriptCallQueue.Tick", [&](Call& call) { return tick_queue(world, call); });
    machine.bind("ScriptCallQueue.GetRemainingTime", [&](Call& call) { return remaining_time(world, call, call[0]); });
    machine.bind("ScriptCallQueue.GetRemainingTimeByName",
                 [&](Call& call) { return remaining_time(world, call, method_named(call, 0)); });
    machine.bind("ScriptCallQueue.Clear", [&](Call& call) { return cancel(world, call, std::nullopt); });
    machine.bind("ScriptCallQueue.Remove", [&](Call& call) { return cancel(world, call, call[0]); });
    machine.bind("ScriptCallQueue.RemoveByName",
                 [&](Call& call) { return cancel(world, call, method_named(call, 0)); });
}

// What is queued meanwhile waits for the next frame.
void StandIn::run_due_calls(std::int64_t shortest_period, Handle queue) {
    // NOLINTNEXTLINE(modernize-loop-convert): a call may add more calls
    for (std::size_t at = 0, count = state.calls.size(); at < count; ++at) {
        PendingCall& waiting = state.calls[at];
        if (waiting.due > state.now || is_dead(machine, waiting) || (queue != Handle::null && waiting.queue != queue))
            continue;
        PendingCall call = waiting;
        waiting.due = state.now + std::max(waiting.period, shortest_period);
        if (waiting.period < 0) waiting.callable = {};
        machine.invoke(call.callable, call.arguments);
    }
}

std::optional<std::int64_t> StandIn::deletion_time(const Entity& entity) {
    const Function* const destruction = method_of(entity.object, "DestroyConstruction");
    if (destruction == nullptr) return std::nullopt;
    for (const PendingCall& call : state.calls) {
        if (call.callable.second == entity.object.first && function_of(call) == destruction) return call.due;
    }
    return std::nullopt;
}

std::vector<Value> StandIn::running_timers() {
    std::vector<Value> all;
    for (const Value& queue : items_in(machine, get_field(state.game_object, "m_timerQueue")))
        std::ranges::copy(items_in(machine, queue), std::back_inserter(all));
    return all;
}

void StandIn::run_early_calls_of(const Entity& entity, std::int64_t age) {
    // NOLINTNEXTLINE(modernize-loop-convert): a call may add more calls
    for (std::size_t at = 0, count = state.calls.size(); at < count; ++at) {
        PendingCall& waiting = state.calls[at];
        if (waiting.callable.second != entity.object.first || waiting.period >= 0 || waiting.due > state.now + age)
            continue;
        std::vector<Value> arguments = waiting.arguments;
        machine.invoke(std::exchange(waiting.callable, {}), arguments);
    }
}

void StandIn::end_frame(std::int64_t until, std::int64_t shortest_period) {
    STOCKADE_ASSERT(until >= state.now && shortest_period > 0);
    const Value seconds = Value::of(static_cast<float>(until - state.now) / 1000);
    const bool takes_time = until > std::exchange(state.now, until);
    run_due_calls(shortest_period);
    std::erase_if(state.calls, [&](const PendingCall& call) {
        if (!is_dead(machine, call)) return false;
        for (const Value& each : call.arguments) machine.lifetimes.release(each);
        return true;
    });
    const Object* const timers = takes_time ? machine.heap.find(get_field(state.game_object, "m_timerQueue")) : nullptr;
    for (std::size_t at = 0; timers != nullptr && at < timers->items.size(); ++at) {
        const Object* const queue = machine.heap.find(timers->items[at]);
        if (queue == nullptr || queue->items.empty()) continue;
        send(timers->items[at], "Tick", {seconds});
    }
    const Function* const update = takes_time ? method_of(state.mission, "Mission.OnUpdate") : nullptr;
    if (update != nullptr && update->origin.is_in_a_mod()) send(state.mission, "Mission.OnUpdate", {seconds});
    if (is_a_client()) end_frame_of_menus(*this, takes_time ? std::optional(seconds.real()) : std::nullopt);
    // Deleting at once would fail the game's own action for folding a site.
    // NOLINTNEXTLINE(modernize-loop-convert): deleting one entity may mark more
    for (std::size_t at = 0; at < state.pending_deletions.size(); ++at) remove(*state.pending_deletions[at], 0);
    state.pending_deletions.clear();
}

void StandIn::advance(std::int64_t milliseconds) {
    const std::int64_t end = state.now + milliseconds;
    const std::int64_t shortest_period = std::max(milliseconds / repeats_max, std::int64_t{1});
    for (std::size_t frame = 1; frame <= frames_max; ++frame) {
        std::int64_t next = INT64_MAX;
        for (const PendingCall& call : state.calls) next = std::min(next, call.due);
        if (frame > 1 && state.now == end && next > end) return;
        end_frame(frame == frames_max ? end : std::clamp(next, state.now, end), shortest_period);
    }
}

}  // namespace stockade::dayz
