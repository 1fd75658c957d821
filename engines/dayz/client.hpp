// A player's own machine. It runs the client's build of the scripts, on copies of the server's entities.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engines/dayz/actor.hpp"
#include "engines/dayz/transfer.hpp"

namespace stockade::dayz {

class Client {
public:
    /// Starts the game, once `bind` has added its natives.
    Client(StandIn& server, const std::function<void(StandIn&)>& bind);

    /// Starts afresh, as that player of the server's.
    void join(Entity& player);
    Actor& actor() { return *actor_; }

    /// Made when first wanted, with its parent and all inside that; null for one that is gone or has no network id.
    Entity* copy_of(Entity& original);
    /// Brings each copy up to date. Variables come only where the original is dirty.
    void follow();
    /// Hands a remote call of the server's to the scripts.
    void receive(const RemoteCall& call);

    StandIn world;
    const Transfer from_server;
    const Transfer to_server;
    std::vector<Failure> start_up_failures;  ///< in which a mod has a part

private:
    void follow_place(Entity& original, Entity& copy);
    void follow_state(const Entity& original, Entity& copy);
    void follow_phases(const Entity& original, Entity& copy);
    void follow_variables(const Entity& original, Entity& copy);

    StandIn& server_;
    std::map<std::uint32_t, Entity*> copies_;  ///< by network id
    std::optional<Actor> actor_;
};

}  // namespace stockade::dayz
