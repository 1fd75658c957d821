// Shrinking with "still fails" judged by a target's invariants.
#include <algorithm>
#include <chrono>

#include "base/assert.hpp"
#include "fuzz/shrinker.hpp"
#include "properties/black_box/engine.hpp"

namespace stockade {
namespace {

constexpr std::chrono::seconds slow_pass_time_max{60};
constexpr std::size_t many_steps = 32;

class ViolationShrinker {
public:
    ViolationShrinker(Log log, Finding failure, const Target& target, std::uint64_t effort_max,
                      std::function<bool(const Finding&)> is_unwanted)
        : log_(std::move(log)),
          failure_(std::move(failure)),
          target_(target),
          type_names_(target.types.value_or(std::vector<std::string>())),
          effort_max_(effort_max),
          is_unwanted_(std::move(is_unwanted)) {}

    /// One game for all attempts is fast, but misleads if anything outlives its `reset`.
    std::optional<Shrunk> shrink() {
        if (failure_.id() != "replay-deterministic" || !target_.traits.is_slow) {
            const std::unique_ptr<CheckedGame> game = open();
            if (Pipeline* const pipeline = game->pipeline()) pipeline->set_impatient(is_engine_silence(failure_));
            const auto on_one_game = [&](std::span<const Step> steps) { return failing(*game, steps, log_.labels); };
            const std::optional<Shrunk> on_one = shrink_within_budget(on_one_game);
            // The log may fail again only with another type.
            if (auto shrunk = shrunk_for_any_type(Log(on_one ? on_one->log : log_), on_one_game)) return shrunk;
            if (std::optional<Shrunk> shrunk = confirmed(on_one)) return shrunk;
        }
        std::optional<Shrunk> shrunk =
            shrink_within_budget([&](std::span<const Step> steps) { return failing(*open(), steps, log_.labels); });
        if (!shrunk) return std::nullopt;
        shrunk = confirmed(std::move(shrunk));
        return shrunk ? shrunk : confirmed(Shrunk{log_});
    }

    /// A tile's type is part of a cause. So that one bug is one finding, the same steps are tried with each type
    /// that the target names before it, and the first that breaks the same rule gives the finding its cause.
    Shrunk with_first_tile_type(Shrunk shrunk) {
        const auto is_a_tile = [](const Step& step) { return step.action.verb == Verb::tile; };
        const auto& types = shrunk.log.header.setup.content->names().tile_types;
        for (const std::string& name : type_names_) {
            const std::optional<TileTypeIndex> type = types.find(name);
            if (!type || std::ranges::none_of(shrunk.log.steps, is_a_tile)) continue;
            const std::optional<std::string> cause = cause_with_type(name);
            if (!cause || *cause == failure_.subject.cause) break;
            Shrunk retyped = shrunk;
            for (Step& step : retyped.log.steps) {
                if (is_a_tile(step) && is_in_the_cause(types[step.action.tile_type])) step.action.tile_type = *type;
            }
            const std::string own_cause = std::exchange(failure_.subject.cause, *cause);
            if (std::optional<Shrunk> other = confirmed(std::move(retyped))) return std::move(*other);
            failure_.subject.cause = own_cause;
        }
        return shrunk;
    }

private:
    std::unique_ptr<CheckedGame> open() const { return target_.open(log_.header.setup, failure_.rule); }

    /// Where the type is a whole word of the cause, or `npos`.
    std::size_t position_in_the_cause(std::string_view type) const {
        return (' ' + failure_.subject.cause + ' ').find(' ' + std::string(type) + ' ');
    }
    bool is_in_the_cause(std::string_view type) const { return position_in_the_cause(type) != std::string::npos; }

    /// None if the cause names no type.
    std::optional<std::string> cause_with_type(const std::string& other) const {
        const auto named =
            std::ranges::find_if(type_names_, [&](const std::string& type) { return is_in_the_cause(type); });
        if (named == type_names_.end()) return std::nullopt;
        return std::string(failure_.subject.cause).replace(position_in_the_cause(*named), named->size(), other);
    }

    std::optional<Failing> failing(CheckedGame& game, std::span<const Step> steps, const Labels& labels) {
        start_attempt(game, log_.header, labels, steps);
        // What was sent ahead has to be played to its end.
        const bool plays_all = game.pipeline() != nullptr;
        std::size_t looked_at = 0;
        const auto has_failed = [&] {
            const std::span<const Violation> all = game.violations();
            while (looked_at < all.size() && !is_the_failure(all[looked_at].finding)) ++looked_at;
            return looked_at < all.size();
        };
        // A step costs the reference model every tile that stands, and any other invariant a few.
        const std::size_t step_effort_max = failure_.id() == "matches-reference" ? label_limit : 64;
        std::vector<bool> refused;
        for (std::size_t step = 0; step < steps.size() && (plays_all || !has_failed()); ++step) {
            const Outcome outcome = game.apply(steps[step].action).outcome;
            refused.push_back(outcome == Outcome::refused || outcome == Outcome::skipped);
            effort_ += 1 + std::min(game.state().size(), step_effort_max);
        }
        if (!has_failed()) {
            game.finish(CheckedGame::Examine::the_end);
            looked_at = 0;
        }
        if (!has_failed()) return std::nullopt;
        return Failing{game.violations()[looked_at], std::move(refused)};
    }

    std::optional<Shrunk> shrink_within_budget(const StillFails& still_fails) {
        const auto deadline = std::chrono::steady_clock::now() + slow_pass_time_max;
        bool is_spent = false;
        effort_ = 0;
        const auto within_budget = [&](std::span<const Step> steps) {
            is_spent = is_spent ||
                       (target_.traits.is_slow ? std::chrono::steady_clock::now() >= deadline : effort_ > effort_max_);
            return is_spent ? std::nullopt : still_fails(steps);
        };
        std::optional<Shrunk> shrunk = stockade::shrink(log_, within_budget, {.is_slow = target_.traits.is_slow});
        if (shrunk) shrunk->was_cut_short = is_spent;
        return shrunk;
    }

    /// With the finding as a fresh game gives it, so that an engine's output is of this game alone.
    std::optional<Shrunk> confirmed(std::optional<Shrunk> shrunk) {
        std::optional<Failing> again = shrunk ? failing(*open(), shrunk->log.steps, shrunk->log.labels) : std::nullopt;
        if (!again) return std::nullopt;
        return Shrunk{std::move(shrunk->log), std::move(again->violation.finding), shrunk->was_cut_short};
    }

    bool is_the_failure(const Finding& found) const {
        if (!failure_.stack.empty() && (found.where != failure_.where || (is_unwanted_ && is_unwanted_(found))))
            return false;
        if (!takes_any_type_) return found.is_same_fault(failure_);
        return std::ranges::any_of(type_names_, [&](const std::string& name) {
            return found.rule == failure_.rule && found.subject.cause == cause_with_type(name);
        });
    }

    /// Where a fault takes many tiles, the type that it hits is chance: it changes with each tile that goes, and may
    /// follow the order of a hash table. A log that then gets far shorter has slipped to another fault.
    std::optional<Shrunk> shrunk_for_any_type(const Log& log, const StillFails& still_fails) {
        if (log.steps.size() < many_steps || type_names_.empty() || !cause_with_type(type_names_.front()))
            return std::nullopt;
        const Log original = std::exchange(log_, log);
        takes_any_type_ = true;
        std::optional<Shrunk> shrunk = confirmed(shrink_within_budget(still_fails));
        takes_any_type_ = false;
        log_ = original;
        if (!shrunk || 3 * shrunk->log.steps.size() < log.steps.size()) return std::nullopt;
        failure_.subject.cause = shrunk->finding.subject.cause;
        return shrunk;
    }

    Log log_;
    Finding failure_;
    const Target& target_;
    std::vector<std::string> type_names_;
    std::uint64_t effort_max_;
    std::function<bool(const Finding&)> is_unwanted_;
    std::uint64_t effort_ = 0;
    bool takes_any_type_ = false;
};

}  // namespace

std::optional<Shrunk> shrink(Log log, const Violation& failure, const Target& target, std::uint64_t effort_max,
                             const std::function<bool(const Finding&)>& is_unwanted) {
    STOCKADE_ASSERT(failure.finding.rule != nullptr);
    const auto attempt = [&](Log from) {
        ViolationShrinker shrinker(std::move(from), failure.finding, target, effort_max, is_unwanted);
        std::optional<Shrunk> shrunk = shrinker.shrink();
        return shrunk ? std::optional(shrinker.with_first_tile_type(std::move(*shrunk))) : std::nullopt;
    };
    // The checks that follow a log's last step are then made at the right moment.
    if (failure.step < log.steps.size()) {
        Log start = log;
        start.steps.resize(failure.step);
        if (std::optional<Shrunk> shrunk = attempt(std::move(start))) return shrunk;
    }
    return attempt(std::move(log));
}

}  // namespace stockade
