// Whose code a log is played on. The command line chooses one, and nothing below it asks which.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "properties/checked_game.hpp"
#include "properties/coverage.hpp"
#include "properties/game_design.hpp"
#include "properties/invariant.hpp"

namespace stockade {

class Engine;

struct Traits {
    Needs needs = Needs::nothing;  ///< for the logs of its findings
    /// An action costs a thousand times what it does on the core, so work is limited by the clock and shrinking
    /// tries less.
    bool is_slow = false;
    Milliseconds settle = 10'000;   ///< how long its game may take to finish a collapse, or to tell its clients
    bool lists_in_full = false;     ///< it tells slots, zones, gates and sync words just as the core would
    bool has_own_actions = false;   ///< generated games may ask it for moves
    bool is_guided = false;         ///< a campaign goes on from the games whose signals were new
    bool keeps_own_books = false;   ///< it judges what its own verbs do to materials, and may hand out other items
    bool may_share_state = false;   ///< its games may use the same globals, so only the user can ask for several jobs
    bool answers_describe = false;  ///< its author gives the design, and with it any `do` verbs
    GameDesign design;
};

struct Target {
    /// A fresh game, which shares no state with any other. If `only` is not null, it may leave out the other
    /// invariants. Many threads may call it at once. Throws InputError if the target cannot play this content.
    using Open = std::function<std::unique_ptr<CheckedGame>(const WorldSetup& setup, const Rule* only)>;

    std::string name;  ///< "the engine"; empty for the core, which goes by its rule set
    Traits traits;
    Open open;
    /// If set, a fresh game with no checks around it, for measuring.
    std::function<std::unique_ptr<Engine>(const WorldSetup&)> open_unchecked;
    std::vector<std::string> invariants;            ///< that it checks, a host's among them
    std::optional<std::vector<std::string>> types;  ///< to play; with no list, the content says
    /// If set, how many games in its own verbs it takes to meet each of its items and actions.
    std::function<std::size_t()> own_games;
    /// What the shards of one campaign must agree on, by name.
    std::vector<std::pair<std::string, std::string>> facts;
    /// Known before anyone plays, such as scripts that do not compile. Every command that plays reports them.
    std::vector<Finding> findings;
    /// If set, reads its code for likely mistakes. Only `check` asks.
    std::function<std::vector<Finding>()> lint;

    /// If set, what all games so far have left out, a phrase each. That is coverage, and no gap.
    std::function<std::vector<std::string>()> omissions;

    /// If set, how much of the user's code all games so far have run.
    std::function<Coverage()> coverage;

    /// If set, the text of a script of the user's own, by the file that findings name; none for anyone else's.
    std::function<std::optional<std::string_view>(const std::string& file)> own_source;

    /// "under standard", or "on the engine".
    std::string place(RuleSet rules) const {
        return name.empty() ? "under " + std::string(name_of(rules)) : "on " + name;
    }
};

/// Stockade's own simulation.
Target core_target(Invariants invariants = standard_invariants());

}  // namespace stockade
