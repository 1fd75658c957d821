// One game on any target, with its invariants checked. Replay, campaigns, shrinking and the viewer know nothing else.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/event.hpp"
#include "properties/own_move.hpp"
#include "properties/signal.hpp"
#include "properties/state/labels.hpp"
#include "properties/state/state_view.hpp"
#include "properties/violations.hpp"

namespace stockade {

enum class Outcome : std::uint8_t {
    accepted,
    refused,
    skipped,  ///< the target lacks the verb
    failed,   ///< the game cannot go on, until `reset`
};

/// Its views last until the next step.
struct StepResult {
    Outcome outcome = Outcome::accepted;
    std::optional<Verdict> verdict;  ///< none if the reason is in a target's own words
    std::string_view own_reason;
    /// A target other than the core tells only which parts were built, and which fell.
    std::span<const Event> events;

    bool is_accepted() const { return outcome == Outcome::accepted; }
    /// Of a refusal; may be empty.
    std::string_view reason() const { return verdict ? name_of(*verdict) : own_reason; }
};

/// "accepted", "refused (its reason)", "skipped" or "not answered".
std::string outcome_text(Outcome outcome, std::string_view reason = {});
std::string outcome_text(Verdict verdict);

/// A moment to go on from: a snapshot where the target has those, and otherwise the actions that led there.
struct Checkpoint {
    std::uint64_t steps = 0;
    std::string snapshot;
    std::vector<Action> actions;
};

/// The tiles that stood with nothing to hold them up, after each step that was examined.
using FloatingTiles = std::map<std::uint64_t, std::vector<Label>>;

/// What only a target at the end of a pipe needs. None of it changes a result.
class Pipeline {
public:
    /// These very actions come next, each followed by a look at the state or not, so they can be sent at once.
    virtual void prefetch(std::span<const Action> actions, bool with_state) = 0;
    virtual std::uint64_t lines_sent() const = 0;
    /// Whether to give up on a silent engine sooner than the user said, as shrinking a hang needs.
    virtual void set_impatient(bool is_impatient) = 0;

protected:
    ~Pipeline() = default;
};

/// One thread uses it at a time.
class CheckedGame {
public:
    /// How much of a game `finish` looks at, where looking at a moment costs playing up to it again.
    enum class Examine : std::uint8_t { the_end, every_moment };

    struct CheckCount {
        std::string_view invariant;
        std::uint64_t times = 0;
    };

    virtual ~CheckedGame() = default;

    /// Starts a game in an empty world. `labels` must outlive the game, and may grow.
    virtual void reset(const Labels& labels) = 0;
    virtual Checkpoint checkpoint() const = 0;
    /// After `reset`. Throws Malformed if the target cannot load it.
    virtual void restore(const Checkpoint& checkpoint) = 0;

    /// The action passes `validate`. The result lasts until the next call.
    virtual const StepResult& apply(const Action& action) = 0;
    /// Asks for the costly checks of this moment. False if they have to wait for `finish`.
    virtual bool audit() = 0;
    /// Ends the game with the costly checks. The state stays as the last step left it.
    virtual void finish(Examine examine) = 0;

    /// In the order of finding. The costly checks may add some of earlier steps.
    virtual std::span<const Violation> violations() const = 0;
    /// Lasts until the next call that changes the game.
    virtual const StateView& state() const = 0;
    /// A script's member or an engine's own value, on the server or on a client, as a scenario's word. It is empty if
    /// this thing has no such value, and none if the target has no values at all.
    virtual std::optional<std::string> value(Label /*label*/, std::string_view /*name*/,
                                             std::optional<ClientIndex> /*client*/) {
        return std::nullopt;
    }

    /// Whether the target has an item of that class, beside those of the content.
    virtual bool knows_item(std::string_view /*name*/) const { return false; }
    /// A few actions in the target's own verbs that are worth trying now; none if it has no such verbs.
    virtual std::vector<Action> own_move(const OwnMoveRequest& /*request*/) const { return {}; }
    /// What the last step, which did not fail, brought about or came near to. Asking again may give fewer.
    virtual std::vector<Signal> take_signals() { return {}; }

    /// The labels that the last step, which was this action, named or changed. After a load, any may have changed.
    virtual std::vector<Label> touched_by(const Action& action) const = 0;
    /// What it changed, in phrases with semicolons between. Pass them through `printable` for a terminal.
    virtual std::string describe_changes(const Action& action) const = 0;

    /// Adds what the target knows of a finding that this game might have, such as that the game rests on a guess.
    virtual void qualify(Finding& /*finding*/) {}
    /// After `finish`, on a target whose tiles can float. It may play the game again, and changes no violation.
    virtual FloatingTiles trace_floating_tiles() { return {}; }
    /// What `finish` left out, a phrase each.
    virtual std::vector<std::string> omissions() const { return {}; }
    /// How often each invariant had something to judge in all games, on a target that may give it nothing.
    virtual std::vector<CheckCount> check_counts() const { return {}; }
    /// Null unless the target is at the end of a pipe.
    virtual Pipeline* pipeline() { return nullptr; }

    void prefetch(std::span<const Action> actions) {
        if (Pipeline* const pipe = pipeline()) pipe->prefetch(actions, true);
    }
};

}  // namespace stockade
