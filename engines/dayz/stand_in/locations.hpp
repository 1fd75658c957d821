// The scripts' InventoryLocation: a place for an item, on the ground or in a parent.
#pragma once

#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

struct Location {
    bool is_valid = false;
    Entity* item = nullptr;
    Entity* parent = nullptr;  ///< null for the ground
    SlotId slot = SlotId::none;
    enforce::Vector position{};  ///< on the ground

    static Location of(Entity& entity) { return {true, &entity, entity.parent, entity.slot, entity.position}; }
    /// Whether it has room for an item of that class.
    bool is_free_for(const EntityClass& type) const;
};

Location location_in(StandIn& world, const Value& object);
/// False if `object` is null.
Value store_location(StandIn& world, const Value& object, const Location& location);

inline SlotId slot_in(const Value& value) { return static_cast<SlotId>(value.integer()); }
SlotId free_slot_for(const Entity& owner, const EntityClass& item);

void bind_locations(StandIn& world);

}  // namespace stockade::dayz
