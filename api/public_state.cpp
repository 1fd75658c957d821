#include "api/public_state.hpp"

#include <algorithm>

#include "api/public_errors.hpp"
#include "api/public_values.hpp"
#include "properties/own_invariant.hpp"
#include "properties/state/in_names.hpp"

namespace stockade::api {
namespace {

double in_hit_points(Health health) { return static_cast<double>(health) / hit_point; }

}  // namespace

const stockade::World& PublicState::world(const char* wanted_for) const {
    if (state_.world() == nullptr) throw OwnInvariant::Unknowable{wanted_for};
    return *state_.world();
}

std::optional<Structure> PublicState::structure(std::string_view label) const {
    const std::optional<Label> known = labels_.find(label);
    const std::optional<PlainStructure> found = known ? state_.structure(*known) : std::nullopt;
    return found ? std::optional(named(*known, *found)) : std::nullopt;
}

std::optional<stockade::Tile> PublicState::standing(std::string_view label) const {
    const std::optional<Label> known = labels_.find(label);
    return known ? state_.tile(*known) : std::nullopt;
}

std::optional<Tile> PublicState::tile(std::string_view label) const {
    const std::optional<stockade::Tile> found = standing(label);
    return found ? std::optional(named(*found)) : std::nullopt;
}

std::vector<Structure> PublicState::structures() const {
    std::vector<Structure> all;
    // A world's own list spares a look at each of its tiles.
    if (state_.world() != nullptr) {
        for (const stockade::Structure* structure : state_.world()->structures().by_label())
            all.push_back(named(structure->label(), in_names(*structure)));
        return all;
    }
    for (const Label label : state_.labels()) {
        if (const std::optional<PlainStructure> structure = state_.structure(label))
            all.push_back(named(label, *structure));
    }
    return all;
}

std::vector<Tile> PublicState::tiles() const {
    if (state_.world() != nullptr) return named(state_.world()->grid().tiles());
    std::vector<Tile> all;
    for (const Label label : state_.labels()) {
        if (const std::optional<stockade::Tile> tile = state_.tile(label)) all.push_back(named(*tile));
    }
    return all;
}

std::vector<Tile> PublicState::tiles_in(std::int32_t x, std::int32_t y, std::int32_t z) const {
    if (state_.world() == nullptr) {
        std::vector<Tile> all = tiles();
        std::erase_if(all, [&](const Tile& tile) { return tile.x != x || tile.y != y || tile.z != z; });
        return all;
    }
    std::vector<stockade::Tile> found;
    state_.world()->grid().for_each_in({x, y, z}, [&](const stockade::Tile& tile) { found.push_back(tile); });
    std::ranges::sort(found, {}, &stockade::Tile::label);
    return named(found);
}

std::vector<Tile> PublicState::neighbours(std::string_view label) const {
    const std::optional<stockade::Tile> found = standing(label);
    return found ? named(world("a tile's neighbours").grid().neighbours_of(*found)) : std::vector<Tile>{};
}

bool PublicState::is_grounded(std::string_view label) const {
    const std::optional<stockade::Tile> found = standing(label);
    return found && world("whether a tile is grounded").grid().is_grounded(*found);
}

Verdict PublicState::can_place(const Tile& tile) const {
    const stockade::World& whole = world("whether a tile could be placed");
    const stockade::Action action = with_public_errors([&] { return placement_of(tile, content_); });
    const std::optional<Label> label = tile.label.empty() ? std::nullopt : labels_.find(tile.label);
    if (label && whole.is_taken(*label)) return public_verdict(stockade::Verdict::name_taken);
    return public_verdict(whole.grid().judge_place(action.tile_type, action.cell, action.rotation));
}

std::map<std::string, std::int64_t> PublicState::ground() const {
    std::map<std::string, std::int64_t> counts;
    for (const auto& [item, count] : state_.ground()) {
        counts.emplace(first_spelling(content_.names().items, item), count);
    }
    return counts;
}

Structure PublicState::named(Label label, const PlainStructure& plain) const {
    Structure result{.label = labels_[label],
                     .type = std::string(type_name(plain, content_)),
                     .open = plain.open,
                     .deleting = plain.deleted_at.has_value()};
    for (const PartSpec& part : plain.type->parts) {
        if (plain.stands(part.name)) result.built.push_back(part.name);
    }
    for (const auto& [slot, stack] : plain.stacks) {
        result.slots.emplace(first_spelling(content_.names().slots, slot), stack.count);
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
    const PlainTile plain = in_names(tile, content_);
    return {.label = labels_[tile.label],
            .type = plain.type,
            .x = plain.cell.x,
            .y = plain.cell.y,
            .z = plain.cell.z,
            .rotation = degrees_of(plain.rotation),
            .health = in_hit_points(plain.health)};
}

}  // namespace stockade::api
