#pragma once

#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "fuzz/generators/generator.hpp"
#include "fuzz/generators/own_explorer.hpp"
#include "properties/target.hpp"

namespace stockade {

/// Plays structures on a target whose World it cannot see. The core's generator plans on a shadow: a core that has had
/// only what the target accepted.
class SiteExplorer {
public:
    /// The game must outlive it.
    SiteExplorer(const CheckedGame& game, const WorldSetup& setup, const Traits& traits,
                 const std::vector<TypeIndex>& types);
    SiteExplorer(const SiteExplorer&) = delete;
    SiteExplorer& operator=(const SiteExplorer&) = delete;

    // As for an Explorer.
    void start_run(std::uint64_t seed, std::uint64_t run);
    /// False unless `site` is a structure of a type that it plays.
    bool go_on_from(std::uint64_t seed, std::span<const Action> steps, Label site);
    std::span<const Action> next_move();
    void observe(const Action& action, const StepResult& result);

private:
    bool changes_what_is_possible(const Action& action) const;
    void plan_on_the_shadow();
    const Structure* mirror(Label in_shadow);

    const CheckedGame& game_;
    const std::vector<TypeIndex> types_;
    const bool has_own_actions_;
    World shadow_;
    Generator generator_;
    Structure mirror_;
    OwnExplorer own_;

    Random random_;
    std::uint32_t own_action_percent_ = 0;
    std::size_t steps_left_ = 0;
    LabelMap<Label> labels_in_game_;                      ///< for each of the shadow's
    std::set<std::tuple<Label, Verb, PartName>> toured_;  ///< after each change, the first time that it was made
    std::vector<Action> move_;
    /// What is left of the move, in the shadow's labels; empty for an own action.
    std::span<const Action> shadow_move_;
    bool was_own_action_ = false;
};

}  // namespace stockade
