#include "replay/viewer/tile_tracks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "properties/reference/plain_grid.hpp"

namespace stockade::viewer {
namespace {

constexpr std::size_t spells_written_max = 150'000;
/// Each crash can bring back a whole grid, so a short log could otherwise ask for any amount of memory.
constexpr std::size_t spells_kept_max = 4'000'000;

Json points_json(const std::set<PlainPoint>& points) {
    Json list = Json::array();
    for (const PlainPoint& point : points) list.push_back(point);
    return list;
}

Json shape_json(const TileSpec& type, Rotation rotation) {
    const PlainTile plain = plain_tile(type, {}, rotation);
    return {{"name", type.name}, {"points", points_json(plain.points)}, {"occupied", points_json(plain.occupied)}};
}

/// The height at the middle of these columns of cells, and of those around them.
Json ground_json(const Heightmap* terrain, const std::set<std::pair<std::int64_t, std::int64_t>>& columns) {
    std::set<std::pair<std::int64_t, std::int64_t>> around;
    for (const auto& [x, z] : columns) {
        for (int near = 0; near < 9; ++near) around.emplace(x + near % 3 - 1, z + near / 3 - 1);
    }
    Json ground = Json::array();
    for (const auto& [x, z] : around) {
        const PlainPoint middle = {x * cell_width_studs + cell_width_studs / 2, 0,
                                   z * cell_width_studs + cell_width_studs / 2};
        if (const auto height = terrain_height(terrain, middle)) ground.push_back(Json::array({x, *height, z}));
    }
    return ground;
}

}  // namespace

Json to_json(Cell cell) { return std::array{cell.x, cell.y, cell.z}; }

void TileTracks::record_all(const Grid& grid, std::uint64_t step) {
    for (const auto& [label, spell] : open_spells_.entries()) {
        if (spell && grid.find(label) != spells_[*spell].tile)
            close(label, step, grid.contains(label) ? End::changed : End::removed);
    }
    for (const Tile& tile : grid.tiles()) {
        if (!open_spells_[tile.label]) open(tile, step);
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

void TileTracks::open(const Tile& tile, std::uint64_t step) {
    if (spells_.size() == spells_kept_max) {
        full_since_ = full_since_.value_or(step);
        return;
    }
    open_spells_[tile.label] = spells_.size();
    spells_.push_back({.tile = tile, .from = step});
}

void TileTracks::close(Label label, std::uint64_t step, End end) {
    if (open_spells_.find(label) == nullptr) return;
    if (const auto spell = std::exchange(open_spells_[label], std::nullopt)) {
        spells_[*spell].until = step;
        spells_[*spell].end = end;
    }
}

std::vector<const TileTracks::Spell*> TileTracks::spells_to_write(std::uint64_t opening) const {
    std::vector<const Spell*> spells;
    spells.reserve(spells_.size());
    for (const Spell& spell : spells_) spells.push_back(&spell);
    if (spells.size() <= spells_written_max) return spells;

    Cell centre = spells_.front().tile.cell;
    for (const auto& [step, cell] : cells_by_step_) {
        centre = cell;
        if (step >= opening) break;
    }
    const auto squared = [](std::int64_t cells) { return cells * cells; };
    std::ranges::stable_sort(spells, {}, [&](const Spell* spell) {
        const Cell cell = spell->tile.cell;
        return squared(cell.x - centre.x) + squared(cell.y - centre.y) + squared(cell.z - centre.z);
    });
    spells.resize(spells_written_max);
    return spells;
}

void TileTracks::write(Json& reel, const WorldSetup& setup, const Labels& labels, std::uint64_t opening) const {
    Json shapes = Json::array();
    std::map<std::pair<TileTypeIndex, Rotation>, std::size_t> shape_numbers;
    Json tiles = Json::array();
    std::set<std::pair<std::int64_t, std::int64_t>> columns;
    for (const Spell* spell : spells_to_write(opening)) {
        const Tile& tile = spell->tile;
        const TileSpec& type = (*setup.content)[tile.type];
        const auto [shape, is_new] = shape_numbers.try_emplace({tile.type, tile.rotation}, shape_numbers.size());
        if (is_new) shapes.push_back(shape_json(type, tile.rotation));
        columns.emplace(tile.cell.x, tile.cell.z);

        Json entry = {{"name", printable(labels[tile.label])},
                      {"shape", shape->second},
                      {"cell", to_json(tile.cell)},
                      {"from", spell->from}};
        if (spell->end != End::not_yet) entry["until"] = spell->until;
        if (spell->end >= End::removed) entry["end"] = spell->end == End::fell ? "fell" : "removed";
        if (tile.health < type.health) entry["damaged"] = true;
        tiles.push_back(std::move(entry));
    }
    reel["shapes"] = shapes;
    reel["tiles"] = std::move(tiles);
    reel["ground"] = ground_json(setup.terrain.get(), columns);
}

std::optional<std::string> TileTracks::omission() const {
    if (spells_.size() <= spells_written_max) return std::nullopt;
    const std::string also = full_since_ ? fmt::format(", and none that came after step {}", *full_since_) : "";
    return fmt::format("The grid is large: this page holds only the {} tiles nearest to the step at which it opens{}.",
                       spells_written_max, also);
}

}  // namespace stockade::viewer
