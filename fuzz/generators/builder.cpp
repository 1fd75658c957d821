#include "fuzz/generators/builder.hpp"

#include <algorithm>
#include <vector>

#include "base/assert.hpp"

namespace stockade {
namespace {

bool build_part(const Content& content, const StructureType& type, const Part& part, const TryAction& try_action) {
    for (const Material& material : part.materials) {
        const SlotName slot = type[material.slot].name;
        try_action({.verb = Verb::detach, .slot = slot});
        const std::int64_t count = std::clamp<std::int64_t>(material.quantity, 1, type[material.slot].stack_max);
        try_action({.verb = Verb::attach, .slot = slot, .amount = count});
    }
    const std::size_t tools = content.spec().tools.size();
    for (std::size_t tool = 0; tool <= tools; ++tool) {
        const ToolIndex held = tool < tools ? id_at<ToolIndex>(tool) : ToolIndex::none;
        if (try_action({.verb = Verb::build, .part = part.name, .tool = held})) return true;
    }
    return false;
}

std::vector<Action> placements_of(std::span<const TileTypeIndex> types) {
    std::vector<Action> placements;
    for (const Rotation rotation : {Rotation::by_0, Rotation::by_90}) {
        for (const TileTypeIndex type : types)
            placements.push_back({.verb = Verb::tile, .tile_type = type, .rotation = rotation});
    }
    return placements;
}

}  // namespace

PartSet build_structure(const Content& content, const StructureType& type, PartSet wanted,
                        const TryAction& try_action) {
    try_action({.verb = Verb::place, .type = type.index});
    PartSet missing = wanted;
    for (PartSet before; before != missing;) {
        before = missing;
        for (const PartIndex part : before) {
            if (build_part(content, type, type[part], try_action)) missing.erase(part);
        }
    }
    return missing;
}

void build_tiles(std::span<const TileTypeIndex> on_the_ground, std::span<const TileTypeIndex> aloft,
                 std::span<const Cell> cells, const TryAction& try_action) {
    STOCKADE_ASSERT(!on_the_ground.empty() && !aloft.empty());
    constexpr std::size_t empty_cells_forgiven = 8;
    std::vector<Action> low_choices = placements_of(on_the_ground);
    std::vector<Action> high_choices = placements_of(aloft);
    std::size_t tries = 0;
    std::size_t filled = 0;
    for (std::size_t at = 0; at < cells.size() && at <= 2 * filled + empty_cells_forgiven; ++at) {
        std::vector<Action>& choices = cells[at].y == cells.front().y ? low_choices : high_choices;
        const auto accepted = std::ranges::find_if(choices, [&](Action tile) {
            tile.label = id_at<Label>(tries++);
            tile.cell = cells[at];
            return try_action(tile);
        });
        if (accepted == choices.end()) continue;
        // What fitted one cell most likely fits the next.
        std::rotate(choices.begin(), accepted, std::next(accepted));
        ++filled;
    }
}

}  // namespace stockade
