#include "api/public_state.hpp"

#include <algorithm>

#include "api/public_errors.hpp"
#include "api/public_values.hpp"
#include "properties/state/in_names.hpp"

namespace stockade::api {
namespace {

double in_hit_points(Health health) { return static_cast<double>(health) / hit_point; }

}  // namespace

std::optional<Structure> PublicState::structure(std::string_view label) const {
    const std::optional<Label> known = labels_.find(label);
    const stockade::Structure* found = known ? world_.structures().find(*known) : nullptr;
    return found != nullptr ? std::optional(named(*found)) : std::nullopt;
}

std::optional<stockade::Tile> PublicState::standing(std::string_view label) const {
    const std::optional<Label> known = labels_.find(label);
    return known ? world_.grid().find(*known) : std::nullopt;
}

std::optional<Tile> PublicState::tile(std::string_view label) const {
    const std::optional<stockade::Tile> found = standing(label);
    return found ? std::optional(named(*found)) : std::nullopt;
}

std::vector<Structure> PublicState::structures() const {
    std::vector<Structure> all;
    for (const stockade::Structure* structure : world_.structures().by_label()) all.push_back(named(*structure));
    return all;
}

std::vector<Tile> PublicState::tiles() const { return named(world_.grid().tiles()); }

std::vector<Tile> PublicState::tiles_in(std::int32_t x, std::int32_t y, std::int32_t z) const {
    std::vector<stockade::Tile> found;
    world_.grid().for_each_in({x, y, z}, [&](const stockade::Tile& tile) { found.push_back(tile); });
    std::ranges::sort(found, {}, &stockade::Tile::label);
    return named(found);
}

std::vector<Tile> PublicState::neighbours(std::string_view label) const {
    const std::optional<stockade::Tile> found = standing(label);
    return found ? named(world_.grid().neighbours_of(*found)) : std::vector<Tile>{};
}

bool PublicState::is_grounded(std::string_view label) const {
    const std::optional<stockade::Tile> found = standing(label);
    return found && world_.grid().is_grounded(*found);
}

Verdict PublicState::can_place(const Tile& tile) const {
    const stockade::Action action = with_public_errors([&] { return placement_of(tile, world_.content()); });
    const std::optional<Label> label = tile.label.empty() ? std::nullopt : labels_.find(tile.label);
    if (label && world_.is_taken(*label)) return public_verdict(stockade::Verdict::name_taken);
    return public_verdict(world_.grid().judge_place(action.tile_type, action.cell, action.rotation));
}

std::map<std::string, std::int64_t> PublicState::ground() const {
    std::map<std::string, std::int64_t> counts;
    for (const auto& [item, count] : in_names(world_.ground(), world_.content())) {
        counts.emplace(first_spelling(world_.content().names().items, item), count);
    }
    return counts;
}

Structure PublicState::named(const stockade::Structure& structure) const {
    const PlainStructure plain = in_names(structure);
    Structure result{.label = labels_[structure.label()],
                     .type = std::string(type_name(plain, world_.content())),
                     .open = plain.open,
                     .deleting = plain.deleted_at.has_value()};
    for (const PartSpec& part : plain.type->parts) {
        if (plain.stands(part.name)) result.built.push_back(part.name);
    }
    for (const auto& [slot, stack] : plain.stacks) {
        result.slots.emplace(first_spelling(world_.content().names().slots, slot), stack.count);
    }
    for (const ZoneSpec& zone : plain.type->zones) {
        if (plain.shelter.empty()) result.health.emplace(zone.name, in_hit_points(plain.health(zone)));
    }
    return result;
}

std::vector<Tile> PublicState::named(const std::vector<stockade::Tile>& tiles) const {
    std::vector<Tile> all;
    all.reserve(tiles.size());
    for (const stockade::Tile& tile : tiles) all.push_back(named(tile));
    return all;
}

Tile PublicState::named(const stockade::Tile& tile) const {
    const PlainTile plain = in_names(tile, world_.content());
    return {.label = labels_[tile.label],
            .type = plain.type,
            .x = plain.cell.x,
            .y = plain.cell.y,
            .z = plain.cell.z,
            .rotation = degrees_of(plain.rotation),
            .health = in_hit_points(plain.health)};
}

}  // namespace stockade::api
