#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "core/label_map.hpp"
#include "core/world.hpp"
#include "properties/black_box/engine_context.hpp"
#include "properties/black_box/ledger.hpp"
#include "properties/black_box/played_step.hpp"
#include "properties/black_box/rounds.hpp"
#include "properties/state/state_view.hpp"

namespace stockade {

/// A collapse that travels a tile at a time may outlast several settling times, and that is no fault.
constexpr int settling_rounds_max = 256;

/// One game on an engine, from `reset`. It checks what each step shows at once, and remembers what the probes at the
/// end will need. Any call may throw EngineFailure.
class Playthrough final : public StateView {
public:
    explicit Playthrough(EngineContext& context) : context_(context), ledger_(context) {}

    /// Resets the engine.
    void start();
    /// A copy that serves only as a view of the state as it is now.
    Playthrough without_history() const;

    /// The result lasts until the next call.
    const PlayedStep& play(const Action& action);
    /// Waits until a whole settling time changes nothing, and checks what is due by then. False if that never comes.
    /// These waits are no steps of the log: what they show is blamed on the last one.
    bool settle();

    const std::vector<PlayedStep>& steps() const { return steps_; }
    std::vector<Action> actions() const;
    const Listing& listed() const { return listing_; }
    /// The accepted `tile` or `place` that last used a label; null if there is none.
    const Action* placement_of(Label label) const;
    /// Null if no structure was placed under the label.
    const StructureSpec* type_of(Label label) const;
    /// The type of the tile that was placed under the label, for a finding's cause; empty if there is none.
    std::string tile_type_of(Label label) const;
    /// Whether the value is about a slot of a structure.
    bool is_of_a_slot(const ListedValue& value) const;
    /// Whether a verb of the engine's own has named the tile, so that its placement may no longer say what or where it
    /// is.
    bool is_altered(Label label) const { return altered_.contains(label); }
    /// Whether one that names no thing has been accepted, which may have changed anything.
    bool is_world_altered() const { return is_world_altered_; }
    /// Whether placing the standing tiles again can give this world: none is altered, and nor is the world itself.
    bool follows_from_its_placements() const;
    /// The round of play that the last step ended with more in a wallet; empty if there is none.
    std::span<const PlayedStep> gainful_round() const;
    /// The tiles that went by themselves since a player last changed anything.
    const std::vector<Label>& fallen() const { return fallen_; }
    const std::set<ClientIndex>& clients() const { return clients_; }
    /// Whether the last step showed something that only settling or probing can judge.
    bool needs_settling() const { return needs_settling_; }
    /// Higher than any that the steps use.
    Label unused_label() const { return id_at<Label>(label_count_); }

    bool knows(Detail detail) const override;
    std::size_t size() const override { return listing_.things.size(); }
    std::vector<Label> labels() const override { return listing_.things; }
    std::optional<PlainStructure> structure(Label label) const override;
    std::optional<Tile> tile(Label label) const override;
    PlainGround ground() const override;
    const Listing* listing() const override { return &listing_; }

private:
    /// Null unless the label was last used for a tile.
    const Action* tile_placement_of(Label label) const;
    PlayedStep exchange(const Action& action);
    void note_accepted(const PlayedStep& step);
    void note_change(const PlayedStep& step);
    void note_details(const Listing& came);
    void check_placement(const PlayedStep& step);
    void check_overlaps(const PlayedStep& step);
    void check_owner(const PlayedStep& step);
    void note_connections(const Action& action);
    void note_own_verb(const Action& action);
    void note_fallen(const PlayedStep& step);
    void check_restart(const PlayedStep& step);
    void compare_with_core(const PlayedStep& step);
    void compare_standing(bool allows_late_collapse);
    void check_what_is_due();
    bool is_settled() const;
    std::uint64_t now() const { return step_number_; }

    /// An accepted action that `list` has yet to show. A game may take time over it.
    struct PendingEffect {
        Action action;
        std::uint64_t step = 0;
        bool may_have_fallen = false;  ///< a tile that was still going up when its support may have gone
    };

    EngineContext& context_;
    std::vector<PlayedStep> steps_;
    std::uint64_t step_number_ = 0;
    Listing listing_;
    LabelMap<Action> placements_;
    std::size_t label_count_ = 0;
    std::map<Label, PendingEffect> pending_;
    std::set<Label> struck_;
    std::vector<Label> fallen_;
    std::set<ClientIndex> clients_;
    Milliseconds delays_ = 0;                        ///< that the network was told to add
    std::optional<Milliseconds> quiet_for_ = never;  ///< since the last change; none if no `wait` has followed it
    bool is_shaken_ = false;                         ///< a tile was struck, and the world has not settled since
    bool needs_settling_ = false;
    std::set<Label> altered_;
    bool is_world_altered_ = false;
    Rounds rounds_;
    std::set<Detail> details_listed_;
    Ledger ledger_;
    std::optional<World> core_;  ///< for `matches-core`, until its first difference from the engine
};

}  // namespace stockade
