// Two engines, timed in rounds on worlds of two sizes, of which one is ten times the other. Each round has fresh
// processes, so that the luck of one memory layout is part of the measured noise. Requests of one kind are sent at
// once, so that the pipe's delay is not.
#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <random>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "bench/gate/engine_workloads.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/rounds.hpp"
#include "bench/gate/selection.hpp"

namespace stockade::gate {
namespace {

using Clock = std::chrono::steady_clock;
using Nanoseconds = std::chrono::duration<double, std::nano>;

constexpr std::size_t world_size_min = 10;
constexpr std::size_t world_size_max = 10'000;
/// A world grows while the next is expected to take the base no longer.
constexpr Nanoseconds workload_time_max = std::chrono::milliseconds(400);
/// After this the rounds end early, unless their number was given.
constexpr auto rounds_time_max = std::chrono::seconds(90);
constexpr std::size_t rounds_min = 6;
/// What is quicker is mostly the waking of a process, so it fails only if it takes twice as long.
constexpr Nanoseconds batch_time_min = std::chrono::milliseconds(2);
constexpr double brief_threshold = 1;
/// Half an order of growth: the cost of a request rises three times as much from one size to the next.
constexpr double growth_threshold = 2;

struct Timing {
    struct OfAKind {
        Nanoseconds time{};
        std::size_t requests = 0;
    };

    std::map<std::string, OfAKind> kinds;  ///< but for those that the engine skips
    std::vector<Outcome> outcomes;
    std::size_t standing = 0;
    Nanoseconds total{};
};

/// Throws EngineFailure.
Timing time_workload(Engine& engine, const Workload& workload) {
    engine.reset(no_names);
    Timing timing;
    for (const Batch& batch : workload) {
        const Clock::time_point start = Clock::now();
        if (Pipeline* const pipe = engine.pipeline()) pipe->prefetch(batch.actions, false);
        for (const Action& action : batch.actions) timing.outcomes.push_back(engine.apply(action).outcome);
        if (batch.actions.empty()) engine.list({});
        const Nanoseconds time = Clock::now() - start;
        timing.total += time;
        if (!batch.actions.empty() && timing.outcomes.end()[-std::ssize(batch.actions)] == Outcome::skipped) continue;
        timing.kinds[batch.kind].time += time;
        timing.kinds[batch.kind].requests += batch.requests;
    }
    timing.standing = engine.list({})->things.size();
    return timing;
}

struct World {
    std::size_t size = 0;
    Workload workload;
    std::map<std::string, Rounds> times;  ///< of a request, by kind
    ByArm<Timing> last;
};

struct ShapeTrial {
    std::string name;
    std::vector<World> worlds;  ///< the two largest, the smaller first
    std::string error;
};

ShapeTrial grow(const Shape& shape, Engine& engine) {
    ShapeTrial trial{shape.name};
    Nanoseconds before{};
    try {
        for (std::size_t size = world_size_min; size <= world_size_max; size *= 10) {
            std::optional<Workload> workload = shape.plan(engine, size);
            if (!workload) break;
            const Nanoseconds time = time_workload(engine, *workload).total;
            if (trial.worlds.size() == 2) trial.worlds.erase(trial.worlds.begin());
            trial.worlds.push_back({size, std::move(*workload)});
            // The pipe's delay hides some of the growth in a small world.
            if (size > world_size_min && time * std::clamp(1.5 * (time / before), 10.0, 100.0) > workload_time_max)
                break;
            before = time;
        }
    } catch (const EngineFailure& failure) {
        spdlog::info("the {} grows no further, since the base fails: {}", shape.name, printable(failure.what()));
    }
    return trial;
}

void run_round(ShapeTrial& trial, const ByArm<std::unique_ptr<Engine>>& engines, std::mt19937& random) {
    for (World& world : trial.worlds) {
        for (const Arm arm : arms_in_random_order(random)) {
            try {
                world.last[arm] = time_workload(*engines[arm], world.workload);
            } catch (const EngineFailure& failure) {
                trial.error = fmt::format("at {}, {} fails: {}", world.size,
                                          arm == new_arm ? "the new version" : "the base", failure.what());
                return;
            }
        }
        const auto plays_like_the_base = [&](const Timing& each) {
            return each.outcomes == world.last[base_arm].outcomes && each.standing == world.last[base_arm].standing;
        };
        if (!std::ranges::all_of(world.last, plays_like_the_base)) {
            trial.error = fmt::format("the two versions play one of {} differently", world.size);
            return;
        }
        for (const Arm arm : {base_arm, new_arm, control_arm}) {
            for (const auto& [kind, timed] : world.last[arm].kinds)
                world.times[kind][arm].push_back(timed.time.count() / static_cast<double>(timed.requests));
        }
    }
}

Rounds growth_between(const Rounds& small, Rounds large) {
    for (std::size_t arm = 0; arm < large.size(); ++arm) {
        STOCKADE_ASSERT(small[arm].size() == large[arm].size());
        std::ranges::transform(large[arm], small[arm], large[arm].begin(), std::divides());
    }
    return large;
}

void add_rows(const Selection& selection, const ShapeTrial& trial, double risk) {
    const World& large = trial.worlds.back();
    const World& small = trial.worlds.front();
    for (const auto& [kind, times] : large.times) {
        const std::string name = fmt::format("{} of {}: {}", trial.name, large.size, kind);
        if (!selection.selects(name)) continue;
        const bool is_brief = std::ranges::all_of(large.last, [&, &its_kind = kind](const Timing& each) {
            return each.kinds.at(its_kind).time < batch_time_min;
        });
        const auto conclude = [&](BenchmarkComparison row, const Rounds& rounds) {
            if (is_brief) row.threshold = std::max(row.threshold, brief_threshold);
            conclude_from_rounds(row, rounds, risk);
            selection.add(std::move(row));
        };
        conclude(selection.row_for(name, Unit::nanoseconds), times);
        if (&small == &large || !small.times.contains(kind)) continue;
        BenchmarkComparison growth = selection.row_for(fmt::format("{}, against {}", name, small.size), Unit::factor);
        growth.threshold = std::max(growth.threshold, growth_threshold);
        conclude(std::move(growth), growth_between(small.times.at(kind), times));
    }
}

std::vector<ShapeTrial> grown_shapes(Comparison& comparison, const Versions& versions) {
    const Content& content = *versions.header.setup.content;
    const std::unique_ptr<Engine> engine = versions.base.open_unchecked(versions.header.setup);
    std::vector<ShapeTrial> trials;
    for (const Shape& shape : shapes_for(content, PlayedTypes::of(versions.base, content), versions.base.traits)) {
        ShapeTrial trial = grow(shape, *engine);
        if (trial.worlds.empty()) comparison.notes.push_back(fmt::format("The base builds no {}.", shape.name));
        if (!trial.worlds.empty()) trials.push_back(std::move(trial));
    }
    return trials;
}

}  // namespace

void compare_engines(Comparison& comparison, const Versions& versions, const GateOptions& options) {
    STOCKADE_ASSERT(versions.base.open_unchecked && versions.candidate.open_unchecked);
    const Selection selection(comparison, options);
    const std::size_t rounds = rounds_wanted(options);
    std::vector<ShapeTrial> trials = grown_shapes(comparison, versions);

    std::mt19937 random(std::random_device{}());
    const Clock::time_point deadline = Clock::now() + rounds_time_max;
    for (std::size_t round = 1; round <= rounds && !trials.empty(); ++round) {
        if (!options.repetitions && round > rounds_min && Clock::now() > deadline) break;
        spdlog::info("round {} of {}: {}", round, rounds, counted(trials.size(), "shape"));
        const WorldSetup& world = versions.header.setup;
        const ByArm<std::unique_ptr<Engine>> engines = {versions.base.open_unchecked(world),
                                                        versions.candidate.open_unchecked(world),
                                                        versions.base.open_unchecked(world)};
        for (ShapeTrial& trial : trials) {
            if (trial.error.empty()) run_round(trial, engines, random);
        }
    }

    std::size_t kinds = 0;
    for (const ShapeTrial& trial : trials) kinds += trial.worlds.back().times.size();
    for (const ShapeTrial& trial : trials) {
        if (trial.error.empty()) {
            add_rows(selection, trial, comparison_risk / static_cast<double>(kinds));
        } else {
            selection.add(selection.row_for(trial.name, Unit::nanoseconds)).mark_inconclusive(trial.error);
        }
    }
    comparison.notes.emplace_back(
        "A row that ends in \"against N\" gives how many times as long a request takes as in a world of N.");
}

}  // namespace stockade::gate
