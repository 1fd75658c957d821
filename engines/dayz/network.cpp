// Clients. The network loses nothing, and takes no time.
#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

/// Calls that answer one another for longer go on in the next frame.
constexpr std::size_t round_trips_max = 4;

}  // namespace

void Server::tell_of_joining(Entity& player) {
    STOCKADE_ASSERT(!player.has_joined);
    player.has_joined = true;
    const Value mission = world.state.mission;
    world.send(mission, "OnClientPrepareEvent", {player.identity});
    world.send(mission, "OnClientReadyEvent", {player.identity, player.object});
    world.send(player.object, "OnSelectPlayer");
    world.send(mission, "InvokeOnConnect", {player.object, player.identity});
}

Client* Server::client_of(std::size_t player) {
    if (const auto known = connections_.find(player); known != connections_.end()) return known->second.client;
    if (connections_.size() == clients_at_once_max) return nullptr;
    const auto is_free = [&](const auto& client) {
        return std::ranges::none_of(connections_, [&](const auto& each) { return each.second.client == client.get(); });
    };
    auto spare = std::ranges::find_if(clients_, is_free);
    if (spare == clients_.end())
        spare = clients_.insert(spare, std::make_unique<Client>(world, [&](StandIn& made) { prepare(made); }));
    Client& client = **spare;

    // What mods send to a player who joins must find this client there.
    Entity& body = world.player(player);
    if (std::exchange(body.has_joined, false)) world.send(world.state.mission, "InvokeOnDisconnect", {body.object});
    client.world.machine.failures = client.start_up_failures;
    client.join(body);
    connections_[player] = {&client};
    tell_of_joining(body);
    client.world.send(client.actor().object(), "OnSelectPlayer");
    exchange(0);
    return &client;
}

Outcome Server::connect(std::size_t player) {
    if (const auto known = connections_.find(player); known != connections_.end()) {
        if (known->second.is_asked_for) return Outcome::refused;
        disconnect(player);
    }
    if (client_of(player) == nullptr) return Outcome::skipped;
    connections_.at(player).is_asked_for = true;
    return Outcome::accepted;
}

void Server::disconnect(std::size_t player) {
    collect_failures(connections_.at(player).client->world);
    connections_.erase(player);
    Entity& body = world.player(player);
    world.send(world.state.mission, "InvokeOnDisconnect", {body.object});
    body.has_joined = false;
}

void Server::receive(Client& sender, const RemoteCall& call) {
    Entity* const target = sender.to_server(call.target);
    if (call.target != nullptr && (target == nullptr || target->is_gone)) return;
    world.machine.taints.escape(sender.to_server(call.taint));
    const Entity& player = *sender.to_server(&sender.actor().player());
    const Value context = world.open_stream({.values = sender.to_server(call.values),
                                             .position = call.is_user_input && !call.values.empty() ? 1U : 0U,
                                             .is_a_call = true});
    if (!call.is_user_input) {
        world.send(world.state.game_object, "OnRPC",
                   {player.identity, StandIn::value_of(target), Value::of(call.type), context});
    } else if (!call.values.empty()) {
        world.send(player.object, "OnInputUserDataProcess", {Value::of(call.values[0].value.integer()), context});
    }
}

// A client sees each labelled thing and each of a mod's, and anything else once it is told of it.
void Server::exchange_with(Client& client, std::span<const RemoteCall> calls, std::int64_t milliseconds) {
    client.follow();
    for (const auto& [label, thing] : things_) {
        // Joining a large world is much work, and no endless loop.
        client.world.machine.reset_step_budget();
        client.from_server(thing.entity);
    }
    for (Entity& each : world.entities_of_the_game()) {
        if (each.is_dirty && each.type->is_of_a_mod && !each.is_a_tool && !each.player_index) client.copy_of(each);
    }
    for (const RemoteCall& call : calls) {
        if (!call.recipient || call.recipient == client.actor().player().player_index) client.receive(call);
    }
    client.world.advance(milliseconds);
}

void Server::mark_as_sent() {
    for (Entity& entity : world.entities) {
        entity.has_new_phases = false;
        if (!std::exchange(entity.is_dirty, false)) continue;
        for (SyncedVariable& variable : entity.synced) {
            Value* const value = world.synced_value(entity, variable);
            if (value != nullptr && variable.is_a_signal) *value = Value::of(false);
            if (value != nullptr) variable.sent = *value;
        }
    }
}

void Server::exchange(std::int64_t milliseconds) {
    for (std::size_t trip = 0; trip < round_trips_max; ++trip) {
        const std::vector<RemoteCall> calls = std::exchange(world.state.outbox, {});
        for (const auto& [player, connection] : connections_)
            exchange_with(*connection.client, calls, trip == 0 ? milliseconds : 0);
        mark_as_sent();
        bool has_heard = false;
        for (const auto& [player, connection] : connections_) {
            for (const RemoteCall& call : std::exchange(connection.client->world.state.outbox, {})) {
                receive(*connection.client, call);
                has_heard = true;
            }
        }
        if (!has_heard) return;
        world.advance(0);
    }
}

}  // namespace stockade::dayz
