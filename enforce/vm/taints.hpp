// Our stand-in for the engine is incomplete, and its gaps look just like a script's own errors. So each value that we
// made up carries a Taint, and a failure that may rest on one is not called an error.
//
// The promise: a failure with no taint comes under any answers of the natives that we lack, unless another failure
// comes first. Taint spreads in three ways to keep it.
//
//   data     What an operation or a native gives is tainted if anything that it read is.
//   regions  A branch on a guess opens a region, which lasts until its paths meet again. Failures inside it are
//            tainted, and at its end so is all that any of its paths could have written.
//   escape   Where that cannot be listed, the guess escapes. A guessed truth is then left open, to be settled by
//            playing again with the other answer. Any other guess taints control, and so all that follows.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "enforce/vm/heap.hpp"

namespace stockade::enforce {

/// Guessed truths, by their reasons, which are the same on every machine.
using Truths = std::set<std::string>;

/// The places that some code may write to.
struct Writes {
    std::vector<Value*> values;
    std::vector<Object*> containers;
    std::vector<Object*> owned;  ///< objects that may gain or lose an owner
};

struct Region {
    const Code* branch = nullptr;
    const Code* end = nullptr;  ///< the statement that it ends with; null if it lasts until the function returns
    const Value* frame = nullptr;
    Taint taint = Taint::none;
    Writes writes;
};

class Taints {
public:
    /// For a value that we made up. Where it is a null, the game would have an object.
    Taint guess(const std::string& reason) { return add(reason, Level::made_up); }
    /// For a value that matters only if it causes a failure, such as a null that scripts test in order to make the
    /// object. Branches take it at its word.
    Taint if_used(const std::string& reason) { return add(reason, Level::if_used); }
    /// For a guessed truth.
    Taint either_way(const std::string& reason) { return add(reason, Level::truth); }
    const std::string& reason(Taint taint) const { return reasons_[static_cast<std::size_t>(taint) / levels]; }

    static bool is_guess(Taint taint) { return level_of(taint) != Level::if_used; }
    /// Whether a value with this taint stands for one that we lack, and was not computed by the scripts.
    static bool is_placeholder(Taint taint) {
        return taint != Taint::none && (level_of(taint) == Level::made_up || level_of(taint) == Level::if_used);
    }
    static bool is_made_up(Taint taint) { return level_of(taint) == Level::made_up; }
    /// The taint of a made-up value with the same reason.
    static Taint as_made_up(Taint taint) { return at_level(taint, Level::made_up); }
    /// The taint of a real value that a guess has chosen.
    static Taint as_chosen(Taint taint) {
        return level_of(taint) == Level::made_up ? at_level(taint, Level::chosen) : taint;
    }
    static Taint guess_in(Taint taint) { return is_guess(taint) ? taint : Taint::none; }

    // Data.

    Taint merge(Taint one, Taint other) { return other == Taint::none || other == one ? one : stronger(one, other); }
    Value mark(Value value, Taint taint) {
        value.taint = merge(value.taint, taint);
        return value;
    }
    /// What the natives that are running have read.
    Taint inputs = Taint::none;

    // Regions.

    std::size_t region_count() const { return regions_.size(); }
    void open_region(Region region) { regions_.push_back(std::move(region)); }
    /// For a branch that is met again, as in a loop. False if its region is not open.
    bool widen_region(const Code& branch, const Value* frame, Taint taint);
    void end_regions_at(const Code& end, const Value* frame) {
        while (!regions_.empty() && regions_.back().end == &end && regions_.back().frame == frame) end_region();
    }
    /// Ends all but the first `count`, and returns their taint.
    Taint end_regions_after(std::size_t count);

    // Escape.

    /// Says that anything from here on may depend on `taint`. It does nothing unless that is a guess.
    void escape(Taint taint);
    bool has_escaped(Taint taint) const;
    /// For a host that acts on what a script gave it.
    Value rely_on(Value value) {
        if (is_guess(value.taint)) escape(value.taint);
        return value;
    }
    /// The first guess or failure that may have changed anything at all.
    Taint control() const { return control_; }
    const Truths& open_truths() const { return open_truths_; }
    /// Why the code that is running might not run in the game.
    Taint of_path() const;

    /// For a host that knows the guess which has escaped to have changed nothing that it judges.
    void forget_control() { control_ = Taint::none; }
    /// Forgets what has escaped, and answers each truth with no.
    void start_game(Taint control = Taint::none);
    /// Runs `step` with no control taint, and returns the one that it ends with. The earlier one is then put back.
    Taint isolate(const std::function<void()>& step);
    /// Set by a certain failure, after which the scripts run on in a way that we only guess. It taints every failure
    /// until the host clears it, as it may once the scripts are at rest.
    Taint aftermath = Taint::none;
    /// The truths that are guessed to be yes.
    Truths flipped;

private:
    enum class Level : std::uint8_t { if_used, truth, chosen, made_up };
    static constexpr unsigned levels = 4;

    static Taint taint_of(std::size_t position, Level level) {
        return std::bit_cast<Taint>(static_cast<std::uint16_t>(position * levels + static_cast<std::size_t>(level)));
    }
    static Level level_of(Taint taint) {
        return std::bit_cast<Level>(static_cast<std::uint8_t>(static_cast<unsigned>(taint) % levels));
    }
    static Taint at_level(Taint taint, Level level) {
        return taint_of(static_cast<std::size_t>(taint) / levels, level);
    }
    Taint add(const std::string& reason, Level level);
    Taint stronger(Taint one, Taint other);
    Taint end_region();

    std::vector<std::string> reasons_ = {"", "something that the stand-in lacks"};
    std::map<std::string, std::size_t> positions_;
    std::vector<Region> regions_;
    Taint control_ = Taint::none;
    Truths open_truths_;
};

/// Each open truth doubles the games that it takes to settle a finding.
constexpr std::size_t open_truths_max = 5;

/// Settles a finding by playing again with every other choice of answers to the `open` truths. `play` gives the truths
/// that its own game left open, or nothing if the finding did not come. Returns a truth on which the finding may rest.
std::optional<std::string> deciding_truth(const Truths& open,
                                          const std::function<std::optional<Truths>(const Truths& flipped)>& play);

}  // namespace stockade::enforce
