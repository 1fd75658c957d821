// State is read from the scripts' members, and not through their methods, so that looking changes nothing.
#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/construction/structure.hpp"
#include "engines/dayz/server.hpp"
#include "formats/words.hpp"

namespace stockade::dayz {

std::span<const Value> Server::parts_of(StandIn& machine, const Entity& structure) {
    const Value construction = machine.get_field(structure.object, "m_Construction");
    return items_in(machine.machine, machine.get_field(construction, "m_ConstructionParts"));
}

Value Server::part_named(const Entity& structure, Name part) {
    const std::span<const Value> parts = parts_of(world, structure);
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
        if (parts[at].string() == part) return parts[at + 1];
    }
    return Value::of(Handle::null);
}

bool Server::stands(const Entity& structure, Name part) {
    return world.get_field(part_named(structure, part), "m_IsBuilt").integer() != 0;
}

PlainStructure Server::observe(StandIn& machine, const Thing& site, const Entity* copy) {
    STOCKADE_ASSERT(site.type != nullptr);
    PlainStructure seen{.type = site.type, .shelter = site.shelter};
    if (copy == nullptr) return seen;
    const Entity& entity = *copy;
    const auto member = [&](const Entity& owner, GameMember name) { return machine.get_field(owner.object, name); };
    const std::span<const Value> parts = parts_of(machine, entity);
    const Name is_built = machine.game_names.member("m_IsBuilt");
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
        const Value* const built = machine.machine.field(parts[at + 1], is_built);
        const std::string_view name = machine.machine.text(parts[at]);
        if (built != nullptr && machine.machine.taints.rely_on(*built).integer() != 0 && seen.part(name) != nullptr)
            seen.built.emplace(name);
    }
    seen.words = {member(entity, "m_SyncParts01").first, member(entity, "m_SyncParts02").first,
                  member(entity, "m_SyncParts03").first};
    seen.open = member(entity, "m_IsOpened").integer() != 0;
    seen.kit_health = kit_health_default;
    seen.deleted_at = machine.deletion_time(entity);
    for (const Entity* item : entity.attachments) {
        const SlotSpec* const slot = seen.slot(machine.slot_name(item->slot));
        if (slot == nullptr || item->is_pending_deletion) continue;
        seen.stacks[slot->name] = {machine.count_of(*item), member(*item, "m_CombinationLocked").integer(),
                                   item->health_level(0) == level_ruined, member(*item, "m_IsMounted").integer() != 0};
    }
    for (std::size_t zone = 1; zone < entity.health.size(); ++zone) {
        if (entity.health[zone] >= entity.type->zones[zone].health) continue;
        const ZoneSpec* const spec = seen.zone(machine.program.names[entity.type->zones[zone].name]);
        if (spec != nullptr) seen.damaged[spec->name] = entity.health[zone];
    }
    return seen;
}

void Server::observe(PlainState& state, std::vector<Label>* items) {
    state = {.now = world.state.now + clock_offset_, .ground = ground()};
    for (const auto& [label, thing] : things_) {
        if (thing.type == nullptr && items != nullptr) items->push_back(label);
        if (thing.type == nullptr) continue;
        PlainStructure& site = state.structures[label] = observe(world, thing, thing.entity);
        if (site.deleted_at) *site.deleted_at += clock_offset_;
    }
    for (const auto& [player, connection] : connections_) {
        if (connection.is_asked_for) state.clients.insert(player);
    }
}

bool Server::observe_as(std::size_t client, PlainState& state, std::vector<Label>* items) {
    const auto connection = connections_.find(client);
    if (connection == connections_.end()) return false;
    Client& seer = *connection->second.client;
    state = {};
    for (const auto& [label, thing] : things_) {
        if (thing.type == nullptr && items != nullptr) items->push_back(label);
        if (thing.type != nullptr) state.structures[label] = observe(seer.world, thing, seer.from_server(thing.entity));
    }
    return true;
}

std::optional<std::string> Server::value(Label label, std::string_view name, std::optional<std::size_t> client) {
    if (client && !connections_.contains(*client)) return std::nullopt;
    Client* const seer = client ? connections_.at(*client).client : nullptr;
    StandIn& where = client ? seer->world : world;
    Machine& machine = where.machine;
    const auto thing = things_.find(label);
    Entity* const original = thing == things_.end() ? nullptr : thing->second.entity;
    const Object* const object = machine.heap.find(StandIn::value_of(client ? seer->from_server(original) : original));
    if (object == nullptr) return "";
    const Value self = machine.value_of(*object);
    Value found;
    if (name.ends_with("()")) {
        Function* const method = machine.method_of(*object, where.name(name.substr(0, name.size() - 2)), 0);
        if (method == nullptr) return "";
        machine.reset_step_budget();
        found = machine.run(*method, self, {});
        collect_failures(where);
    } else {
        const Value* const member = where.synced_value(*where.entity_of(self), {where.name(name)});
        if (member == nullptr) return "";
        found = *member;
    }
    if (found.taint != Taint::none || machine.taints.control() != Taint::none ||
        world.machine.taints.control() != Taint::none)
        return std::nullopt;
    if (found.kind != Kind::object) return as_word(where.program.names[machine.to_text(found)]);
    const Object* const other = machine.heap.find(found);
    return other == nullptr ? "null" : other->type->name;
}

// What a player holds counts too, so that picking a thing up in order to try something with it changes nothing.
PlainGround Server::ground(bool unsaved) {
    PlainGround counts = carried_over_;
    for (Entity& entity : world.entities_of_the_game()) {
        const bool is_loose = entity.parent == nullptr || entity.slot == SlotId::hands;
        if (!is_loose || entity.is_pending_deletion || entity.is_a_tool) continue;
        const Type& script = *entity.type->script;
        const bool is_a_building = types_of_objects_.contains(entity.object.first) ||
                                   world.is_a(script, "ShelterBase") || world.is_a(script, "BaseBuildingBase");
        if (is_a_building || !world.is_a(script, "ItemBase")) continue;
        if (unsaved && (entity.parent != nullptr || outlasts_a_restart(entity))) continue;
        const Name name = entity.brought_as != ""_w ? entity.brought_as : entity.type->name;
        if (const std::int64_t count = world.count_of(entity); count > 0)
            counts[std::string(world.program.names[world.machine.lower_case(name)])] += count;
    }
    return counts;
}

}  // namespace stockade::dayz
