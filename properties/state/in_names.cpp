#include "properties/state/in_names.hpp"

#include "base/text.hpp"

namespace stockade {
namespace {

template <class Id>
std::string spelling_in(const NameTable<Id>& table, Id id) {
    return table.contains(id) ? std::string(table[id]) : "";
}

std::string name_in(const Action& action, const Vocabulary& names) {
    if (uses(action.verb, field::type)) return spelling_in(names.types, action.type);
    if (uses(action.verb, field::tile_type)) return spelling_in(names.tile_types, action.tile_type);
    if (uses(action.verb, field::part)) return spelling_in(names.parts, action.part);
    if (uses(action.verb, field::slot)) return spelling_in(names.slots, action.slot);
    return uses(action.verb, field::zone) ? spelling_in(names.zones, action.zone) : "";
}

std::set<std::string> names_of_parts(PartSet parts, const StructureType& type) {
    const std::vector<std::string> names = type.names_of(parts);
    return {names.begin(), names.end()};
}

}  // namespace

PlainAction in_names(const Action& action, const Content& content) {
    return {.verb = action.verb,
            .label = action.label,
            .name = name_in(action, content.names()),
            .tool = spelling_in(content.names().tools, action.tool),
            .amount = action.amount,
            .begun = action.begun,
            .ruined = action.ruined,
            .player = index_of(action.player),
            .client = index_of(action.client),
            .code = action.code,
            .health = action.health,
            .pose = action.pose,
            .cell = action.cell,
            .rotation = action.rotation,
            .choice = action.verb == Verb::use ? static_cast<std::size_t>(action.packet) : 0,
            .custom = action.custom};
}

PlainStructure in_names(const Structure& structure) {
    const StructureType& type = structure.type();
    const LastAction& last = structure.last_action;
    PlainStructure plain{.type = type.spec,
                         .built = names_of_parts(structure.built(), type),
                         .words = structure.sync.words,
                         .obstacles = names_of_parts(structure.obstructed(), type),
                         .open = structure.open,
                         .swing_ends_at = structure.swing_ends_at,
                         .shelter = structure.is_shelter() ? type.spec_of(structure.shelter).name : "",
                         .kit_health = structure.kit_health,
                         .last_action = {last.part_id, static_cast<int>(last.interaction), last.clears_at}};
    if (structure.is_being_deleted()) plain.deleted_at = structure.deleted_at;
    for (std::size_t index = 0; index < type.spec->slots.size(); ++index) {
        const Stack& stack = structure.stacks()[index];
        if (stack == Stack{}) continue;
        plain.stacks[type.spec->slots[index].name] = {stack.count, stack.code, stack.ruined, stack.mounted};
    }
    for (std::size_t index = 0; index < type.zones.size(); ++index) {
        if (structure.damage()[index] == 0) continue;
        plain.damaged[type.spec->zones[index].name] = structure.health(id_at<ZoneIndex>(index));
    }
    return plain;
}

PlainTile in_names(const Tile& tile, const Content& content) {
    return {content[tile.type].name, tile.cell, tile.rotation, tile.health};
}

PlainGround in_names(const Ground& ground, const Content& content) {
    PlainGround plain;
    for (std::size_t item = 0; item < ground.counts().size(); ++item) {
        if (ground.counts()[item] != 0) plain[to_lower(content.names().items.all()[item])] = ground.counts()[item];
    }
    return plain;
}

PlainPlayer in_names(const Player& player, const Content& content) {
    PlainPlayer plain{.pose = player.pose,
                      .tool = spelling_in(content.names().tools, player.tool),
                      .tool_health = player.tool_health,
                      .box_label = player.box_label,
                      .box_part = spelling_in(content.names().parts, player.box_part)};
    if (player.is_busy()) {
        plain.work = player.work;
        plain.work_ends_at = player.work_ends_at;
    }
    return plain;
}

std::vector<PlainEvent> in_names(std::span<const Event> events, const Content& content) {
    std::vector<PlainEvent> plain;
    for (const Event& event : events) {
        const bool is_about_part = event.kind == EventKind::sheltered ||
                                   (event.kind >= EventKind::part_built && event.kind <= EventKind::script_failed);
        const bool is_about_item = event.kind >= EventKind::attached && event.kind <= EventKind::kit_dropped;
        if (!is_about_part && !is_about_item && event.kind != EventKind::work_failed) continue;

        PlainEvent& told =
            plain.emplace_back(PlainEvent{.kind = event.kind, .label = event.label, .verdict = event.verdict});
        if (event.kind != EventKind::work_failed && event.part != PartIndex::none) {
            told.part = content[event.type].spec_of(event.part).name;
        }
        if (is_about_item) {
            told.item = to_lower(content.names().items[event.item]);
            told.amount = event.kind == EventKind::kit_dropped ? event.health : event.count;
        }
    }
    return plain;
}

PlainState unlabelled_state(const World& world) {
    PlainState plain{.now = world.now(), .ground = in_names(world.ground(), world.content())};
    for (std::size_t index = 0; index < world.players().known().size(); ++index) {
        plain.players[index] = in_names(world.players().known()[index], world.content());
    }
    for (const ClientIndex client : world.network().connected()) plain.clients.insert(index_of(client));
    return plain;
}

PlainState in_names(const World& world) {
    PlainState plain = unlabelled_state(world);
    for (const Structure& structure : world.structures().all())
        plain.structures[structure.label()] = in_names(structure);
    for (const Tile& tile : world.grid().tiles()) plain.tiles[tile.label] = in_names(tile, world.content());
    return plain;
}

std::string_view type_name(const PlainStructure& structure, const Content& content) {
    if (structure.shelter.empty()) return structure.type->name;
    const StructureType& type = content[content.names().types.find(structure.type->name).value()];
    return type[type.part_called(structure.shelter)].shelter;
}

}  // namespace stockade
