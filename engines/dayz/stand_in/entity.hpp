// What the engine knows of a thing in the world, beside its script's members.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/dayz/stand_in/game_config.hpp"

namespace stockade::dayz {

/// A variable that clients get.
struct SyncedVariable {
    Name path{};  ///< a member's name, or several with dots between
    /// Only what lies between these can be sent, unless they are equal.
    float least = 0;
    float most = 0;
    Frame registered_by;
    bool is_a_signal = false;  ///< the engine clears it once it is sent
    Value sent;                ///< of the kind `any` until it is first sent

    bool is_in_range(const Value& value) const {
        return least >= most || (value.real() >= least && value.real() <= most);
    }
};

struct Entity {
    Value object;
    Value inventory = Value::of(Handle::null);
    Value cargo_object = Value::of(Handle::null);  ///< once a script asks for it
    Value identity = Value::of(Handle::null);      ///< of a player
    const EntityClass* type = nullptr;
    std::uint32_t network_id = 0;     ///< the same on every machine; 0 for one that only a client has
    std::uint32_t persistent_id = 0;  ///< the same after a restart
    std::optional<std::size_t> player_index;

    Entity* parent = nullptr;
    SlotId slot = SlotId::none;  ///< in its parent
    std::vector<Entity*> attachments;
    std::vector<Entity*> cargo;
    std::vector<SlotId> locked_slots;
    std::vector<std::int32_t> inventory_locks;

    std::vector<Health> health;  ///< of each zone
    enforce::Vector position{};
    std::vector<std::optional<float>> animation_phases;  ///< by `Animation::index`
    std::vector<std::pair<Name, float>> phases_set;  ///< those that a server's scripts have changed, which clients get
    std::vector<SyncedVariable> synced;
    float lifetime = 0;  ///< in seconds; it never runs down
    float lifetime_max = 0;
    Name brought_as{};  ///< what the structure's config calls it, which may be no class that fits the slot

    bool allows_damage = true;
    bool is_dirty = true;
    bool has_new_phases = false;
    bool is_pending_deletion = false;  ///< it is deleted at the end of the frame
    bool is_gone = false;
    bool is_a_tool = false;   ///< or anything else that a player brought and still has
    bool has_joined = false;  ///< a player whom the mission has been told of

    Entity* attachment_in(SlotId wanted) const;
    /// Its attachments and its cargo, as a copy that stays valid while scripts move them.
    std::vector<Entity*> children() const;
    Entity& root();
    bool is_locked(SlotId wanted) const;
    bool has_room_for(const EntityClass& item) const;
    std::int32_t health_level(std::size_t zone) const;
};

}  // namespace stockade::dayz
