#pragma once

#include <stockade/state.hpp>

#include "core/world.hpp"
#include "properties/state/labels.hpp"

namespace stockade::api {

/// The core's world in the installed headers' types. Both must outlive it, and all that stands must have a name in
/// `labels`.
class PublicState final : public State {
public:
    PublicState(const stockade::World& world, const Labels& labels) : world_(world), labels_(labels) {}

    std::optional<Structure> structure(std::string_view label) const override;
    std::optional<Tile> tile(std::string_view label) const override;
    std::vector<Structure> structures() const override;
    std::vector<Tile> tiles() const override;
    std::map<std::string, std::int64_t> ground() const override;
    std::uint64_t hash() const override { return world_.hash(); }
    std::vector<Tile> tiles_in(std::int32_t x, std::int32_t y, std::int32_t z) const override;
    std::vector<Tile> neighbours(std::string_view label) const override;
    bool is_grounded(std::string_view label) const override;
    Verdict can_place(const Tile& tile) const override;

private:
    std::optional<stockade::Tile> standing(std::string_view label) const;
    std::vector<Tile> named(const std::vector<stockade::Tile>& tiles) const;
    Structure named(const stockade::Structure& structure) const;
    Tile named(const stockade::Tile& tile) const;

    const stockade::World& world_;
    const Labels& labels_;
};

}  // namespace stockade::api
