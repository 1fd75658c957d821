#include "replay/expectation.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"

namespace stockade {

std::optional<std::string> unless_equal(std::string_view subject, const std::string& expected,
                                        const std::string& found) {
    if (expected == found) return std::nullopt;
    return fmt::format("expected {} {}, but found {}", subject, expected, found);
}

std::string as_set(std::vector<std::string> names) {
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return fmt::format("[{}]", fmt::join(names, " "));
}

namespace {

std::string words_of(const SyncWords& sync) { return fmt::format("{}", fmt::join(sync.words, " ")); }

std::optional<std::string> shortfall_of_parts(const Expectation& expectation, const Structure& structure,
                                              const Vocabulary& names) {
    std::vector<std::string> expected;
    expected.reserve(expectation.parts.size());
    for (const PartName part : expectation.parts) expected.emplace_back(names.parts[part]);
    return unless_equal("the parts", as_set(expected), as_set(structure.type().names_of(structure.built())));
}

std::optional<std::string> shortfall_of_tiles(const Expectation& expectation, const Grid& grid, const Labels& labels) {
    std::vector<std::string> expected;
    std::vector<std::string> found;
    expected.reserve(expectation.tiles.size());
    for (const Label label : expectation.tiles) expected.push_back(labels[label]);
    for (const Tile& tile : grid.tiles()) found.push_back(labels[tile.label]);
    return unless_equal("the tiles", as_set(expected), as_set(found));
}

std::optional<std::string> shortfall_of_structure(const Expectation& expectation, const Structure& structure,
                                                  const Vocabulary& names) {
    switch (expectation.kind) {
        case Expectation::Kind::built: return shortfall_of_parts(expectation, structure, names);
        case Expectation::Kind::sync:
            return unless_equal("the sync words", words_of(expectation.sync), words_of(structure.sync));
        case Expectation::Kind::gate:
            return unless_equal("the gate state", std::string(name_of(expectation.gate)),
                                std::string(name_of(structure.gate())));
        case Expectation::Kind::health: {
            const ZoneIndex zone = structure.type().zone_named[expectation.zone];
            return unless_equal(fmt::format("the health of {} to be", names.zones[expectation.zone]),
                                format_thousandths(expectation.count),
                                zone == ZoneIndex::none ? "no such zone" : format_thousandths(structure.health(zone)));
        }
        default: break;
    }
    const SlotIndex slot = structure.type().slot_named[expectation.slot];
    return unless_equal(fmt::format("{} to hold", names.slots[expectation.slot]), std::to_string(expectation.count),
                        std::to_string(structure.holds(slot) ? structure.stack(slot).count : 0));
}

}  // namespace

std::string outcome_of(Verdict verdict) {
    return verdict == Verdict::accepted ? "accepted" : fmt::format("refused ({})", name_of(verdict));
}

std::optional<std::string> shortfall(const Expectation& expectation, const World& world, Verdict last,
                                     const Labels& labels) {
    const Vocabulary& names = world.content().names();
    switch (expectation.kind) {
        case Expectation::Kind::verdict:
            if (expectation.takes_any_refusal)
                return unless_equal("the action to be", "refused", last == Verdict::accepted ? "accepted" : "refused");
            return unless_equal("the action to be", outcome_of(expectation.verdict), outcome_of(last));
        case Expectation::Kind::ground:
            return unless_equal(fmt::format("{} on the ground to number", names.items[expectation.item]),
                                std::to_string(expectation.count), std::to_string(world.ground()[expectation.item]));
        case Expectation::Kind::tiles: return shortfall_of_tiles(expectation, world.grid(), labels);
        case Expectation::Kind::gone:
            if (!world.is_taken(expectation.label)) return std::nullopt;
            return fmt::format("expected {} to be gone, but it is still there", labels[expectation.label]);
        default: break;
    }
    const Structure* structure = world.structures().find(expectation.label);
    if (structure == nullptr)
        return fmt::format("expected a structure {}, but there is none", labels[expectation.label]);
    return shortfall_of_structure(expectation, *structure, names);
}

}  // namespace stockade
