// Cargo, whole inventories, and whether an item may come or go.
#include <algorithm>

#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/locations.hpp"

namespace stockade::dayz {
namespace {

/// The entity and all inside it, parents first. The depth of a hierarchy is bounded.
void list_inventory(Entity& entity, std::vector<Entity*>& all) {
    all.push_back(&entity);
    for (Entity* each : entity.children()) list_inventory(*each, all);
}

std::vector<Entity*> inventory_of(StandIn& world, Entity& entity) {
    std::vector<Entity*> all;
    list_inventory(entity, all);
    world.machine.charge_steps(all.size());
    return all;
}

Value cargo_object_of(StandIn& world, Entity& entity) {
    if (entity.type->cargo_cells > 0 && entity.cargo_object.handle() == Handle::null) {
        Object& made = world.machine.allocate(*world.game_names["CargoBase"]);
        made.peer = world.machine.heap.objects()[entity.object.first].peer;
        entity.cargo_object = world.machine.value_of(made);
    }
    return entity.cargo_object;
}

/// `item` is null for one that is yet to be made, whose script cannot be asked.
Location free_location(StandIn& world, Entity& owner, const EntityClass& type, Entity* item, std::int32_t kinds) {
    // Those that follow HANDS each stand for several kinds.
    const auto is_wanted = [&](GameMember kind) {
        return kinds == world.constant(kind).integer() || kinds > world.constant("HANDS").integer();
    };
    const std::array slots = {is_wanted("ATTACHMENT") ? free_slot_for(owner, type) : SlotId::none,
                              is_wanted("CARGO") ? SlotId::cargo : SlotId::none,
                              is_wanted("HANDS") && owner.player_index ? SlotId::hands : SlotId::none};
    for (const SlotId slot : slots) {
        const Location location{true, item, &owner, slot};
        if (slot != SlotId::none &&
            (item == nullptr ? location.is_free_for(type) : world.may_enter(*item, owner, slot)))
            return location;
    }
    return {};
}

void bind_cargo_objects(StandIn& world) {
    for (const char* name : {"GameInventory.GetCargo", "GameInventory.GetCargoFromIndex"}) {
        bind_entity(world, name, [&](Entity& entity, Call& call) {
            return call[0].integer() == 0 ? cargo_object_of(world, entity) : Value::of(Handle::null);
        });
    }
    bind_entity(world, "CargoBase.GetCargoOwner", [](Entity& entity, Call&) { return entity.object; });
    // Published mods empty a cargo by deleting its first item until the count is 0.
    const auto staying = [](const Entity& owner) {
        return owner.cargo | std::views::filter([](const Entity* each) { return !each->is_pending_deletion; });
    };
    bind_entity(world, "CargoBase.GetItemCount",
                [=](Entity& entity, Call&) { return enforce::count_value(std::ranges::distance(staying(entity))); });
    bind_entity(world, "CargoBase.GetItem", [=](Entity& entity, Call& call) {
        auto rest = staying(entity) | std::views::drop(call[0].first);
        return StandIn::value_of(rest.empty() ? nullptr : rest.front());
    });
    bind_entity(world, "GameInventory.HasEntityInCargo", [&](Entity& entity, Call& call) {
        return Value::of(std::ranges::count(entity.cargo, world.entity_of(call[0])) > 0);
    });
    bind_entity(world, "GameInventory.CountInventory",
                [&](Entity& entity, Call&) { return enforce::count_value(inventory_of(world, entity).size()); });
    bind_entity(world, "GameInventory.HasEntityInInventory", [&](Entity& entity, Call& call) {
        return Value::of(std::ranges::count(inventory_of(world, entity), world.entity_of(call[0])) > 0);
    });
    world.machine.bind(
        "GameInventory.EnumerateInventory",
        [&](Call& call) {
            Entity* const entity = world.entity_of(call.self());
            if (entity == nullptr) return call.machine.guess(call.function);
            for (const Entity* each : inventory_of(world, *entity)) append_to(call.machine, call[1], each->object);
            return Value::of(true);
        },
        enforce::Effect::containers);
}

void bind_permissions(StandIn& world) {
    const auto entering = [&](const char* name, auto slot_of) {
        bind_entity(world, name, [&world, slot_of](Entity& owner, Call& call) {
            Entity* const item = world.entity_of(call[0]);
            return Value::of(item != nullptr && world.may_enter(*item, owner, slot_of(owner, *item, call)));
        });
    };
    entering("GameInventory.CanAddAttachment",
             [](Entity& owner, Entity& item, Call&) { return free_slot_for(owner, *item.type); });
    entering("GameInventory.CanAddAttachmentEx", [](Entity&, Entity&, Call& call) { return slot_in(call[1]); });
    entering("GameInventory.CanAddEntityInCargo", [](Entity&, Entity&, Call&) { return SlotId::cargo; });
    entering("HumanInventory.CanAddEntityInHands", [](Entity&, Entity&, Call&) { return SlotId::hands; });
    for (const char* name : {"GameInventory.CanRemoveAttachment", "GameInventory.CanRemoveAttachmentEx",
                             "GameInventory.CanRemoveEntityInCargo"}) {
        bind_entity(world, name, [&](Entity& owner, Call& call) {
            Entity* const item = world.entity_of(call[0]);
            return Value::of(item != nullptr && item->parent == &owner && world.may_leave(*item));
        });
    }
    const auto can_add = [&](const Value& place) {
        const Location to = location_in(world, place);
        return Value::of(to.is_valid && (to.parent == nullptr ||
                                         (to.item != nullptr && world.may_enter(*to.item, *to.parent, to.slot))));
    };
    bind_pure(world.machine, "GameInventory.LocationCanAddEntity", [=](Call& call) { return can_add(call[0]); });
    bind_pure(world.machine, "GameInventory.LocationCanMoveEntity", [=](Call& call) { return can_add(call[1]); });
    bind_entity(world, "GameInventory.FindFreeLocationFor", [&](Entity& owner, Call& call) {
        Entity* const item = world.entity_of(call[0]);
        const Location found =
            item == nullptr ? Location() : free_location(world, owner, *item->type, item, call[1].integer());
        return Value::of(found.is_valid && store_location(world, call[2], found).integer() != 0);
    });
    bind_entity(world, "GameInventory.FindFirstFreeLocationForNewEntity", [&](Entity& owner, Call& call) {
        const Location found =
            free_location(world, owner, world.config.entity_class(call[0].string()), nullptr, call[1].integer());
        return Value::of(found.is_valid && store_location(world, call[2], found).integer() != 0);
    });
}

void bind_inventory_locks(StandIn& world) {
    bind_entity(world, "GameInventory.LockInventory", [](Entity& entity, Call& call) {
        if (std::ranges::count(entity.inventory_locks, call[0].integer()) == 0)
            entity.inventory_locks.push_back(call[0].integer());
        return Value();
    });
    bind_entity(world, "GameInventory.UnlockInventory", [](Entity& entity, Call& call) {
        std::erase(entity.inventory_locks, call[0].integer());
        return Value();
    });
    bind_entity(world, "GameInventory.IsInventoryLocked",
                [](Entity& entity, Call&) { return Value::of(!entity.inventory_locks.empty()); });
    bind_entity(world, "GameInventory.IsInventoryUnlocked",
                [](Entity& entity, Call&) { return Value::of(entity.inventory_locks.empty()); });
    bind_entity(world, "GameInventory.IsInventoryLockedForLockType", [](Entity& entity, Call& call) {
        return Value::of(std::ranges::count(entity.inventory_locks, call[0].integer()) > 0);
    });
}

}  // namespace

bool StandIn::may_enter(Entity& item, Entity& parent, SlotId slot) {
    for (const Entity* above = &parent; above != nullptr; above = above->parent) {
        if (above == &item) return false;
    }
    if (slot == SlotId::none || !Location{true, &item, &parent, slot}.is_free_for(*item.type)) return false;
    if (slot == SlotId::hands)
        return asks(item.object, "CanPutIntoHands", {parent.object}) &&
               asks(parent.object, "CanReceiveItemIntoHands", {item.object});
    if (slot == SlotId::cargo) {
        return parent.inventory_locks.empty() && asks(item.object, "CanPutInCargo", {parent.object}) &&
               asks(parent.object, "CanReceiveItemIntoCargo", {item.object});
    }
    return std::ranges::count(parent.type->slots, slot) > 0 && item.type->goes_into(slot) &&
           asks(parent.object, "CanReceiveAttachment", {item.object, slot_value(slot)}) &&
           asks(item.object, "CanPutAsAttachment", {parent.object});
}

bool StandIn::may_leave(Entity& item) {
    if (item.parent == nullptr) return true;
    const Value parent = item.parent->object;
    if (item.slot == SlotId::hands) return asks(item.object, "CanRemoveFromHands", {parent});
    if (item.slot == SlotId::cargo) {
        return item.parent->inventory_locks.empty() && asks(parent, "CanReleaseCargo", {item.object}) &&
               asks(item.object, "CanRemoveFromCargo", {parent});
    }
    return !item.parent->is_locked(item.slot) && asks(parent, "CanReleaseAttachment", {item.object}) &&
           asks(item.object, "CanDetachAttachment", {parent});
}

void bind_cargo(StandIn& world) {
    bind_cargo_objects(world);
    bind_permissions(world);
    bind_inventory_locks(world);
}

}  // namespace stockade::dayz
