// What stands in a game, on whatever target it is played. It says what it does not know.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/world.hpp"
#include "properties/state/listing.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

/// Each call costs what it returns. What the target does not know stays at its default.
class StateView {
public:
    /// What not every target can tell. All can tell which things and parts stand.
    enum class Detail : std::uint8_t { slots, zones, ground, sync_words };

    /// An engine is known to tell a detail only once it has listed some of it, so the answer can turn true later.
    virtual bool knows(Detail detail) const = 0;

    virtual std::size_t size() const = 0;
    /// Of all structures and tiles, in ascending order.
    virtual std::vector<Label> labels() const = 0;
    virtual std::optional<PlainStructure> structure(Label label) const = 0;
    virtual std::optional<Tile> tile(Label label) const = 0;
    virtual PlainGround ground() const = 0;

    /// Null unless the state is a World, which alone has hashes, snapshots and the geometry of tiles.
    virtual const World* world() const { return nullptr; }
    /// Null unless an engine listed the state, perhaps with values of its own.
    virtual const Listing* listing() const { return nullptr; }

protected:
    ~StateView() = default;
};

/// The world must outlive it.
class WorldView final : public StateView {
public:
    explicit WorldView(const World& world) : world_(world) {}

    bool knows(Detail /*detail*/) const override { return true; }
    std::size_t size() const override { return world_.structures().all().size() + world_.grid().size(); }
    std::vector<Label> labels() const override;
    std::optional<PlainStructure> structure(Label label) const override;
    std::optional<Tile> tile(Label label) const override { return world_.grid().find(label); }
    PlainGround ground() const override;
    const World* world() const override { return &world_; }

private:
    const World& world_;
};

/// The labels that the action just applied named or changed, in order and once each. Some may be free by now. A load
/// changes everything, and names nothing.
std::vector<Label> labels_touched_by(const Action& action, const World& world);

}  // namespace stockade
