// An entity's life, and the callbacks that scripts get along it.
#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr std::size_t hierarchy_depth_max = 16;
/// The 45 days that the game's own economy gives a base.
constexpr float usual_lifetime = 3'888'000;

std::size_t depth_under(const Entity* entity, const Entity& ancestor) {
    std::size_t depth = 0;
    for (; entity != nullptr; entity = entity->parent) depth += entity == &ancestor ? hierarchy_depth_max : 1;
    return depth;
}

}  // namespace

Entity* Entity::attachment_in(SlotId wanted) const {
    const auto found = std::ranges::find(attachments, wanted, &Entity::slot);
    return found == attachments.end() ? nullptr : *found;
}

std::vector<Entity*> Entity::children() const {
    std::vector<Entity*> all = attachments;
    all.insert(all.end(), cargo.begin(), cargo.end());
    return all;
}

Entity& Entity::root() {
    Entity* top = this;
    while (top->parent != nullptr) top = top->parent;
    return *top;
}

// Only the area counts, and not how items would pack. A player's clothes have room for anything.
bool Entity::has_room_for(const EntityClass& item) const {
    std::int64_t taken = std::max(item.cells, 1);
    for (const Entity* each : cargo) taken += std::max(each->type->cells, 1);
    return player_index || taken <= type->cargo_cells;
}

bool Entity::is_locked(SlotId wanted) const { return std::ranges::count(locked_slots, wanted) > 0; }

std::int32_t Entity::health_level(std::size_t zone) const {
    STOCKADE_ASSERT(zone < health.size() && health.size() == type->zones.size());
    const DamageZone& limits = type->zones[zone];
    if (limits.health <= 0) return 0;
    std::int32_t level = 0;
    // Unpacked configs write 0.7 as 0.69999999.
    const auto top_of = [&](float share) {
        return limits.health * std::clamp<Health>(health_from(share), 0, 1000) / 1000;
    };
    while (level < level_ruined && health[zone] <= top_of(limits.levels[level + 1])) ++level;
    return level;
}

Entity* StandIn::entity_of(const Value& object) {
    const Object* const found = machine.heap.find(object);
    if (found == nullptr || found->peer == 0 || found->peer > entities.size()) return nullptr;
    Entity& entity = entities[found->peer - 1];
    const std::array faces = {entity.object.first, entity.inventory.first, entity.cargo_object.first,
                              entity.identity.first};
    return std::ranges::count(faces, object.first) > 0 ? &entity : nullptr;
}

Entity* StandIn::networked_entity(std::uint32_t network_id) {
    STOCKADE_ASSERT(!is_a_client());
    return network_id == 0 ? nullptr : &entities.at(network_id - 1);
}

Entity* StandIn::construct(Name type, std::optional<std::size_t> player_index) {
    const EntityClass& entity_class = config.entity_class(type);
    if (entity_class.script == nullptr) return nullptr;
    if (entities.size() == entities_max) throw OutOfMemory();
    machine.charge_steps(100);
    Entity& entity = entities.emplace_back(Entity{.type = &entity_class, .player_index = player_index});
    const auto peer = static_cast<std::uint32_t>(entities.size());
    entity.network_id = state.is_client ? 0 : peer;
    entity.persistent_id = ++state.persistent_ids;
    entity.lifetime = entity.lifetime_max = usual_lifetime;
    for (const DamageZone& zone : entity_class.zones) entity.health.push_back(zone.health);
    const auto add_face = [&](Value& face, Type& of_type) {
        Object& object = machine.allocate(of_type);
        object.peer = peer;
        face = machine.value_of(object);
    };
    add_face(entity.object, *entity_class.script);
    if (player_index) {
        state.players[*player_index] = &entity;
        if (state.is_client && state.player.handle() == Handle::null) state.player = entity.object;
        if (Type* const identity = game_names["PlayerIdentity"]) add_face(entity.identity, *identity);
    }
    Type* inventory = is_a(entity.object, "Man") ? game_names["HumanInventory"] : game_names["GameInventory"];
    if (player_index && game_names["DayZPlayerInventory"] != nullptr) inventory = game_names["DayZPlayerInventory"];
    if (inventory != nullptr && is_a(entity.object, "EntityAI")) add_face(entity.inventory, *inventory);

    for (const Value& face : {entity.inventory, entity.identity, entity.object}) {
        if (Object* const object = machine.heap.find(face)) machine.construct(*object);
    }
    send(entity.inventory, "Init");
    return &entity;
}

Entity* StandIn::spawn(Name type, Entity* parent, SlotId slot, enforce::Vector position) {
    Entity* const entity = construct(type);
    if (entity == nullptr) return nullptr;
    entity->position = position;
    place(*entity, parent, slot);
    send(entity->object, "EEInit");
    send(entity->object, "OnCreatePhysics");
    if (entity->parent != nullptr) announce_move(*entity, nullptr, SlotId::none);
    return entity;
}

void StandIn::place(Entity& item, Entity* parent, SlotId slot) {
    if (item.parent != nullptr) {
        const std::size_t removed =
            std::erase(item.slot == SlotId::cargo ? item.parent->cargo : item.parent->attachments, &item);
        item.position = item.root().position;
        STOCKADE_ASSERT(removed == 1);
    }
    if (depth_under(parent, item) >= hierarchy_depth_max) parent = nullptr;
    item.parent = parent;
    item.slot = parent == nullptr ? SlotId::none : slot;
    if (parent != nullptr) (slot == SlotId::cargo ? parent->cargo : parent->attachments).push_back(&item);
}

void StandIn::announce_move(Entity& item, Entity* from, SlotId from_slot) {
    STOCKADE_ASSERT(from != nullptr || from_slot == SlotId::none);
    Entity* const to = item.parent;
    const SlotId to_slot = item.slot;
    if (from == nullptr && to == nullptr) return;
    if (from != nullptr) announce_leaving(item, *from, from_slot);
    if (to_slot == SlotId::hands) {
        send(to->object, "EEItemIntoHands", {item.object});
    } else if (to_slot == SlotId::cargo) {
        send(to->object, "EECargoIn", {item.object});
    } else if (to != nullptr) {
        send(to->object, "EEItemAttached", {item.object, Value::of(config.name_of(to_slot))});
    }
    send(item.object, "EEItemLocationChanged", {location(&item, from, from_slot), location(&item, to, to_slot)});
}

void StandIn::announce_leaving(Entity& item, Entity& from, SlotId slot) {
    if (slot == SlotId::hands) {
        if (!item.is_a_tool) send(from.object, "EEItemOutOfHands", {item.object});
    } else if (slot == SlotId::cargo) {
        send(from.object, "EECargoOut", {item.object});
    } else {
        send(from.object, "EEItemDetached", {item.object, Value::of(config.name_of(slot))});
    }
}

void StandIn::move(Entity& item, Entity* parent, SlotId slot) {
    Entity* const from = item.parent;
    const SlotId from_slot = item.slot;
    if (from != nullptr) std::erase(from->locked_slots, from_slot);
    // Scripts were never told that a tool came into a player's hands.
    const bool was_unannounced = std::exchange(item.is_a_tool, false) && from_slot == SlotId::hands;
    place(item, parent, slot);
    announce_move(item, was_unannounced ? nullptr : from, was_unannounced ? SlotId::none : from_slot);
}

void StandIn::mark_for_deletion(Entity& entity) {
    if (!std::exchange(entity.is_pending_deletion, true)) state.pending_deletions.push_back(&entity);
}

void StandIn::remove(Entity& entity, std::size_t depth) {
    if (std::exchange(entity.is_gone, true)) return;
    entity.is_pending_deletion = true;
    send(entity.object, "EEDelete", {value_of(entity.parent)});
    for (Entity* each : entity.children()) {
        if (depth < hierarchy_depth_max) remove(*each, depth + 1);
    }
    Entity* const parent = entity.parent;
    const SlotId slot = entity.slot;
    place(entity, nullptr, SlotId::none);
    if (parent != nullptr && !parent->is_gone) {
        std::erase(parent->locked_slots, slot);
        announce_leaving(entity, *parent, slot);
    }
    for (const Value& each : {entity.object, entity.inventory, entity.cargo_object}) {
        if (Object* const object = machine.heap.find(each)) machine.destroy(*object);
    }
}

void StandIn::lock_slot(Entity& owner, SlotId slot, bool is_locked) {
    const bool was_locked = std::erase(owner.locked_slots, slot) > 0;
    if (is_locked) owner.locked_slots.push_back(slot);
    if (is_locked == was_locked) return;
    send(owner.object, "OnSetSlotLock", {slot_value(slot), Value::of(is_locked), Value::of(was_locked)});
}

std::size_t StandIn::zone_named(const Entity& entity, Name zone) {
    const Name wanted = machine.lower_case(zone);
    if (wanted == ""_w || program.names[wanted] == "globalhealth") return 0;
    const std::vector<DamageZone>& zones = entity.type->zones;
    return std::ranges::find(zones, wanted, &DamageZone::lower_case_name) - zones.begin();
}

Value* StandIn::synced_value(const Entity& entity, const SyncedVariable& variable) {
    Value owner = entity.object;
    std::string_view path = program.names[variable.path];
    for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.')) {
        const Value* const member = machine.field(owner, name(path.substr(0, dot)));
        if (member == nullptr) return nullptr;
        owner = *member;
        path.remove_prefix(dot + 1);
    }
    return machine.field(owner, owner.first == entity.object.first ? variable.path : name(path));
}

void StandIn::set_health(Entity& entity, std::size_t zone, Health health, Entity* source) {
    if (zone >= entity.health.size() || !entity.allows_damage) return;
    const DamageZone& limits = entity.type->zones[zone];
    const std::int32_t before = entity.health_level(zone);
    const bool is_killed = zone == 0 && entity.health[0] > 0 && health <= 0 && !state.is_client;
    entity.health[zone] = health > 0 ? std::min(health, limits.health) : 0;
    const std::int32_t after = entity.health_level(zone);
    if (after != before)
        send(entity.object, "EEHealthLevelChanged", {Value::of(before), Value::of(after), Value::of(limits.name)});
    if (is_killed) send(entity.object, "EEKilled", {value_of(source != nullptr ? source : &entity)});
}

void StandIn::hit(Entity& target, std::size_t zone, Health damage, Entity* source, Name ammo,
                  std::optional<std::int32_t> type) {
    STOCKADE_ASSERT(zone < target.health.size());
    if (!target.allows_damage) return;
    // These are the numbers of the scripts' DamageType.
    enum : std::int32_t { close_combat, firearm, explosion };
    if (!type) {
        const std::string path = "CfgAmmo " + std::string(program.names[ammo]);
        const std::string_view kind = program.names[config.at(name(path + " DamageApplied type")).text];
        const bool explodes = config.at(name(path + " explosive")).number != 0 || kind.ends_with("Grenade");
        type = explodes                                                      ? explosion
               : program.names[ammo].starts_with("Melee") || kind == "Melee" ? close_combat
                                                                             : firearm;
    }
    const Value zone_name = Value::of(target.type->zones[zone].name);
    Object& result = machine.allocate(*game_names["TotalDamageResult"]);
    for (const Value& each : {hit_points_of(damage), zone_name}) machine.heap.append(result, each);
    const std::initializer_list<Value> blow = {
        machine.value_of(result), Value::of(*type),    value_of(source), Value::of(0), zone_name,
        Value::of(ammo),          Value{Kind::vector}, Value::of(1.0F)};
    if (!asks(target.object, "EEOnDamageCalculated", blow)) return;
    set_health(target, zone, target.health[zone] - damage, source);
    send(target.object, "EEHitBy", blow);
}

}  // namespace stockade::dayz
