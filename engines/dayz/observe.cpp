// State is read from the scripts' members, and not through their methods, so that looking changes nothing.
#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/construction/structure.hpp"
#include "engines/dayz/server.hpp"
#include "formats/words.hpp"

namespace stockade::dayz {

std::span<const Value> Server::parts_of(const Entity& structure) {
    const Value construction = world.get_field(structure.object, "m_Construction");
    const Object* const parts = world.machine.heap.find(world.get_field(construction, "m_ConstructionParts"));
    return parts == nullptr ? std::span<const Value>() : parts->items;
}

Value Server::part_named(const Entity& structure, Name part) {
    const std::span<const Value> parts = parts_of(structure);
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
        if (parts[at].string() == part) return parts[at + 1];
    }
    return Value::of(Handle::null);
}

bool Server::stands(const Entity& structure, Name part) {
    return world.get_field(part_named(structure, part), "m_IsBuilt").integer() != 0;
}

std::int64_t Server::count_of(const Entity& item) {
    const bool stacks = world.get_field(item.object, "m_CanThisBeSplit").integer() != 0;
    return stacks ? world.get_field(item.object, "m_VarQuantity").integer() : 1;
}

PlainStructure Server::observe(const Site& site) {
    STOCKADE_ASSERT(site.type != nullptr);
    PlainStructure seen{.type = site.type, .shelter = site.shelter};
    if (site.entity == nullptr) return seen;
    const Entity& entity = *site.entity;
    const auto member = [&](const Entity& owner, GameMember name) { return world.get_field(owner.object, name); };
    const std::span<const Value> parts = parts_of(entity);
    const Name is_built = world.game_names.member("m_IsBuilt");
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
        const Value* const built = world.machine.field(parts[at + 1], is_built);
        const std::string_view name = world.machine.text(parts[at]);
        if (built != nullptr && world.machine.taints.rely_on(*built).integer() != 0 && seen.part(name) != nullptr)
            seen.built.emplace(name);
    }
    seen.words = {member(entity, "m_SyncParts01").first, member(entity, "m_SyncParts02").first,
                  member(entity, "m_SyncParts03").first};
    seen.open = member(entity, "m_IsOpened").integer() != 0;
    seen.kit_health = kit_health_default;
    if (const std::optional<std::int64_t> time = world.deletion_time(entity)) seen.deleted_at = *time + clock_offset_;
    for (const Entity* item : entity.attachments) {
        const SlotSpec* const slot = seen.slot(world.program.names[world.config.name_of(item->slot)]);
        if (slot == nullptr || item->is_pending_deletion) continue;
        seen.stacks[slot->name] = {count_of(*item), member(*item, "m_CombinationLocked").integer(),
                                   item->health_level(0) == level_ruined, member(*item, "m_IsMounted").integer() != 0};
    }
    for (std::size_t zone = 1; zone < entity.health.size(); ++zone) {
        if (entity.health[zone] >= entity.type->zones[zone].health) continue;
        const ZoneSpec* const spec = seen.zone(world.program.names[entity.type->zones[zone].name]);
        if (spec != nullptr) seen.damaged[spec->name] = entity.health[zone];
    }
    return seen;
}

void Server::observe(PlainState& state) {
    state = {.now = world.state.now + clock_offset_, .ground = ground()};
    for (const auto& [label, site] : sites_) state.structures[label] = observe(site);
    for (const auto& [client, copies] : clients_) state.clients.insert(client);
}

bool Server::observe_as(std::size_t client, PlainState& state) {
    const auto copies = clients_.find(client);
    if (copies == clients_.end()) return false;
    state = {};
    for (const auto& [label, site] : copies->second) state.structures[label] = observe(site);
    return true;
}

std::optional<std::string> Server::value(Label label, std::string_view name, std::optional<std::size_t> client) {
    if (client && !clients_.contains(*client)) return std::nullopt;
    const Sites& sites = client ? clients_.at(*client) : sites_;
    const auto site = sites.find(label);
    const Object* const object =
        site == sites.end() ? nullptr : world.machine.heap.find(StandIn::value_of(site->second.entity));
    if (object == nullptr) return "";
    const Value self = world.machine.value_of(*object);
    Value found;
    if (name.ends_with("()")) {
        Function* const method = world.machine.method_of(*object, world.name(name.substr(0, name.size() - 2)), 0);
        if (method == nullptr) return "";
        world.machine.reset_step_budget();
        const auto call = [&] { found = world.machine.run(*method, self, {}); };
        try {
            client ? world.on_client_copy(call) : call();
        } catch (const OutOfMemory&) {
            world.machine.give_up_for_memory();
        }
    } else {
        const Value* const member = world.machine.field(self, world.name(name));
        if (member == nullptr) return "";
        found = *member;
    }
    if (found.taint != Taint::none || world.machine.taints.control() != Taint::none) return std::nullopt;
    if (found.kind != Kind::object) return as_word(world.program.names[world.machine.to_text(found)]);
    const Object* const other = world.machine.heap.find(found);
    return other == nullptr ? "null" : other->type->name;
}

PlainGround Server::ground() {
    PlainGround counts = carried_over_;
    const Type* const item = world.game_names["ItemBase"];
    const Type* const shelter = world.game_names["ShelterBase"];
    for (const Entity& entity : world.entities) {
        const bool is_loose = entity.parent == nullptr || entity.slot == SlotId::hands;
        if (!is_loose || entity.is_pending_deletion || entity.is_a_tool || entity.is_on_client) continue;
        const Type& script = *entity.type->script;
        const bool is_a_building =
            types_of_objects_.contains(entity.object.first) || (shelter != nullptr && script.is_a(*shelter));
        if (is_a_building || item == nullptr || !script.is_a(*item)) continue;
        const Name name = entity.brought_as != ""_w ? entity.brought_as : entity.type->name;
        if (const std::int64_t count = count_of(entity); count > 0)
            counts[std::string(world.program.names[world.machine.lower_case(name)])] += count;
    }
    return counts;
}

const StructureSpec* Server::type_behind(const Failure& failure) {
    for (const Frame& frame : failure.stack) {
        const auto type = types_of_objects_.find(static_cast<std::uint32_t>(frame.self));
        if (type != types_of_objects_.end()) return type->second;
    }
    return current_type_;
}

}  // namespace stockade::dayz
