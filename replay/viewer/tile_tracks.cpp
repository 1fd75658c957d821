#include "replay/viewer/tile_tracks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "core/grid/terrain.hpp"
#include "formats/grid_content.hpp"

namespace stockade::viewer {
namespace {

constexpr std::size_t stretches_written_max = 150'000;
/// Each crash can bring back a whole grid, so a short log could otherwise ask for any amount of memory.
constexpr std::size_t stretches_kept_max = 4'000'000;

using Point = std::array<std::int32_t, 3>;

/// In studs from the cell's corner: `divisor` is 2 for a point on the cell's surface, and 4 for an octant's centre.
Point point_towards(Direction direction, std::int32_t divisor) {
    return {cell_width_studs / 2 + direction.x * cell_width_studs / divisor,
            cell_height_studs / 2 + direction.y * cell_height_studs / divisor,
            cell_width_studs / 2 + direction.z * cell_width_studs / divisor};
}

Json shape_json(const TileSpec& type, Rotation rotation) {
    // Of a type with no masks, only where it is and which way it faces are known.
    constexpr Occupancy front_half = 0x3C00;
    const std::uint64_t occupancy = has_no_masks(type) ? front_half : type.occupancy;
    std::set<Point> points;
    std::set<Point> occupied;
    for (int bit = 0; bit < point_count; ++bit) {
        if (type.connectivity >> bit & 1) points.insert(point_towards(turned(point_direction(bit), rotation), 2));
    }
    for (int bit = 0; bit < occupancy_bits; ++bit) {
        const Direction direction = turned(occupancy_directions[bit], rotation);
        if (occupancy >> bit & 1) occupied.insert(point_towards(direction, bit < face_count ? 2 : 4));
    }
    return {{"name", type.name}, {"points", points}, {"occupied", occupied}};
}

/// The height at the middle of these columns of cells, and of those around them.
Json ground_json(const Heightmap* terrain, const std::set<std::pair<std::int32_t, std::int32_t>>& columns) {
    std::set<std::pair<std::int32_t, std::int32_t>> around;
    for (const auto& [x, z] : columns) {
        for (int near = 0; near < 9; ++near) around.emplace(x + near % 3 - 1, z + near / 3 - 1);
    }
    Json ground = Json::array();
    for (const auto& [x, z] : around) {
        const auto height = terrain == nullptr ? 0 : height_at_centre(*terrain, {x, 0, z});
        if (height) ground.push_back(Json::array({x, *height * cell_height_studs, z}));
    }
    return ground;
}

}  // namespace

Json to_json(Cell cell) { return std::array{cell.x, cell.y, cell.z}; }

void TileTracks::record_all(const Grid& grid, std::uint64_t step) {
    for (const auto& [label, stretch] : open_stretches_.entries()) {
        if (stretch && grid.find(label) != stretches_[*stretch].tile)
            close(label, step, grid.contains(label) ? End::changed : End::removed);
    }
    for (const Tile& tile : grid.tiles()) {
        if (!open_stretches_[tile.label]) open(tile, step);
    }
}

std::optional<Cell> TileTracks::record(const World& world, const Action& action, std::uint64_t step) {
    const Grid& grid = world.grid();
    std::optional<Cell> cell;
    for (const Event& event : world.events()) {
        if (event.kind == EventKind::loaded) record_all(grid, step);
        if (event.kind == EventKind::tile_placed || event.kind == EventKind::tile_hit) {
            close(event.label, step, End::changed);
            open(*grid.find(event.label), step);
            cell = grid.find(event.label)->cell;
        }
        if (event.kind != EventKind::tiles_removed) continue;
        for (const Tile& tile : grid.removed())
            close(tile.label, step, tile.label == event.label ? End::removed : End::fell);
        cell = grid.removed().front().cell;
    }
    if (cell) cells_by_step_.emplace_back(step, *cell);
    return action.verb == Verb::tile ? action.cell : cell;
}

std::optional<Cell> TileTracks::record(const PlayedStep& played, const LabelMap<Action>& placements,
                                       const Content& content, std::uint64_t step) {
    const Action& action = played.action;
    const auto tile_of = [&](Label label) {
        const Action* placement = placements.find(label);
        return placement != nullptr && placement->verb == Verb::tile ? placement : nullptr;
    };
    const bool strikes = action.verb == Verb::remove || action.verb == Verb::hit;
    for (const Label label : played.change.went.things)
        close(label, step, (strikes && label == action.label) || loads(action.verb) ? End::removed : End::fell);
    for (const Label label : played.change.came.things) {
        if (const Action* tile = tile_of(label)) {
            open({.label = label,
                  .type = tile->tile_type,
                  .cell = tile->cell,
                  .rotation = tile->rotation,
                  .health = content[tile->tile_type].health},
                 step);
        }
    }
    const Action* subject = strikes ? tile_of(action.label) : action.verb == Verb::tile ? &action : nullptr;
    if (subject == nullptr) return std::nullopt;
    return cells_by_step_.emplace_back(step, subject->cell).second;
}

void TileTracks::open(const Tile& tile, std::uint64_t step) {
    if (stretches_.size() == stretches_kept_max) {
        full_since_ = full_since_.value_or(step);
        return;
    }
    open_stretches_[tile.label] = stretches_.size();
    stretches_.push_back({.tile = tile, .from = step});
}

void TileTracks::close(Label label, std::uint64_t step, End end) {
    if (open_stretches_.find(label) == nullptr) return;
    if (const auto stretch = std::exchange(open_stretches_[label], std::nullopt)) {
        stretches_[*stretch].until = step;
        stretches_[*stretch].end = end;
    }
}

std::vector<const TileTracks::Stretch*> TileTracks::stretches_to_write(std::uint64_t opening) const {
    std::vector<const Stretch*> stretches;
    stretches.reserve(stretches_.size());
    for (const Stretch& stretch : stretches_) stretches.push_back(&stretch);
    if (stretches.size() <= stretches_written_max) return stretches;

    Cell centre = stretches_.front().tile.cell;
    for (const auto& [step, cell] : cells_by_step_) {
        centre = cell;
        if (step >= opening) break;
    }
    const auto squared = [](std::int64_t cells) { return cells * cells; };
    std::ranges::stable_sort(stretches, {}, [&](const Stretch* stretch) {
        const Cell cell = stretch->tile.cell;
        return squared(cell.x - centre.x) + squared(cell.y - centre.y) + squared(cell.z - centre.z);
    });
    stretches.resize(stretches_written_max);
    return stretches;
}

void TileTracks::write(Json& reel, const WorldSetup& setup, const Labels& labels, std::uint64_t opening) const {
    Json shapes = Json::array();
    std::map<std::pair<TileTypeIndex, Rotation>, std::size_t> shape_numbers;
    Json tiles = Json::array();
    std::set<std::pair<std::int32_t, std::int32_t>> columns;
    for (const Stretch* stretch : stretches_to_write(opening)) {
        const Tile& tile = stretch->tile;
        const TileSpec& type = (*setup.content)[tile.type];
        const auto [shape, is_new] = shape_numbers.try_emplace({tile.type, tile.rotation}, shape_numbers.size());
        if (is_new) shapes.push_back(shape_json(type, tile.rotation));
        columns.emplace(tile.cell.x, tile.cell.z);

        Json entry = {{"name", printable(labels[tile.label])},
                      {"shape", shape->second},
                      {"cell", to_json(tile.cell)},
                      {"from", stretch->from}};
        if (stretch->end != End::not_yet) entry["until"] = stretch->until;
        if (stretch->end >= End::removed) entry["end"] = stretch->end == End::fell ? "fell" : "removed";
        if (tile.health < type.health) entry["damaged"] = true;
        tiles.push_back(std::move(entry));
    }
    reel["shapes"] = shapes;
    reel["tiles"] = std::move(tiles);
    reel["ground"] = ground_json(setup.terrain.get(), columns);
}

std::optional<std::string> TileTracks::omission() const {
    if (stretches_.size() <= stretches_written_max) return std::nullopt;
    const std::string also = full_since_ ? fmt::format(", and none that came after step {}", *full_since_) : "";
    return fmt::format("The grid is large: this page holds only the {} tiles nearest to the step at which it opens{}.",
                       stretches_written_max, also);
}

}  // namespace stockade::viewer
