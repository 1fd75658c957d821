#include "replay/viewer/tile_tracks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/assert.hpp"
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
    STOCKADE_ASSERT(divisor == 2 || divisor == 4);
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

void TileTracks::record_all(const StateView& state, std::uint64_t step) {
    for (const auto& [label, stretch] : open_stretches_.entries()) {
        if (stretch) record_one(state, label, step, End::removed);
    }
    for (const Label label : state.labels()) record_one(state, label, step, End::removed);
}

std::optional<Cell> TileTracks::record(const StateView& state, const Action& action, std::span<const Label> touched,
                                       std::uint64_t step) {
    const bool strikes = action.verb == Verb::remove || action.verb == Verb::hit;
    std::optional<Cell> cell;
    if (action.verb == Verb::tile) cell = action.cell;
    if (const Stretch* const struck = strikes ? open_stretch(action.label) : nullptr) cell = struck->tile.cell;
    for (const Label label : touched)
        record_one(state, label, step, strikes && label == action.label ? End::removed : End::fell);
    if (cell) cells_by_step_.emplace_back(step, *cell);
    return cell;
}

TileTracks::Stretch* TileTracks::open_stretch(Label label) {
    const std::optional<std::size_t>* const position = open_stretches_.find(label);
    return position != nullptr && *position ? &stretches_[**position] : nullptr;
}

void TileTracks::record_one(const StateView& state, Label label, std::uint64_t step, End end) {
    const std::optional<Tile> tile = state.tile(label);
    if (Stretch* const stretch = open_stretch(label)) {
        if (stretch->tile == tile) return;
        STOCKADE_ASSERT(stretch->end == End::not_yet && stretch->from <= step);
        stretch->until = step;
        stretch->end = tile ? End::changed : end;
        open_stretches_[label].reset();
    }
    if (!tile) return;
    if (stretches_.size() == stretches_kept_max) {
        full_since_ = full_since_.value_or(step);
        return;
    }
    open_stretches_[label] = stretches_.size();
    stretches_.push_back({.tile = *tile, .from = step});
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

void TileTracks::write(Json& json, const WorldSetup& setup, const Labels& labels, std::uint64_t opening) const {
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
    json["shapes"] = shapes;
    json["tiles"] = std::move(tiles);
    json["ground"] = ground_json(setup.terrain.get(), columns);
}

std::optional<std::string> TileTracks::omission() const {
    if (stretches_.size() <= stretches_written_max) return std::nullopt;
    const std::string also = full_since_ ? fmt::format(", and none that came after step {}", *full_since_) : "";
    return fmt::format("The grid is large: this page holds only the {} tiles nearest to the step at which it opens{}.",
                       stretches_written_max, also);
}

}  // namespace stockade::viewer
