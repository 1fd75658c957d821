#include "fuzz/outside/engine_shrinker.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "properties/black_box/engine_checker.hpp"

namespace stockade {
namespace {

constexpr std::chrono::seconds shrinking_time_max{60};

class EngineShrinker {
public:
    EngineShrinker(Log log, const Finding& failure, const EngineSetup& setup)
        : log_(std::move(log)), failure_(failure), setup_(setup) {}

    /// One engine for all attempts is fast, but misleads if anything outlives its `reset`.
    std::optional<Shrunk> shrink() const {
        if (failure_.id != name_of(EngineInvariant::replay_deterministic)) {
            if (std::optional<Shrunk> shrunk = confirmed(shrink_on_one_engine())) return shrunk;
        }
        const auto on_a_fresh_engine = [&](std::span<const Step> steps) { return failing_afresh(steps, log_.labels); };
        std::optional<Shrunk> shrunk = shrink_for_a_while(on_a_fresh_engine);
        if (!shrunk) return std::nullopt;
        shrunk = confirmed(std::move(shrunk));
        return shrunk ? shrunk : confirmed(Shrunk{log_});
    }

private:
    std::optional<Failing> failing(EngineChecker& checker, std::span<const Step> steps, const Labels& labels) const {
        std::vector<Action> actions;
        actions.reserve(steps.size());
        for (const Step& step : steps) actions.push_back(step.action);
        checker.reset(labels);
        checker.foresee(actions);
        std::vector<bool> refused;
        for (const Action& action : actions) {
            const PlayedStep* step = checker.apply(action);
            refused.push_back(step != nullptr && !step->is_accepted());
        }
        const auto sought = [&] {
            return std::ranges::find_if(checker.violations(), [&](const Violation& violation) {
                return violation.finding.identity() == failure_.identity();
            });
        };
        if (sought() == checker.violations().end()) checker.finish(0);
        if (sought() == checker.violations().end()) return std::nullopt;
        return Failing{*sought(), std::move(refused)};
    }

    std::optional<Failing> failing_afresh(std::span<const Step> steps, const Labels& labels) const {
        EngineChecker checker(log_.header.setup, setup_);
        return failing(checker, steps, labels);
    }

    std::optional<Shrunk> shrink_on_one_engine() const {
        EngineChecker checker(log_.header.setup, setup_);
        checker.engine().set_impatient(is_engine_silence(failure_));
        return shrink_for_a_while([&](std::span<const Step> steps) { return failing(checker, steps, log_.labels); });
    }

    std::optional<Shrunk> shrink_for_a_while(const StillFails& still_fails) const {
        const auto deadline = std::chrono::steady_clock::now() + shrinking_time_max;
        bool is_late = false;
        const auto in_time = [&](std::span<const Step> steps) {
            is_late = is_late || std::chrono::steady_clock::now() >= deadline;
            return is_late ? std::nullopt : still_fails(steps);
        };
        std::optional<Shrunk> shrunk = stockade::shrink(log_, in_time, engine_shrink_options);
        if (shrunk) shrunk->was_cut_short = is_late;
        return shrunk;
    }

    /// With the finding as a fresh engine gives it, so that the engine's output is of this game alone.
    std::optional<Shrunk> confirmed(std::optional<Shrunk> shrunk) const {
        std::optional<Failing> again = shrunk ? failing_afresh(shrunk->log.steps, shrunk->log.labels) : std::nullopt;
        if (!again) return std::nullopt;
        return Shrunk{std::move(shrunk->log), std::move(again->violation.finding), shrunk->was_cut_short};
    }

    Log log_;
    const Finding& failure_;
    const EngineSetup& setup_;
};

}  // namespace

std::optional<Shrunk> shrink_on_engine(Log log, const Finding& failure, std::uint64_t step, const EngineSetup& setup) {
    // The experiments that follow a log's last step are then made at the right moment. But an action that never takes
    // effect may need later steps to keep it from doing so.
    if (step < log.steps.size()) {
        Log start = log;
        start.steps.resize(step);
        if (std::optional<Shrunk> shrunk = EngineShrinker(std::move(start), failure, setup).shrink()) return shrunk;
    }
    return EngineShrinker(std::move(log), failure, setup).shrink();
}

}  // namespace stockade
