#include "properties/state/event_text.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

std::string describe_part_event(const Event& event, const StructureType& type) {
    const PartSpec& part = type.spec_of(event.part);
    switch (event.kind) {
        case EventKind::sheltered: return fmt::format("became a {}", type[event.part].shelter);
        case EventKind::part_built: return part.name + " built";
        case EventKind::part_dismantled: return part.name + " dismantled";
        case EventKind::part_destroyed: return part.name + " destroyed";
        case EventKind::part_fell: return part.name + " fell";
        case EventKind::gate_spared: return part.name + " spared, since a frame stands";
        default: return "script error on " + part.name;
    }
}

std::string describe_item_event(const Event& event, const Vocabulary& names) {
    const std::string items = fmt::format("{} {}", event.count, names.items[event.item]);
    switch (event.kind) {
        case EventKind::attached: return items + " attached";
        case EventKind::built_in:
        case EventKind::repaired_in: return items + " used";
        case EventKind::lost: return items + " lost";
        case EventKind::refunded: return items + " refunded";
        default: return items + " dropped";
    }
}

std::string describe_collapse(const World& world, const Labels& labels) {
    std::vector<std::string> fallen;
    for (const Tile& tile : world.grid().removed().subspan(1)) fallen.push_back(labels[tile.label]);
    return fallen.empty() ? "removed" : "removed, and " + listed(fallen) + " fell";
}

/// Empty for an event that tells a reader nothing.
std::string describe_event(const Event& event, const World& world, const Labels& labels) {
    const Vocabulary& names = world.content().names();
    const auto type = [&]() -> const StructureType& { return world.content()[event.type]; };
    const auto player = index_of(event.player) + 1;
    switch (event.kind) {
        case EventKind::placed: return "an empty site";
        case EventKind::condemned: return "being deleted";
        case EventKind::gone: return "gone";
        case EventKind::worked:
        case EventKind::zone_raided: return {};
        case EventKind::work_failed:
            return fmt::format("player {}'s {} refused: {}", player, name_of(event.verb), name_of(event.verdict));
        case EventKind::sheltered:
        case EventKind::part_built:
        case EventKind::part_dismantled:
        case EventKind::part_destroyed:
        case EventKind::part_fell:
        case EventKind::gate_spared:
        case EventKind::script_failed: return describe_part_event(event, type());
        case EventKind::attached:
        case EventKind::dropped:
        case EventKind::built_in:
        case EventKind::repaired_in:
        case EventKind::lost:
        case EventKind::refunded:
        case EventKind::kit_dropped: return describe_item_event(event, names);
        case EventKind::zone_changed:
            return fmt::format("zone {} at {}", type().spec->zones[index_of(event.zone)].name,
                               format_thousandths(event.health));
        case EventKind::gate_opened: return "gate opened";
        case EventKind::gate_closed: return "gate closed";
        case EventKind::gate_locked: return "gate locked";
        case EventKind::wire_mounted: return fmt::format("{} mounted", names.slots[type()[event.slot].name]);
        case EventKind::wire_unmounted: return fmt::format("{} unmounted", names.slots[type()[event.slot].name]);
        case EventKind::tile_placed: return "placed";
        case EventKind::tile_hit: return "health " + format_thousandths(world.grid().find(event.label)->health);
        case EventKind::tiles_removed: return describe_collapse(world, labels);
        case EventKind::saved: return "saved";
        case EventKind::loaded:
            return fmt::format("loaded {} and {}", counted(world.structures().all().size(), "structure"),
                               counted(world.grid().size(), "tile"));
        case EventKind::client_joined: return fmt::format("client {} joined", index_of(event.client) + 1);
        case EventKind::client_settled: return fmt::format("client {} is up to date", index_of(event.client) + 1);
    }
    return {};
}

/// A zone that goes to 0 with its part is no news.
bool goes_without_saying(const Event& event, const Event* previous) {
    return event.kind == EventKind::zone_changed && event.health == 0 && previous != nullptr &&
           removes_part(previous->kind);
}

}  // namespace

std::vector<std::string> describe_events(const World& world, const Labels& labels, std::optional<Label> subject) {
    std::vector<std::string> phrases;
    const Event* previous = nullptr;
    for (const Event& event : world.events()) {
        std::string phrase =
            goes_without_saying(event, std::exchange(previous, &event)) ? "" : describe_event(event, world, labels);
        if (phrase.empty()) continue;
        if (has_label(event.kind) && event.label != subject) {
            phrase.insert(0, labels[event.label] + ": ");
            subject = event.label;
        }
        phrases.push_back(std::move(phrase));
    }
    return phrases;
}

}  // namespace stockade
