// Locations, slots, attachments and hands.
#include <algorithm>

#include "base/text.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/locations.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"
#include "formats/config/values.hpp"

namespace stockade::dayz {
namespace {

void bind_slots(StandIn& world) {
    Machine& machine = world.machine;
    GameConfig& config = world.config;
    machine.bind("InventorySlots.GetSlotIdFromString",
                 [&](Call& call) { return slot_value(config.slot_named(call[0].string())); });
    machine.bind("InventorySlots.GetSlotName", [&](Call& call) { return Value::of(config.name_of(slot_in(call[0]))); });
    machine.bind("InventorySlots.IsSlotIdValid",
                 [&](Call& call) { return Value::of(config.entry_of(slot_in(call[0])) != nullptr); });
    machine.bind("InventorySlots.GetStackMaxForSlotId",
                 [&](Call& call) { return Value::of(config.stack_max_of(slot_in(call[0]))); });
    machine.bind("InventorySlots.GetSelectionForSlotId", [&](Call& call) {
        const config::Entry* const slot = config.entry_of(slot_in(call[0]));
        if (slot != nullptr) call[1] = call.machine.string(config::text_of(*slot, "selection"));
        return Value::of(slot != nullptr);
    });
    machine.bind("InventorySlots.GetShowForSlotId", [&](Call& call) {
        const config::Entry* const slot = config.entry_of(slot_in(call[0]));
        const std::string shown = slot == nullptr ? "0" : config::text_of(*slot, "show");
        return Value::of(shown != "0" && !equals_ignoring_case(shown, "false"));
    });
    const auto nth = [](const std::vector<SlotId>& slots, const Value& index) {
        return slot_value(index.first < slots.size() ? slots[index.first] : SlotId::none);
    };
    bind_entity(world, "GameInventory.GetAttachmentSlotsCount",
                [](Entity& entity, Call&) { return enforce::count_value(entity.type->slots.size()); });
    bind_entity(world, "GameInventory.GetSlotIdCount",
                [](Entity& entity, Call&) { return enforce::count_value(entity.type->fits.size()); });
    bind_entity(world, "GameInventory.GetAttachmentSlotId",
                [=](Entity& entity, Call& call) { return nth(entity.type->slots, call[0]); });
    bind_entity(world, "GameInventory.GetSlotId",
                [=](Entity& entity, Call& call) { return nth(entity.type->fits, call[0]); });
    bind_entity(world, "GameInventory.HasInventorySlot",
                [](Entity& entity, Call& call) { return Value::of(entity.type->goes_into(slot_in(call[0]))); });
    bind_entity(world, "GameInventory.GetSlotLock",
                [](Entity& entity, Call& call) { return Value::of(entity.is_locked(slot_in(call[0]))); });
    bind_entity(world, "GameInventory.SetSlotLock", [&](Entity& entity, Call& call) {
        const bool is_filled = entity.attachment_in(slot_in(call[0])) != nullptr;
        if (is_filled) world.lock_slot(entity, slot_in(call[0]), call[1].integer() != 0);
        return Value::of(is_filled);
    });
}

void bind_contents(StandIn& world) {
    for (const char* name : {"EntityAI.GetInventory", "Man.GetHumanInventory"}) {
        bind_entity(world, name, [](Entity& entity, Call&) { return entity.inventory; });
    }
    for (const char* name : {"HumanInventory.GetEntityInHands", "Man.GetEntityInHands"}) {
        bind_entity(world, name,
                    [](Entity& entity, Call&) { return StandIn::value_of(entity.attachment_in(SlotId::hands)); });
    }
    bind_entity(world, "GameInventory.GetInventoryOwner", [](Entity& entity, Call&) { return entity.object; });
    bind_entity(world, "GameInventory.AttachmentCount",
                [](Entity& entity, Call&) { return enforce::count_value(entity.attachments.size()); });
    bind_entity(world, "GameInventory.GetAttachmentFromIndex", [](Entity& entity, Call& call) {
        return StandIn::value_of(call[0].first < entity.attachments.size() ? entity.attachments[call[0].first]
                                                                           : nullptr);
    });
    bind_entity(world, "GameInventory.FindAttachment",
                [](Entity& entity, Call& call) { return StandIn::value_of(entity.attachment_in(slot_in(call[0]))); });
    bind_entity(world, "GameInventory.FindAttachmentByName", [&](Entity& entity, Call& call) {
        return StandIn::value_of(entity.attachment_in(world.config.slot_named(call[0].string())));
    });
    bind_entity(world, "GameInventory.HasAttachment", [&](Entity& entity, Call& call) {
        return Value::of(std::ranges::count(entity.attachments, world.entity_of(call[0])) > 0);
    });
}

void move_to(StandIn& world, Entity& item, const Location& to) {
    world.move(item, to.parent, to.slot);
    if (to.parent == nullptr && to.position != enforce::Vector{}) item.position = to.position;
}

void bind_moves(StandIn& world) {
    const auto create_at = [&](const Location& at, Name type) {
        const bool is_free =
            (at.parent == nullptr || at.slot != SlotId::none) && at.is_free_for(world.config.entity_class(type));
        return StandIn::value_of(is_free ? world.spawn(type, at.parent, at.slot, at.position) : nullptr);
    };
    const auto creator = [&](const char* name, auto slot_of) {
        bind_entity(world, name, [=](Entity& entity, Call& call) {
            return create_at({true, nullptr, &entity, slot_of(entity, call)}, call[0].string());
        });
    };
    creator("GameInventory.CreateAttachment", [&](Entity& entity, Call& call) {
        return free_slot_for(entity, world.config.entity_class(call[0].string()));
    });
    creator("GameInventory.CreateAttachmentEx", [](Entity&, Call& call) { return slot_in(call[1]); });
    creator("HumanInventory.CreateInHands", [](Entity&, Call&) { return SlotId::hands; });
    for (const char* name : {"GameInventory.CreateEntityInCargo", "GameInventory.CreateEntityInCargoEx"})
        creator(name, [](Entity&, Call&) { return SlotId::cargo; });
    for (const char* name : {"GameInventory.LocationCreateEntity", "GameInventory.LocationCreateLocalEntity"})
        world.machine.bind(
            name, [&world, create_at](Call& call) { return create_at(location_in(world, call[0]), call[1].string()); });

    world.machine.bind("GameInventory.LocationRemoveEntity", [&](Call& call) {
        Entity* const item = location_in(world, call[0]).item;
        if (item != nullptr) world.move(*item, nullptr, SlotId::none);
        return Value::of(item != nullptr);
    });
    const auto mover = [&](const char* name, std::size_t from, std::size_t to) {
        world.machine.bind(name, [&world, from, to](Call& call) {
            Entity* const item = location_in(world, call[from]).item;
            const Location destination = location_in(world, call[to]);
            const bool moves = item != nullptr && destination.is_free_for(*item->type);
            if (moves) move_to(world, *item, destination);
            return Value::of(moves);
        });
    };
    mover("GameInventory.LocationSyncMoveEntity", 0, 1);
    mover("GameInventory.LocationMoveEntity", 0, 1);
    mover("GameInventory.LocationAddEntity", 0, 0);
    // A player's moves wait for an animation, or for the other side to agree. Here they are made at once.
    mover("DayZPlayerInventory.TakeToDst", 1, 2);
}

}  // namespace

void bind_inventory(StandIn& world) {
    bind_locations(world);
    bind_slots(world);
    bind_contents(world);
    bind_moves(world);
}

}  // namespace stockade::dayz
