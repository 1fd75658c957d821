#include "engines/dayz/client.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace stockade::dayz {
namespace {

/// Only the range that was registered fits in a packet. Which value of it the game sends for one outside is a guess.
Value as_sent(const Value& value, const SyncedVariable& variable) {
    if (variable.is_in_range(value) || !variable.registered_by.is_in_a_mod()) return value;
    const float bound = std::clamp(value.real(), variable.least, variable.most);
    return value.kind == Kind::real ? Value::of(bound) : Value::of(static_cast<std::int32_t>(bound));
}

}  // namespace

Client::Client(StandIn& server, const std::function<void(StandIn&)>& bind)
    : world(server.game, true),
      from_server(server, world, [this](Entity& original) { return copy_of(original); }),
      to_server(world, server, [&](Entity& copy) { return server.networked_entity(copy.network_id); }),
      server_(server) {
    bind(world);
    world.start([](StandIn& started) { started.player(0); });
    std::ranges::copy_if(world.machine.failures, std::back_inserter(start_up_failures),
                         [](const Failure& each) { return !each.stack.empty() && each.stack.front().is_in_a_mod(); });
}

void Client::join(Entity& player) {
    STOCKADE_ASSERT(player.player_index.has_value());
    world.reset();
    world.machine.reset_step_budget();
    world.machine.taints.start_game(world.taint_at_start());
    world.machine.taints.flipped = server_.machine.taints.flipped;
    world.machine.marks_coverage = server_.machine.marks_coverage;
    Entity& own = world.player(0);
    world.state.players = {{*player.player_index, &own}};
    own.player_index = player.player_index;
    own.network_id = player.network_id;
    own.has_joined = true;
    copies_ = {{player.network_id, &own}};
    actor_.emplace(world, own);
    follow_variables(player, own);
}

// The depth of a hierarchy is bounded.
Entity* Client::copy_of(Entity& original) {
    // A server makes such a one while it only answers as a client.
    if (original.network_id == 0) return nullptr;
    const bool has_a_parent = original.parent != nullptr && !original.is_a_tool;
    if (!copies_.contains(original.network_id) && has_a_parent) copy_of(*original.parent);
    if (const auto known = copies_.find(original.network_id); known != copies_.end()) return known->second;
    if (original.is_gone) return nullptr;

    Entity* const copy = original.player_index ? &world.player(*original.player_index)
                                               : world.construct(from_server(original.type->name));
    copies_[original.network_id] = copy;
    if (copy == nullptr) return nullptr;
    copy->network_id = original.network_id;
    copy->persistent_id = original.persistent_id;
    copy->has_joined = original.has_joined;
    copy->position = original.position;
    if (!original.player_index) world.send(copy->object, "EEInit");
    follow_place(original, *copy);
    for (Entity* each : original.children()) copy_of(*each);
    follow_state(original, *copy);
    follow_phases(original, *copy);
    follow_variables(original, *copy);
    return copy;
}

// Each side's actor puts a tool in its hands for itself.
void Client::follow_place(Entity& original, Entity& copy) {
    copy.position = original.position;
    if (original.is_a_tool) {
        copy.is_a_tool = true;
        return;
    }
    Entity* const parent = from_server(original.parent);
    if (copy.parent != parent || (parent != nullptr && copy.slot != original.slot) || copy.is_a_tool)
        world.move(copy, parent, original.slot);
}

void Client::follow_state(const Entity& original, Entity& copy) {
    for (std::size_t zone = 0; zone < std::min(original.health.size(), copy.health.size()); ++zone) {
        if (copy.health[zone] != original.health[zone]) world.set_health(copy, zone, original.health[zone]);
    }
    copy.locked_slots = original.locked_slots;
}

void Client::follow_phases(const Entity& original, Entity& copy) {
    for (const auto& [animation, phase] : original.phases_set) world.phase_of(copy, from_server(animation)) = phase;
}

void Client::follow_variables(const Entity& original, Entity& copy) {
    for (const SyncedVariable& variable : original.synced) {
        const Value* const value = server_.synced_value(original, variable);
        if (value == nullptr) continue;
        const Value arrived = from_server(as_sent(*value, variable));
        if (Value* const place = world.synced_value(copy, {from_server(variable.path)})) *place = arrived;
    }
    world.send(copy.object, "OnVariablesSynchronized");
    for (const SyncedVariable& variable : copy.synced) {
        if (Value* const place = variable.is_a_signal ? world.synced_value(copy, variable) : nullptr)
            *place = Value::of(false);
    }
}

void Client::follow() {
    const std::vector<std::pair<std::uint32_t, Entity*>> known(copies_.begin(), copies_.end());
    const auto for_each_pair = [&](auto visit) {
        for (const auto& [id, copy] : known) {
            if (copy != nullptr && !copy->is_gone) visit(*server_.networked_entity(id), *copy);
        }
    };
    for_each_pair([&](Entity& original, Entity& copy) {
        if (original.is_gone) return world.mark_for_deletion(copy);
        follow_place(original, copy);
        follow_state(original, copy);
        if (original.has_new_phases) follow_phases(original, copy);
    });
    world.advance(0);
    for_each_pair([&](Entity& original, Entity& copy) {
        for (Entity* each : original.children()) {
            if (!each->is_a_tool) copy_of(*each);
        }
        if (original.is_dirty) follow_variables(original, copy);
    });
    std::erase_if(copies_, [&](const auto& each) { return server_.networked_entity(each.first)->is_gone; });
}

void Client::receive(const RemoteCall& call) {
    Entity* const target = from_server(call.target);
    if (call.target != nullptr && target == nullptr) return;
    world.machine.taints.escape(from_server(call.taint));
    const Value context = world.open_stream({.values = from_server(call.values), .is_a_call = true});
    world.send(world.state.game_object, "OnRPC",
               {Value::of(Handle::null), StandIn::value_of(target), Value::of(call.type), context});
}

}  // namespace stockade::dayz
