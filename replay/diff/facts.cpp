#include "replay/diff/facts.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

Topic topic_of(Label label, const Labels& labels, Aspect aspect, std::string_view name = {}) {
    return {printable(labels[label]), aspect, printable(name)};
}

std::string state_of_site(const Structure& structure) {
    std::string state = fmt::format("is a {}", structure.type_name());
    if (structure.kit_health != kit_health_default) state += ", its kit at " + format_thousandths(structure.kit_health);
    if (structure.is_being_deleted()) state += fmt::format(", to be deleted at {} ms", structure.deleted_at);
    return state;
}

std::string state_of(const Stack& stack) {
    return fmt::format("holds {}{}{}{}", stack.count, stack.ruined ? ", ruined" : "", stack.mounted ? ", mounted" : "",
                       stack.code != 0 ? fmt::format(", code {}", stack.code) : "");
}

std::string state_of(const LastAction& last) {
    const std::string_view deed = last.interaction == Interaction::build       ? "building"
                                  : last.interaction == Interaction::dismantle ? "dismantling"
                                                                               : "destroying";
    return fmt::format("is {} id {}, until {} ms", deed, last.part_id, last.clears_at);
}

std::string state_of(const Tile& tile, const Content& content) {
    return fmt::format("is a {} at {} {} {} rot={} with health {}", content[tile.type].name, tile.cell.x, tile.cell.y,
                       tile.cell.z, degrees_of(tile.rotation), format_thousandths(tile.health));
}

std::string state_of(const Player& player, const Content& content, const Labels& labels) {
    std::string state = player.is_busy() ? fmt::format("is at `{}` until {} ms",
                                                       action_text(player.work, content, labels), player.work_ends_at)
                                         : "is idle";
    if (player.pose != Pose{}) {
        state +=
            fmt::format(", as after `{}`", action_text({.verb = Verb::stand, .pose = player.pose}, content, labels));
    }
    if (player.tool != ToolIndex::none) {
        state += fmt::format(", holding a {} at {}", content[player.tool].name, format_thousandths(player.tool_health));
    }
    if (player.box_part != PartName::unknown) {
        state +=
            fmt::format(", in the box of {} on {}", content.names().parts[player.box_part], labels[player.box_label]);
    }
    return state;
}

std::string state_of(const Client& client) {
    std::string state = fmt::format("has {} in flight", counted(client.in_flight().size(), "packet"));
    if (!client.in_flight().empty())
        state += fmt::format(", the oldest due at {} ms", client.in_flight().front().arrives_at);
    return state;
}

template <class Add>
void list_facts(const Structure& structure, const Vocabulary& names, Add add) {
    const StructureType& type = structure.type();
    add(Aspect::thing, "", state_of_site(structure));
    for (const PartIndex part : structure.built()) add(Aspect::part, type.spec_of(part).name, "stands");
    for (const PartIndex part : structure.obstructed()) add(Aspect::box, type.spec_of(part).name, "is blocked");
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
        const Stack& stack = structure.stacks()[slot];
        if (!stack.empty()) add(Aspect::slot, names.slots[type.slots[slot].name], state_of(stack));
    }
    for (std::size_t zone = 0; zone < type.zones.size(); ++zone) {
        const Health lost = structure.damage()[zone];
        if (lost > 0) add(Aspect::zone, type.spec->zones[zone].name, "has lost " + format_thousandths(lost));
    }
    if (structure.open || structure.swing_ends_at != 0) {
        add(Aspect::gate, "",
            fmt::format("is {} from {} ms", structure.open ? "open" : "closed", structure.swing_ends_at));
    }
    if (structure.sync != SyncWords{})
        add(Aspect::sync, "", fmt::format("are {}", fmt::join(structure.sync.words, " ")));
    if (structure.last_action != LastAction{}) add(Aspect::last, "", state_of(structure.last_action));
}

void add_client_facts(ClientIndex index, const Client& client, const Labels& labels, Facts& facts) {
    const std::string number = std::to_string(index_of(index) + 1);
    facts[{{}, Aspect::client, number}] = state_of(client);
    for (const auto& [label, channel] : client.channels().entries()) {
        if (!channel.is_busy()) continue;
        facts[{{}, Aspect::view, fmt::format("{} on {}", number, printable(labels[label]))}] =
            fmt::format("is at update {} of {}, showing {}", channel.received.sequence, channel.sent.sequence,
                        fmt::join(channel.rebuilt_from.words, " "));
    }
}

}  // namespace

void add_facts_of(Label label, const World& world, const Labels& labels, Facts& facts) {
    const auto add = [&](Aspect aspect, std::string_view name, std::string_view state) {
        facts[topic_of(label, labels, aspect, name)] = printable(state);
    };
    if (const Structure* structure = world.structures().find(label))
        list_facts(*structure, world.content().names(), add);
    if (const std::optional<Tile> tile = world.grid().find(label))
        add(Aspect::thing, "", state_of(*tile, world.content()));
}

void add_common_facts(const World& world, const Labels& labels, Facts& facts) {
    const Content& content = world.content();
    for (std::size_t item = 0; item < content.names().items.size(); ++item) {
        if (const std::int64_t count = world.ground().counts()[item]; count > 0) {
            facts[{{}, Aspect::ground, printable(content.names().items.all()[item])}] = fmt::format("number {}", count);
        }
    }
    for (std::size_t index = 0; index < world.players().known().size(); ++index) {
        if (const Player& player = world.players().known()[index]; player != Player{}) {
            facts[{{}, Aspect::player, std::to_string(index + 1)}] = printable(state_of(player, content, labels));
        }
    }
    for (const ClientIndex client : world.network().connected()) {
        add_client_facts(client, world.network()[client], labels, facts);
    }
    if (world.now() != 0) facts[{{}, Aspect::clock}] = fmt::format("reads {} ms", world.now());
}

Facts facts_of(const World& world, const Labels& labels) {
    Facts facts;
    for (const Structure& structure : world.structures().all()) add_facts_of(structure.label(), world, labels, facts);
    for (const Tile& tile : world.grid().tiles()) add_facts_of(tile.label, world, labels, facts);
    add_common_facts(world, labels, facts);
    return facts;
}

Facts removals_of(const World& world, const Labels& labels) {
    Facts removals;
    for (const Event& event : world.events()) {
        if (removes_part(event.kind)) {
            const std::string& part = world.content()[event.type].spec_of(event.part).name;
            removals[topic_of(event.label, labels, Aspect::part, part)] = event.kind == EventKind::part_fell ? "fell"
                                                                          : event.kind == EventKind::part_destroyed
                                                                              ? "was destroyed"
                                                                              : "was dismantled";
        }
        if (event.kind != EventKind::tiles_removed) continue;
        for (const Tile& tile : world.grid().removed()) {
            removals[topic_of(tile.label, labels, Aspect::thing)] = tile.label == event.label ? "was removed" : "fell";
        }
    }
    return removals;
}

}  // namespace stockade
