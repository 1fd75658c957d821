#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/world.hpp"
#include "fuzz/generators/large_build.hpp"
#include "fuzz/generators/site_moves.hpp"
#include "fuzz/generators/tile_moves.hpp"
#include "fuzz/played_types.hpp"

namespace stockade {

/// Plays a world towards deep states, with illegal moves among the legal ones. Each run leaves out some kinds of move
/// and stresses others (swarm testing), because a mix of everything undoes itself before it gets far.
class Generator {
public:
    /// `played` is not empty.
    Generator(WorldSetup setup, PlayedTypes played);

    /// From now on, a few runs on the grid build thousands of tiles. That is too slow for an engine that must list its
    /// whole state after each step.
    void allow_large_builds() { large_build_ = LargeBuild::from(setup_, played_.tiles); }

    /// Starts the run that these two numbers decide, and says how many actions it should have.
    std::size_t start_run(std::uint64_t seed, std::uint64_t run);

    /// The next action for the world that has had the run's actions so far. It lasts until the next call.
    const Action& next(const World& world) {
        if (position_ == plan_.actions.size()) plan_move(world);
        return plan_.actions[position_++];
    }
    /// In place of `next`: all the actions of the next move, for an engine that is sent many at once.
    std::span<const Action> next_move(const World& world) {
        plan_move(world);
        return plan_.actions;
    }
    /// If set, it is asked in place of the world for the structure of a label, or null.
    std::function<const Structure*(Label)> find_site;

private:
    enum class Move : std::uint8_t;
    static constexpr std::size_t wheel_size = 256;

    void choose_moves(bool has_sites, bool has_tiles);
    void plan_move(const World& world);
    void move_at_site(Move move, const World& world);
    void change_player();
    void disturb_network(const World& world);

    WorldSetup setup_;
    PlayedTypes played_;
    std::vector<TypeTables> tables_;  ///< by type

    Plan plan_;
    std::size_t position_ = 0;
    std::array<Move, wheel_size> wheel_{};  ///< each move as often as the run makes it
    std::vector<Label> sites_;              ///< where the players keep building

    std::vector<TypeIndex> types_;      ///< that the run places
    PartIndex goal_ = PartIndex::none;  ///< of a run that builds towards one part at a time
    std::uint32_t next_label_ = 0;
    TileMoves tile_moves_;
    std::optional<LargeBuild> large_build_;
    bool is_large_build_ = false;  ///< this run
};

}  // namespace stockade
