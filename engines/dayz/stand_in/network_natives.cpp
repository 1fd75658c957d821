// Remote calls, which wait in an outbox for whoever carries them, and the ids by which machines name an entity.
#include <algorithm>

#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

Value post(StandIn& world, RemoteCall call, const Value& recipient = {}) {
    if (world.state.outbox.size() == pending_calls_max) throw OutOfMemory();
    if (const Entity* const player = world.entity_of(recipient)) call.recipient = player->player_index;
    call.taint = world.machine.taints.of_path();
    world.state.outbox.push_back(std::move(call));
    count_work(world.machine, Meter::remote_calls, 1);
    return {};
}

std::vector<Written> written_from(StandIn& world, std::span<const Value> parameters) {
    Stream stream;
    for (const Value& each : parameters) {
        if (world.machine.is_true(each)) world.write(stream, each);
    }
    return std::move(stream.values);
}

void bind_remote_calls(StandIn& world) {
    Machine& machine = world.machine;
    machine.bind("ScriptRPC.Send", [&](Call& call) {
        return post(world, {world.entity_of(call[0]), call[1].integer(), world.stream_of(call.object()).values},
                    call[3]);
    });
    machine.bind("ScriptInputUserData.Send", [&](Call& call) {
        return post(world, {.values = world.stream_of(call.object()).values, .is_user_input = true});
    });
    for (const char* name : {"ScriptRPC.Reset", "ScriptInputUserData.Reset"}) {
        machine.bind(name, [&](Call& call) {
            world.stream_of(call.object()).values.clear();
            return Value();
        });
    }
    machine.bind("CGame.RPCSingleParam", [&](Call& call) {
        return post(world, {world.entity_of(call[0]), call[1].integer(), written_from(world, {&call[2], 1})}, call[4]);
    });
    machine.bind("CGame.RPC", [&](Call& call) {
        const std::span<const Value> values = items_of(call, 2);
        return post(world, {world.entity_of(call[0]), call[1].integer(), written_from(world, values)}, call[4]);
    });
}

void bind_ids(StandIn& world) {
    bind_entity(world, "Object.GetNetworkID", [](Entity& entity, Call& call) {
        call[0] = enforce::count_value(entity.network_id);
        return call[1] = Value::of(0);
    });
    world.machine.bind("CGame.GetPlayerNetworkIDByIdentityID", [&](Call& call) {
        const auto player = world.state.players.find(call[0].first - first_player_id);
        call[1] = enforce::count_value(player == world.state.players.end() ? 0 : player->second->network_id);
        return call[2] = Value::of(0);
    });
    bind_entity(world, "Object.HasNetworkID", [](Entity& entity, Call&) { return Value::of(entity.network_id != 0); });
    bind_entity(world, "IEntity.GetID",
                [](Entity& entity, Call&) { return enforce::count_value(entity.persistent_id); });
    world.machine.bind("CGame.GetObjectByNetworkId", [&](Call& call) {
        call.machine.charge_for_scan(world.entities.size());
        const auto found = std::ranges::find(world.entities, call[0].first, &Entity::network_id);
        return found == world.entities.end() || call[0].first == 0 ? Value::of(Handle::null) : found->object;
    });
    bind_entity(world, "EntityAI.GetPersistentID", [](Entity& entity, Call& call) {
        for (std::size_t at = 0; at < 4; ++at) call[at] = enforce::count_value(entity.persistent_id + at);
        return Value();
    });
}

}  // namespace

void bind_network(StandIn& world) {
    bind_remote_calls(world);
    bind_ids(world);
}

}  // namespace stockade::dayz
