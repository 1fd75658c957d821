#include "fuzz/expectation_shrinker.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "fuzz/outside/engine_shrinker.hpp"
#include "properties/black_box/engine_checker.hpp"
#include "replay/outside/listed_expectation.hpp"

namespace stockade {
namespace {

struct ExpectationTrial {
    std::vector<bool> refused;  ///< by step
    std::optional<std::string> shortfall;
};

class ExpectationShrinker {
public:
    ExpectationShrinker(Log log, const FailedExpectation& failure, const std::optional<EngineSetup>& engine)
        : log_(std::move(log)), failure_(failure) {
        log_.steps.resize(failure.step);
        original_ = log_.steps;
        if (engine) checker_.emplace(log_.header.setup, *engine);
        // Its annotation is all of a step that shrinking leaves alone, so each gets one by which it is known.
        for (Step& step : log_.steps) {
            step.annotation = std::make_shared<const Annotation>();
            positions_.emplace(step.annotation.get(), positions_.size());
        }
    }

    std::optional<Log> shrink() {
        first_ = play(log_.steps);
        if (first_.shortfall != failure_.message) return std::nullopt;
        named_ = named_things_in(log_.steps, first_);
        ShrinkOptions options = checker_ ? engine_shrink_options : ShrinkOptions{};
        options.renumbers_labels = options.closes_gaps = false;
        std::optional<Shrunk> shrunk =
            stockade::shrink(log_, [&](std::span<const Step> steps) { return failing(steps); }, options);
        if (!shrunk) return std::nullopt;
        for (Step& step : shrunk->log.steps) step.annotation = original_[position_of(step)].annotation;
        return with_labels_in_order(std::move(shrunk->log));
    }

private:
    std::size_t position_of(const Step& step) const { return positions_.at(step.annotation.get()); }

    ExpectationTrial play(std::span<const Step> steps) {
        ExpectationTrial trial;
        if (!checker_) {
            World world = starting_world(log_.header);
            Verdict last = Verdict::accepted;
            for (const Step& step : steps)
                trial.refused.push_back((last = world.apply(step.action)) != Verdict::accepted);
            trial.shortfall = shortfall(failure_.expectation, world, last, log_.labels);
            return trial;
        }
        const std::vector<Action> actions = Log{.steps = {steps.begin(), steps.end()}}.actions();
        checker_->reset(log_.labels);
        checker_->foresee(actions);
        for (const Action& action : actions) {
            const PlayedStep* step = checker_->apply(action);
            trial.refused.push_back(step == nullptr || !step->is_accepted());
        }
        if (!checker_->has_failed())
            trial.shortfall = shortfall(failure_.expectation, checker_->game(), checker_->trial());
        return trial;
    }

    /// Of the labels that the expectation names, those that the steps try to place, and whether that ever works.
    std::map<Label, bool> named_things_in(std::span<const Step> steps, const ExpectationTrial& trial) const {
        using Kind = Expectation::Kind;
        const Expectation& expectation = failure_.expectation;
        std::set<Label> named(expectation.tiles.begin(), expectation.tiles.end());
        if (expectation.kind != Kind::verdict && expectation.kind != Kind::ground && expectation.kind != Kind::tiles)
            named.insert(expectation.label);
        std::map<Label, bool> placed;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const Action& action = steps[index].action;
            if (places(action.verb) && named.contains(action.label)) placed[action.label] |= !trial.refused[index];
        }
        return placed;
    }

    std::optional<Failing> failing(std::span<const Step> steps) {
        if (!original_.empty() && (steps.empty() || position_of(steps.back()) + 1 != original_.size()))
            return std::nullopt;
        ExpectationTrial trial = play(steps);
        if (trial.shortfall != failure_.message || named_things_in(steps, trial) != named_) return std::nullopt;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            if (trial.refused[index] != first_.refused[position_of(steps[index])]) return std::nullopt;
        }
        return Failing{{.step = steps.size()}, std::move(trial.refused)};
    }

    Log log_;
    const FailedExpectation& failure_;
    std::optional<EngineChecker> checker_;
    std::vector<Step> original_;
    std::map<const Annotation*, std::size_t> positions_;
    ExpectationTrial first_;
    std::map<Label, bool> named_;
};

}  // namespace

std::optional<Log> shrink_for_expectation(Log log, const FailedExpectation& failure,
                                          const std::optional<EngineSetup>& engine) {
    return ExpectationShrinker(std::move(log), failure, engine).shrink();
}

}  // namespace stockade
