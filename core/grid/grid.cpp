#include "core/grid/grid.hpp"

#include <algorithm>
#include <utility>

#include "core/grid/terrain.hpp"
#include "core/malformed.hpp"

namespace stockade {
namespace {

constexpr bool stands(const Tile& tile) { return tile.health > 0; }

}  // namespace

Grid::Grid(const std::vector<TileSpec>& types, std::shared_ptr<const Heightmap> terrain)
    : shapes_(std::make_shared<const std::vector<Shape>>(compile_shapes(types))),
      terrain_(terrain ? std::move(terrain) : std::make_shared<const Heightmap>()) {
    require_well_formed(*terrain_);
}

Verdict Grid::place(Label label, TileTypeIndex type, Cell cell, Rotation rotation) {
    Tile tile{label, type, cell, rotation};
    require_in_range(tile);
    removed_.clear();

    if (contains(label)) return Verdict::name_taken;
    const Verdict alone = judge_alone(tile);
    if (alone != Verdict::accepted && alone != Verdict::unsupported) return alone;
    const TileSlot support = alone == Verdict::accepted ? ground : find_connected(tile, [](TileSlot) { return true; });
    if (support == no_tile_slot) return Verdict::unsupported;

    tile.health = shape_of(tile).health;
    const TileSlot slot = insert(tile);
    if (form_ != Form::forest) rest_on(slot, support);
    if (form_ == Form::forest || slot < slots_in_forest_) add_to_forest(slot, support == ground);
    if (form_ == Form::growing_forest) grow_forest(0);
    return Verdict::accepted;
}

Verdict Grid::hit(Label label, Health thousandths) {
    well_formed(thousandths >= 0, "damage is negative");
    const TileSlot slot = slot_of(label);
    if (slot == no_tile_slot || tiles_[slot].health <= thousandths) return remove(label);

    removed_.clear();
    Tile& tile = tiles_[slot];
    hash_ -= hash_of_tile(tile);
    tile.health -= thousandths;
    hash_ += hash_of_tile(tile);
    return Verdict::accepted;
}

Verdict Grid::remove(Label label) {
    removed_.clear();
    const TileSlot slot = slot_of(label);
    if (slot == no_tile_slot) return Verdict::no_tile;
    remove_and_collapse(slot);
    return Verdict::accepted;
}

std::optional<Tile> Grid::find(Label label) const {
    const TileSlot slot = slot_of(label);
    return slot == no_tile_slot ? std::nullopt : std::optional(tiles_[slot]);
}

std::vector<Tile> Grid::tiles() const {
    std::vector<Tile> standing;
    standing.reserve(size());
    std::ranges::copy_if(tiles_, std::back_inserter(standing), stands);
    if (!std::ranges::is_sorted(standing, {}, &Tile::label)) std::ranges::sort(standing, {}, &Tile::label);
    return standing;
}

Hash Grid::hash_from_scratch() const {
    Hash sum = 0;
    for (const Tile& tile : tiles_) {
        if (stands(tile)) sum += hash_of_tile(tile);
    }
    return sum;
}

void Grid::clear() {
    for (const Tile& tile : tiles_) {
        if (!stands(tile)) continue;
        slots_by_label_[index_of(tile.label)] = no_tile_slot;
        if (cells_.first_in(tile.cell) != no_tile_slot) cells_.exchange_first(tile.cell, no_tile_slot);
    }
    cells_.forget_bricks();
    tiles_.clear();
    links_.clear();
    bearings_.clear();
    spare_slots_.clear();
    removed_.clear();
    hash_ = 0;
    forest_.clear();
    form_ = Form::routes;
    slots_in_forest_ = 0;
    route_debt_ = 0;
    tiles_searched_ = 0;
}

void Grid::restore(std::span<const Tile> tiles) {
    clear();
    try {
        restore_into_empty(tiles);
    } catch (const Malformed&) {
        clear();
        throw;
    }
}

void Grid::restore_into_empty(std::span<const Tile> tiles) {
    std::vector<TileSlot>& unrouted = orphans_;
    unrouted.clear();
    for (const Tile& tile : tiles) {
        require_in_range(tile);
        well_formed(stands(tile) && tile.health <= shape_of(tile).health, "a tile's health is out of range");
        well_formed(!contains(tile.label), "two tiles have one label");
        const Verdict alone = judge_alone(tile);
        well_formed(alone == Verdict::accepted || alone == Verdict::unsupported, "a tile is where none can be placed");
        const TileSlot slot = insert(tile);
        if (alone == Verdict::accepted) {
            rest_on(slot, ground);
        } else {
            unrouted.push_back(slot);
        }
    }
    // Most tiles find a support at the first look. Only the others need a search, which looks at every neighbour.
    std::erase_if(unrouted, [&](TileSlot slot) { return rest_on_a_neighbour(slot); });
    for (const TileSlot slot : unrouted) {
        if (!has_route(slot) && rest_on_a_neighbour(slot)) spread_route_from(slot);
    }
    well_formed(std::ranges::all_of(unrouted, [&](TileSlot slot) { return has_route(slot); }),
                "a tile has no chain of connections to the ground");
    if (form_ == Form::growing_forest) switch_to_forest();
}

/// Returns whether any had a route.
bool Grid::rest_on_a_neighbour(TileSlot slot) {
    const TileSlot support = find_connected(tiles_[slot], [&](TileSlot neighbour) { return has_route(neighbour); });
    if (support != no_tile_slot) rest_on(slot, support);
    return support != no_tile_slot;
}

void Grid::spread_route_from(TileSlot start) {
    marked_.assign(1, start);
    for (std::size_t next = 0; next < marked_.size(); ++next) {
        find_connected(tiles_[marked_[next]], [&](TileSlot neighbour) {
            if (has_route(neighbour)) return false;
            rest_on(neighbour, marked_[next]);
            marked_.push_back(neighbour);
            return false;
        });
    }
}

Hash Grid::hash_of_tile(const Tile& tile) const {
    const auto pair = [](auto high, auto low) {
        return std::uint64_t{static_cast<std::uint32_t>(high)} << 32 | static_cast<std::uint32_t>(low);
    };
    return hash_of(shape_of(tile).hash, pair(tile.label, tile.cell.y), pair(tile.cell.x, tile.cell.z), tile.health);
}

void Grid::require_in_range(const Tile& tile) const {
    well_formed(index_of(tile.label) < label_limit, "a label is out of range");
    well_formed(index_of(tile.type) < shapes_->size() / rotation_count, "a tile type is out of range");
    well_formed(index_of(tile.rotation) < rotation_count, "a rotation is out of range");
}

bool Grid::overlaps(const Tile& tile) const {
    for (const Contact& claim : shape_of(tile).claims) {
        TileSlot slot = cells_.first_in(tile.cell + claim.step);
        for (; slot != no_tile_slot; slot = links_[slot].next_in_cell) {
            if ((claim.mask & shape_of(tiles_[slot]).occupancy) != 0) return true;
        }
    }
    return false;
}

Verdict Grid::judge_alone(const Tile& tile) const {
    if (!in_bounds(tile.cell)) return Verdict::out_of_bounds;
    const Footing footing = footing_of(*terrain_, tile.cell, shape_of(tile).points);
    if (footing == Footing::off_the_map) return Verdict::out_of_bounds;
    if (overlaps(tile)) return Verdict::occupied;
    if (footing == Footing::underground) return Verdict::underground;
    return footing == Footing::grounded ? Verdict::accepted : Verdict::unsupported;
}

TileSlot Grid::insert(const Tile& tile) {
    auto slot = static_cast<TileSlot>(tiles_.size());
    if (spare_slots_.empty()) {
        tiles_.emplace_back();
        links_.emplace_back();
        if (form_ != Form::forest) bearings_.emplace_back();
    } else {
        slot = spare_slots_.back();
        spare_slots_.pop_back();
    }
    tiles_[slot] = tile;
    links_[slot] = {.points = shape_of(tile).points & connectivity_all,
                    .next_in_cell = cells_.exchange_first(tile.cell, slot)};
    if (index_of(tile.label) >= slots_by_label_.size()) slots_by_label_.resize(index_of(tile.label) + 1, no_tile_slot);
    slots_by_label_[index_of(tile.label)] = slot;
    hash_ += hash_of_tile(tile);
    return slot;
}

void Grid::erase(TileSlot slot) {
    Tile& tile = tiles_[slot];
    STOCKADE_DEBUG_ASSERT(stands(tile) && slot_of(tile.label) == slot);
    TileSlot before = cells_.first_in(tile.cell);
    if (before == slot) {
        cells_.exchange_first(tile.cell, links_[slot].next_in_cell);
    } else {
        while (links_[before].next_in_cell != slot) before = links_[before].next_in_cell;
        links_[before].next_in_cell = links_[slot].next_in_cell;
    }
    if (form_ == Form::routes) --bearings_[bearings_[slot].footing].load;
    removed_.push_back(tile);
    hash_ -= hash_of_tile(tile);
    slots_by_label_[index_of(tile.label)] = no_tile_slot;
    spare_slots_.push_back(slot);
    tile.health = 0;
}

}  // namespace stockade
