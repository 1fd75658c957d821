#pragma once

#include <stockade/state.hpp>

#include "core/world.hpp"
#include "properties/state/labels.hpp"
#include "properties/state/state_view.hpp"

namespace stockade::api {

/// A state in the installed headers' types. All three arguments must outlive it, and all that stands must have a name
/// in `labels`. On a target other than the core, a question of hashes or geometry throws OwnInvariant::Unknowable.
class PublicState final : public State {
public:
    PublicState(const StateView& state, const stockade::Content& content, const Labels& labels)
        : state_(state), content_(content), labels_(labels) {}

    std::optional<Structure> structure(std::string_view label) const override;
    std::optional<Tile> tile(std::string_view label) const override;
    std::vector<Structure> structures() const override;
    std::vector<Tile> tiles() const override;
    std::map<std::string, std::int64_t> ground() const override;
    std::uint64_t hash() const override { return world("the state's hash").hash(); }
    std::vector<Tile> tiles_in(std::int32_t x, std::int32_t y, std::int32_t z) const override;
    std::vector<Tile> neighbours(std::string_view label) const override;
    bool is_grounded(std::string_view label) const override;
    Verdict can_place(const Tile& tile) const override;

private:
    const stockade::World& world(const char* wanted_for) const;
    std::optional<stockade::Tile> standing(std::string_view label) const;
    std::vector<Tile> named(const std::vector<stockade::Tile>& tiles) const;
    Structure named(Label label, const PlainStructure& plain) const;
    Tile named(const stockade::Tile& tile) const;

    const StateView& state_;
    const stockade::Content& content_;
    const Labels& labels_;
};

}  // namespace stockade::api
