#include "api/named_state.hpp"

namespace stockade::api {
namespace {

double in_hit_points(Health health) { return static_cast<double>(health) / hit_point; }

}  // namespace

std::optional<Structure> NamedState::structure(std::string_view label) const {
    const std::optional<Label> known = labels_.find(label);
    const stockade::Structure* found = known ? world_.structures().find(*known) : nullptr;
    return found != nullptr ? std::optional(named(*found)) : std::nullopt;
}

std::optional<Tile> NamedState::tile(std::string_view label) const {
    const std::optional<Label> known = labels_.find(label);
    const std::optional<stockade::Tile> found = known ? world_.grid().find(*known) : std::nullopt;
    return found ? std::optional(named(*found)) : std::nullopt;
}

std::vector<Structure> NamedState::structures() const {
    std::vector<Structure> all;
    for (const stockade::Structure* structure : world_.structures().by_label()) all.push_back(named(*structure));
    return all;
}

std::vector<Tile> NamedState::tiles() const {
    std::vector<Tile> all;
    for (const stockade::Tile& tile : world_.grid().tiles()) all.push_back(named(tile));
    return all;
}

std::map<std::string, std::int64_t> NamedState::ground() const {
    std::map<std::string, std::int64_t> counts;
    const std::span<const std::string> items = world_.content().names().items.all();
    for (std::size_t item = 0; item < items.size(); ++item) {
        if (const std::int64_t count = world_.ground().counts()[item]; count > 0) counts.emplace(items[item], count);
    }
    return counts;
}

Structure NamedState::named(const stockade::Structure& structure) const {
    const StructureType& type = structure.type();
    Structure result{.label = labels_[structure.label()],
                     .type = std::string(structure.type_name()),
                     .built = type.names_of(structure.built()),
                     .open = structure.open,
                     .deleting = structure.is_being_deleted()};
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
        const Stack& stack = structure.stacks()[slot];
        if (!stack.empty()) result.slots.emplace(world_.content().names().slots[type.slots[slot].name], stack.count);
    }
    for (std::size_t zone = 0; zone < type.zones.size() && !structure.is_shelter(); ++zone) {
        result.health.emplace(type.spec->zones[zone].name, in_hit_points(structure.health(id_at<ZoneIndex>(zone))));
    }
    return result;
}

Tile NamedState::named(const stockade::Tile& tile) const {
    return {.label = labels_[tile.label],
            .type = world_.content()[tile.type].name,
            .x = tile.cell.x,
            .y = tile.cell.y,
            .z = tile.cell.z,
            .rotation = degrees_of(tile.rotation),
            .health = in_hit_points(tile.health)};
}

}  // namespace stockade::api
