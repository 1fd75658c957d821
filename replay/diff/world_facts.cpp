#include "replay/diff/world_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

Topic topic_of(Label label, const Labels& labels, Aspect aspect, std::string_view name = {}) {
    return {printable(labels[label]), aspect, printable(name)};
}

std::string state_of(const Client& client) {
    std::string state = fmt::format("has {} in flight", counted(client.in_flight().size(), "packet"));
    if (!client.in_flight().empty())
        state += fmt::format(", the oldest due at {} ms", client.in_flight().front().arrives_at);
    return state;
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
    if (const Structure* structure = world.structures().find(label)) {
        add_facts(in_names(*structure), labels[label], world.content(), facts);
    }
    if (const auto tile = world.grid().find(label)) add_facts(in_names(*tile, world.content()), labels[label], facts);
}

void add_common_facts(const World& world, const Labels& labels, Facts& facts) {
    add_facts(unlabelled_state(world), labels, world.content(), facts);
    for (const ClientIndex client : world.network().connected()) {
        add_client_facts(client, world.network()[client], labels, facts);
    }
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
