#include "fuzz/expectation_shrinker.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/assert.hpp"
#include "fuzz/shrinker.hpp"

namespace stockade {
namespace {

struct Attempt {
    std::vector<bool> refused;  ///< by step
    std::optional<std::string> mismatch;
};

class ExpectationShrinker {
public:
    ExpectationShrinker(Log log, const FailedExpectation& failure, const Target& target)
        : log_(std::move(log)),
          failure_(failure),
          is_slow_(target.traits.is_slow),
          game_(target.open(log_.header.setup, rule("failed-expectation"))) {
        STOCKADE_ASSERT(failure.step <= log_.steps.size());
        log_.steps.resize(failure.step);
        original_ = log_.steps;
        // Shrinking never edits an annotation, so each step gets a fresh one whose address identifies it.
        for (Step& step : log_.steps) {
            step.annotation = std::make_shared<const Annotation>();
            positions_.emplace(step.annotation.get(), positions_.size());
        }
    }

    std::optional<Log> shrink() {
        first_ = play(log_.steps);
        if (first_.mismatch != failure_.message) return std::nullopt;
        named_ = named_things_in(log_.steps, first_);
        const ShrinkOptions options{.is_slow = is_slow_, .keeps_places = true};
        std::optional<Shrunk> shrunk =
            stockade::shrink(log_, [&](std::span<const Step> steps) { return failing(steps); }, options);
        if (!shrunk) return std::nullopt;
        for (Step& step : shrunk->log.steps) step.annotation = original_[position_of(step)].annotation;
        return with_labels_in_order(std::move(shrunk->log));
    }

private:
    std::size_t position_of(const Step& step) const { return positions_.at(step.annotation.get()); }

    Attempt play(std::span<const Step> steps) {
        Attempt attempt;
        start_attempt(*game_, log_.header, log_.labels, steps);
        StepResult last;
        for (const Step& step : steps) attempt.refused.push_back(!(last = game_->apply(step.action)).is_accepted());
        attempt.mismatch =
            judge(failure_.expectation, *game_, last, log_.header.setup.content->names(), log_.labels).mismatch;
        return attempt;
    }

    /// Of the labels that the expectation names, those that the steps try to place, and whether that ever works.
    std::map<Label, bool> named_things_in(std::span<const Step> steps, const Attempt& attempt) const {
        STOCKADE_ASSERT(attempt.refused.size() == steps.size());
        using Kind = Expectation::Kind;
        const Expectation& expectation = failure_.expectation;
        std::set<Label> named(expectation.tiles.begin(), expectation.tiles.end());
        if (expectation.kind != Kind::verdict && expectation.kind != Kind::ground && expectation.kind != Kind::tiles)
            named.insert(expectation.label);
        std::map<Label, bool> placed;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const Action& action = steps[index].action;
            if (places(action.verb) && named.contains(action.label)) placed[action.label] |= !attempt.refused[index];
        }
        return placed;
    }

    std::optional<Failing> failing(std::span<const Step> steps) {
        if (!original_.empty() && (steps.empty() || position_of(steps.back()) + 1 != original_.size()))
            return std::nullopt;
        Attempt attempt = play(steps);
        if (attempt.mismatch != failure_.message || named_things_in(steps, attempt) != named_) return std::nullopt;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            if (attempt.refused[index] != first_.refused[position_of(steps[index])]) return std::nullopt;
        }
        return Failing{{.step = steps.size()}, std::move(attempt.refused)};
    }

    Log log_;
    const FailedExpectation& failure_;
    bool is_slow_;
    std::unique_ptr<CheckedGame> game_;
    std::vector<Step> original_;
    std::map<const Annotation*, std::size_t> positions_;
    Attempt first_;
    std::map<Label, bool> named_;
};

}  // namespace

std::optional<Log> shrink_for_expectation(Log log, const FailedExpectation& failure, const Target& target) {
    return ExpectationShrinker(std::move(log), failure, target).shrink();
}

}  // namespace stockade
