#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "fuzz/generators/placement_odds.hpp"
#include "fuzz/generators/plan.hpp"
#include "properties/target.hpp"

namespace stockade {

/// Plays tiles on an engine whose rules it does not know. It guesses at first, remembers which guesses were accepted,
/// and builds with those. It forgets them between runs, so that a run follows from its number and the replies alone.
class TileExplorer {
public:
    /// What it has built in all runs, clear of the ground.
    struct ShapeCounts {
        std::uint64_t tiles = 0;
        std::uint64_t long_spans = 0;
        std::uint64_t rings = 0;
    };

    /// All but the types must outlive it.
    TileExplorer(const CheckedGame& game, const Content& content, std::vector<TileTypeIndex> types,
                 const Traits& traits);

    // As for an Explorer.
    void start_run(std::uint64_t seed, std::uint64_t run);
    void go_on_from(std::uint64_t seed, std::span<const Action> steps);
    std::span<const Action> next_move();
    void observe(const Action& action, const StepResult& result);

    const ShapeCounts& shape_counts() const { return shape_counts_; }

private:
    /// A type at one rotation.
    struct Piece {
        TileTypeIndex type{};
        std::int32_t degrees = 0;

        bool operator==(const Piece&) const = default;
    };

    /// A way to join one piece to another that the engine has accepted.
    struct Joint {
        Piece from;
        Piece to;
        Cell offset;

        bool operator==(const Joint&) const = default;
    };

    /// One piece laid again and again in a line: a span, a tower or a stair. A ring turns three corners.
    struct Stroke {
        Action tip;
        Cell step;
        int side_length = 0;
        int corners = 0;  ///< still to turn
        int laid = 0;     ///< of this side
        int guesses = 0;  ///< at a direction, before it is given up
        bool is_ring = false;
    };

    static Piece piece_of(const Action& tile) { return {tile.tile_type, tile.degrees()}; }

    void follow_stroke();
    void plan_move();
    void plan_ending();

    Piece any_piece();
    /// Null unless a tile was accepted under the label.
    const Action* placement_of(Label label) const;
    /// Null if no tile stands. It favours the newest, so that builds reach outwards.
    const Action* any_tile();
    const Joint* any_joint_from(Piece piece);
    Cell any_direction_for(Piece piece);
    Cell in_strides(Cell step);
    std::int32_t ground_level() const;
    /// A tile that may be placed next.
    struct Candidate {
        Piece piece;
        Cell cell;
        const Action* anchor = nullptr;
    };
    /// Adds the likeliest of a few that `draw` gives.
    template <class Draw>
    void add_likeliest(Draw draw);
    Candidate any_beside(const Action& anchor, bool stays_aloft);
    const Action& add_tile(Piece piece, Cell cell, const Action* anchor = nullptr);

    // By the game's description, in tile_explorer_design.cpp.
    void choose_habits_for_the_design(Random& random);
    /// Null if it was not declared.
    const Cell* size_of(Piece piece) const { return design_.size_of(content_[piece.type].name); }
    Cell step_between(Piece from, Piece to, Cell direction);
    Cell mostly_in_bounds(Cell cell);
    PlayerIndex mostly_the_owner_of(const Action* tile);
    /// False if it leaves the move to the usual ones.
    bool plan_for_the_design(const Action& tile);
    void use_own_verb(const Action& tile);
    void buy_and_sell();

    void lay_footing();
    void grow();
    void start_stroke();
    void extend_stroke();
    void prop_up();
    void lay_storeys();
    void try_again();
    void refill();
    void strike(Label label);
    void strike_any();
    void undermine();
    void wait();
    void restart();
    void disturb();

    const CheckedGame& game_;
    const Content& content_;
    const GameDesign& design_;
    std::vector<TileTypeIndex> all_types_;
    std::vector<std::string> type_names_;
    Milliseconds settle_;
    ShapeCounts shape_counts_;
    Plan plan_;

    // The run's habits.
    std::vector<TileTypeIndex> types_;
    Cell plot_;
    std::size_t length_ = 0;
    std::uint32_t footing_percent_ = 0;
    std::uint32_t stroke_percent_ = 0;
    std::uint32_t strike_percent_ = 0;
    std::uint32_t disturb_percent_ = 0;
    std::uint32_t patient_percent_ = 0;  ///< of strikes after which the collapse is awaited
    std::uint32_t own_verb_percent_ = 0;
    std::uint32_t storey_percent_ = 0;
    int candidates_ = 1;      ///< of which the likeliest is placed
    Cell stride_;             ///< the size of a piece that it supposes, in cells
    Milliseconds pause_ = 0;  ///< before each placement, for games with a cooldown

    // What the run has done and learnt.
    std::size_t steps_ = 0;
    int endings_left_ = 0;
    std::vector<bool> was_accepted_;  ///< by action of the last move
    std::set<ClientIndex> clients_;
    std::uint32_t next_label_ = 0;
    std::vector<std::optional<Joint>> guesses_;  ///< by action of the last move
    std::vector<Joint> joints_;
    PlacementOdds odds_;
    std::vector<Action> accepted_;  ///< tiles, in order
    std::optional<Action> last_struck_;
    std::optional<Stroke> stroke_;
    bool refills_first_ = false;
    std::bitset<verb_count> skipped_;
};

}  // namespace stockade
