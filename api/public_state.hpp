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

private:
    Structure named(const stockade::Structure& structure) const;
    Tile named(const stockade::Tile& tile) const;

    const stockade::World& world_;
    const Labels& labels_;
};

}  // namespace stockade::api
