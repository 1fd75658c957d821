// Attachments, hands and the ground. There is no cargo.
#include <algorithm>

#include "base/text.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"
#include "formats/config/values.hpp"

namespace stockade::dayz {
namespace {

/// What an InventoryLocation keeps in its items.
enum LocationMember : std::size_t { location_kind, location_parent, location_item, location_slot, location_members };
/// The values are those of the scripts' own InventoryLocationType.
enum LocationKind : std::int32_t { nowhere = 0, on_ground = 1, attached = 2, in_hands = 4 };

SlotId slot_in(const Value& value) { return static_cast<SlotId>(value.integer()); }

Value set_location(Machine& machine, const Value& location, LocationKind kind, Value parent, Value item, SlotId slot) {
    Object* const object = machine.heap.find(location);
    if (object == nullptr) return Value::of(false);
    machine.heap.resize(*object, location_members, {});
    std::ranges::copy(std::array{Value::of(kind), parent, item, slot_value(slot)}, object->items.begin());
    return Value::of(true);
}

Value locate(Machine& machine, const Value& location, const Entity* item, const Entity* parent, SlotId slot) {
    const LocationKind kind = parent == nullptr ? on_ground : slot == SlotId::hands ? in_hands : attached;
    return set_location(machine, location, kind, StandIn::value_of(parent), StandIn::value_of(item),
                        kind == attached ? slot : SlotId::none);
}

Value member_of(Machine& machine, const Value& location, LocationMember member) {
    const Object* const object = machine.heap.find(location);
    if (object != nullptr && object->items.size() == location_members) return object->items[member];
    return member == location_slot ? slot_value(SlotId::none) : Value::of(0);
}

struct Destination {
    Entity* parent = nullptr;
    SlotId slot = SlotId::none;
    bool is_free = false;
};

Destination destination_in(StandIn& world, const Value& location) {
    const std::int32_t kind = member_of(world.machine, location, location_kind).integer();
    Entity* const parent = world.entity_of(member_of(world.machine, location, location_parent));
    const SlotId slot = kind == in_hands ? SlotId::hands : slot_in(member_of(world.machine, location, location_slot));
    return {parent, slot, kind == on_ground || (parent != nullptr && parent->attachment_in(slot) == nullptr)};
}

SlotId free_slot_for(const Entity& owner, const EntityClass& item) {
    const auto found = std::ranges::find_if(owner.type->slots, [&](SlotId slot) {
        return std::ranges::count(item.fits, slot) > 0 && owner.attachment_in(slot) == nullptr;
    });
    return found == owner.type->slots.end() ? SlotId::none : *found;
}

void bind_locations(StandIn& world) {
    Machine& machine = world.machine;
    const auto getter = [&](const char* name, LocationMember member) {
        machine.bind(std::string("InventoryLocation.") + name,
                     [=](Call& call) { return member_of(call.machine, call.self(), member); });
    };
    getter("IsValid", location_kind);
    getter("GetType", location_kind);
    getter("GetParent", location_parent);
    getter("GetItem", location_item);
    getter("GetSlot", location_slot);
    const Value null = Value::of(Handle::null);
    for (const char* name : {"InventoryLocation.SetGround", "InventoryLocation.SetGroundEx"}) {
        machine.bind(name, [=](Call& call) {
            return set_location(call.machine, call.self(), on_ground, null, call[0], SlotId::none);
        });
    }
    machine.bind("InventoryLocation.SetAttachment", [](Call& call) {
        return set_location(call.machine, call.self(), attached, call[0], call[1], slot_in(call[2]));
    });
    machine.bind("InventoryLocation.SetHands", [](Call& call) {
        return set_location(call.machine, call.self(), in_hands, call[0], call[1], SlotId::none);
    });
    machine.bind("InventoryLocation.Reset", [=](Call& call) {
        return set_location(call.machine, call.self(), nowhere, null, null, SlotId::none);
    });
    machine.bind("InventoryLocation.GetPos", [](Call&) { return Value{Kind::vector}; });
    const auto copy = [](Call& call) {
        const auto from = [&](LocationMember member) { return member_of(call.machine, call[0], member); };
        set_location(call.machine, call.self(), static_cast<LocationKind>(from(location_kind).integer()),
                     from(location_parent), from(location_item), slot_in(from(location_slot)));
        return call.self();
    };
    for (const char* name : {"InventoryLocation.Copy", "InventoryLocation.CopyLocationFrom"}) machine.bind(name, copy);
    bind_entity(world, "GameInventory.GetCurrentInventoryLocation", [](Entity& entity, Call& call) {
        return locate(call.machine, call[0], &entity, entity.parent, entity.slot);
    });
}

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
    bind_entity(world, "GameInventory.HasInventorySlot", [](Entity& entity, Call& call) {
        return Value::of(std::ranges::count(entity.type->fits, slot_in(call[0])) > 0);
    });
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
    bind_entity(world, "GameInventory.GetCargo", [&](Entity& entity, Call& call) {
        const Name size = call.machine.join(entity.type->path, world.name("itemsCargoSize"));
        const std::vector<Name>& sides = world.config.at(size).texts;
        const bool has_cargo = !sides.empty() && number_in(world.program.names[sides.front()]) > 0;
        return has_cargo ? call.machine.guess(call.function) : Value::of(Handle::null);
    });
}

void bind_moves(StandIn& world) {
    const auto create_in = [&](Entity& owner, Name type, SlotId slot) {
        const bool is_free = slot != SlotId::none && owner.attachment_in(slot) == nullptr;
        return StandIn::value_of(is_free ? world.spawn(type, &owner, slot) : nullptr);
    };
    bind_entity(world, "GameInventory.CreateAttachment", [&world, create_in](Entity& entity, Call& call) {
        return create_in(entity, call[0].string(), free_slot_for(entity, world.config.entity_class(call[0].string())));
    });
    bind_entity(world, "GameInventory.CreateAttachmentEx",
                [=](Entity& entity, Call& call) { return create_in(entity, call[0].string(), slot_in(call[1])); });
    bind_entity(world, "HumanInventory.CreateInHands",
                [=](Entity& entity, Call& call) { return create_in(entity, call[0].string(), SlotId::hands); });
    for (const char* name : {"GameInventory.LocationCreateEntity", "GameInventory.LocationCreateLocalEntity"}) {
        world.machine.bind(name, [&](Call& call) {
            const Destination to = destination_in(world, call[0]);
            return to.is_free ? StandIn::value_of(world.spawn(call[1].string(), to.parent, to.slot))
                              : call.machine.guess(call.function);
        });
    }
    world.machine.bind("GameInventory.LocationRemoveEntity", [&](Call& call) {
        Entity* const item = world.entity_of(member_of(call.machine, call[0], location_item));
        if (item != nullptr) world.move(*item, nullptr, SlotId::none);
        return Value::of(item != nullptr);
    });
    for (const char* name : {"GameInventory.LocationSyncMoveEntity", "GameInventory.LocationMoveEntity"}) {
        world.machine.bind(name, [&](Call& call) {
            Entity* const item = world.entity_of(member_of(call.machine, call[0], location_item));
            const Destination to = destination_in(world, call[1]);
            if (item != nullptr && to.is_free) world.move(*item, to.parent, to.slot);
            return Value::of(item != nullptr && to.is_free);
        });
    }
}

}  // namespace

Value StandIn::location(Entity* item, Entity* parent, SlotId slot) {
    const Value made = create("InventoryLocation");
    locate(machine, made, item, parent, slot);
    return made;
}

void bind_inventory(StandIn& world) {
    bind_locations(world);
    bind_slots(world);
    bind_contents(world);
    bind_moves(world);
}

}  // namespace stockade::dayz
