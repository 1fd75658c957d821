#include "properties/state/facts.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "properties/state/action_text.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

std::string in_words(const PlainStructure& site, const Content& content) {
    std::string state = fmt::format("is a {}", type_name(site, content));
    if (site.kit_health != kit_health_default) state += ", its kit at " + format_thousandths(site.kit_health);
    if (site.deleted_at) state += fmt::format(", to be deleted at {} ms", *site.deleted_at);
    return state;
}

std::string in_words(const PlainStack& stack) {
    return fmt::format("holds {}{}{}{}", stack.count, stack.ruined ? ", ruined" : "", stack.mounted ? ", mounted" : "",
                       stack.code != 0 ? fmt::format(", code {}", stack.code) : "");
}

std::string in_words(const PlainLastAction& last) {
    const auto interaction = static_cast<Interaction>(last.action_id);
    const std::string_view deed = interaction == Interaction::build       ? "building"
                                  : interaction == Interaction::dismantle ? "dismantling"
                                                                          : "destroying";
    return fmt::format("is {} id {}, until {} ms", deed, last.part_id, last.clears_at);
}

std::string in_words(const PlainPlayer& player, const Content& content, const Labels& labels) {
    std::string state = "is idle";
    if (player.work) {
        state = fmt::format("is at `{}` until {} ms", action_text(*player.work, content, labels), player.work_ends_at);
    }
    if (player.pose != Pose{}) {
        state +=
            fmt::format(", as after `{}`", action_text({.verb = Verb::stand, .pose = player.pose}, content, labels));
    }
    if (!player.tool.empty()) {
        state += fmt::format(", holding a {} at {}", player.tool, format_thousandths(player.tool_health));
    }
    if (!player.box_part.empty())
        state += fmt::format(", in the box of {} on {}", player.box_part, labels[player.box_label]);
    return state;
}

}  // namespace

void add_facts(const PlainStructure& structure, std::string_view label, const Content& content, Facts& facts) {
    const auto add = [&](Aspect aspect, std::string_view name, std::string_view state) {
        facts[{printable(label), aspect, printable(name)}] = printable(state);
    };
    add(Aspect::thing, "", in_words(structure, content));
    for (const std::string& part : structure.built) add(Aspect::part, part, "stands");
    for (const std::string& part : structure.obstacles) add(Aspect::box, part, "is blocked");
    for (const auto& [slot, stack] : structure.stacks) {
        add(Aspect::slot, first_spelling(content.names().slots, slot), in_words(stack));
    }
    for (const auto& [zone, left] : structure.damaged) {
        add(Aspect::zone, zone, "has lost " + format_thousandths(structure.zone(zone)->health - left));
    }
    if (structure.open || structure.swing_ends_at != 0) {
        add(Aspect::gate, "",
            fmt::format("is {} from {} ms", structure.open ? "open" : "closed", structure.swing_ends_at));
    }
    if (structure.words != SyncWords{}.words)
        add(Aspect::sync, "", fmt::format("are {}", fmt::join(structure.words, " ")));
    if (structure.last_action != PlainLastAction{}) add(Aspect::last, "", in_words(structure.last_action));
}

void add_facts(const PlainTile& tile, std::string_view label, Facts& facts) {
    facts[{printable(label), Aspect::thing}] =
        printable(fmt::format("is a {} at {} {} {} rot={} with health {}", tile.type, tile.cell.x, tile.cell.y,
                              tile.cell.z, degrees_of(tile.rotation), format_thousandths(tile.health)));
}

void add_facts(const PlainState& state, const Labels& labels, const Content& content, Facts& facts) {
    for (const auto& [label, structure] : state.structures) add_facts(structure, labels[label], content, facts);
    for (const auto& [label, tile] : state.tiles) add_facts(tile, labels[label], facts);
    for (const auto& [item, count] : state.ground) {
        facts[{{}, Aspect::ground, printable(first_spelling(content.names().items, item))}] =
            fmt::format("number {}", count);
    }
    for (const auto& [index, player] : state.players) {
        if (player == PlainPlayer{}) continue;
        facts[{{}, Aspect::player, std::to_string(index + 1)}] = printable(in_words(player, content, labels));
    }
    for (const std::size_t client : state.clients)
        facts[{{}, Aspect::client, std::to_string(client + 1)}] = "is connected";
    if (state.now != 0) facts[{{}, Aspect::clock}] = fmt::format("reads {} ms", state.now);
}

std::string subject_of(const Topic& topic) {
    return fmt::format(fmt::runtime(aspects[index_of(topic.aspect)].subject), topic.label.value_or(""), topic.name);
}

std::string_view state_of(const Topic& topic, const Facts& facts) {
    const auto fact = facts.find(topic);
    return fact == facts.end() ? aspects[index_of(topic.aspect)].otherwise : fact->second;
}

std::vector<Topic> topics_that_differ(const Facts& one, const Facts& other) {
    std::set<Topic> differing;
    for (const Facts* facts : {&one, &other}) {
        for (const auto& [topic, state] : *facts) {
            const Topic thing{topic.label, Aspect::thing};
            const bool is_moot = topic.label && topic != thing && one.contains(thing) != other.contains(thing);
            if (!is_moot && state_of(topic, one) != state_of(topic, other)) differing.insert(topic);
        }
    }
    std::vector<Topic> topics(differing.begin(), differing.end());
    std::ranges::stable_sort(topics, {}, &Topic::aspect);
    return topics;
}

}  // namespace stockade
