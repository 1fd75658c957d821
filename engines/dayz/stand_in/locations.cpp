#include "engines/dayz/stand_in/locations.hpp"

#include <algorithm>
#include <array>

#include "enforce/vm/library.hpp"

namespace stockade::dayz {
namespace {

/// What an InventoryLocation keeps in its items.
enum LocationMember : std::size_t {
    location_kind,
    location_parent,
    location_item,
    location_slot,
    location_position,
    location_members
};
/// The values are those of the scripts' own InventoryLocationType.
enum LocationKind : std::int32_t { nowhere, on_ground, attached, in_cargo, in_hands };

LocationKind kind_of(const Location& location) {
    if (!location.is_valid) return nowhere;
    if (location.parent == nullptr) return on_ground;
    return location.slot == SlotId::hands ? in_hands : location.slot == SlotId::cargo ? in_cargo : attached;
}

/// The last of a matrix's four vectors.
enforce::Vector position_in(Machine& machine, const Value& matrix) {
    const std::span<const Value> vectors = items_in(machine, matrix);
    return vectors.size() < 4 ? enforce::Vector{} : vectors[3].vector();
}

void bind_setters(StandIn& world) {
    const auto setter = [&](const char* name, auto make) {
        bind_mutator(world.machine, std::string("InventoryLocation.") + name, [&world, make](Call& call) {
            const auto entity = [&](std::size_t at) { return world.entity_of(call[at]); };
            store_location(world, call.self(), make(call, entity));
            return call.self();
        });
    };
    setter("SetGround", [](Call& call, auto entity) {
        return Location{true, entity(0), nullptr, SlotId::none, position_in(call.machine, call[1])};
    });
    setter("SetGroundEx",
           [](Call& call, auto entity) { return Location{true, entity(0), nullptr, SlotId::none, call[1].vector()}; });
    setter("SetAttachment",
           [](Call& call, auto entity) { return Location{true, entity(1), entity(0), slot_in(call[2])}; });
    setter("SetHands", [](Call&, auto entity) { return Location{true, entity(1), entity(0), SlotId::hands}; });
    for (const char* name : {"SetCargo", "SetCargoAuto", "SetProxyCargo"})
        setter(name, [](Call&, auto entity) { return Location{true, entity(1), entity(0), SlotId::cargo}; });
    setter("Reset", [](Call&, auto) { return Location(); });
    setter("Copy", [&](Call& call, auto) { return location_in(world, call[0]); });
    const auto edited = [&](Call& call, auto member, auto value) {
        Location location = location_in(world, call.self());
        location.*member = value;
        return location;
    };
    setter("SetItem", [=](Call& call, auto entity) { return edited(call, &Location::item, entity(0)); });
    setter("SetParent", [=](Call& call, auto entity) { return edited(call, &Location::parent, entity(0)); });
    setter("SetSlot", [=](Call& call, auto) { return edited(call, &Location::slot, slot_in(call[0])); });
    setter("CopyLocationFrom", [&](Call& call, auto) {
        Location location = location_in(world, call[0]);
        location.item = location_in(world, call.self()).item;
        return location;
    });
}

}  // namespace

bool Location::is_free_for(const EntityClass& type) const {
    if (parent == nullptr) return is_valid;
    return slot == SlotId::cargo ? parent->has_room_for(type) : parent->attachment_in(slot) == nullptr;
}

Location location_in(StandIn& world, const Value& object) {
    const std::span<const Value> members = items_in(world.machine, object);
    if (members.size() != location_members) return {};
    return {members[location_kind].integer() != nowhere, world.entity_of(members[location_item]),
            world.entity_of(members[location_parent]), slot_in(members[location_slot]),
            members[location_position].vector()};
}

Value store_location(StandIn& world, const Value& object, const Location& location) {
    Object* const found = world.machine.heap.find(object);
    if (found == nullptr) return Value::of(false);
    world.machine.heap.resize(*found, location_members, {});
    std::ranges::copy(
        std::array{Value::of(kind_of(location)), StandIn::value_of(location.parent), StandIn::value_of(location.item),
                   slot_value(location.slot), Value::of(location.position)},
        found->items.begin());
    return Value::of(true);
}

SlotId free_slot_for(const Entity& owner, const EntityClass& item) {
    const auto found = std::ranges::find_if(
        owner.type->slots, [&](SlotId slot) { return item.goes_into(slot) && owner.attachment_in(slot) == nullptr; });
    return found == owner.type->slots.end() ? SlotId::none : *found;
}

Value StandIn::location(Entity* item, Entity* parent, SlotId slot) {
    const Value made = create("InventoryLocation");
    store_location(*this, made, {true, item, parent, slot, item->root().position});
    return made;
}

void bind_locations(StandIn& world) {
    const auto getter = [&](const char* name, auto answer) {
        bind_pure(world.machine, std::string("InventoryLocation.") + name,
                  [&world, answer](Call& call) { return answer(location_in(world, call.self())); });
    };
    getter("IsValid", [](const Location& at) { return Value::of(at.is_valid); });
    getter("GetType", [](const Location& at) { return Value::of(kind_of(at)); });
    getter("GetParent", [](const Location& at) { return StandIn::value_of(at.parent); });
    getter("GetItem", [](const Location& at) { return StandIn::value_of(at.item); });
    getter("GetSlot", [](const Location& at) { return slot_value(kind_of(at) == attached ? at.slot : SlotId::none); });
    getter("GetPos", [](const Location& at) { return Value::of(at.position); });
    for (const char* name : {"GetIdx", "GetRow", "GetCol", "GetFlip"})
        getter(name, [](const Location&) { return Value::of(0); });
    bind_setters(world);
    bind_entity(world, "GameInventory.GetCurrentInventoryLocation",
                [&](Entity& entity, Call& call) { return store_location(world, call[0], Location::of(entity)); });
}

}  // namespace stockade::dayz
