// The time until a campaign on one job meets each bug of corpora/depth, with guidance and without. An iteration is a
// seed. The bugs in mods need STOCKADE_GAME.
#include <chrono>
#include <string>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "base/platform.hpp"
#include "engines/dayz/script_setup.hpp"
#include "engines/process/process_engine.hpp"
#include "fuzz/campaign.hpp"

namespace stockade {
namespace {

constexpr int depth_seeds = 10;
constexpr double depth_seconds_max = 10;

struct DeepBug {
    LogHeader header;
    Target target;
    std::string rule;
};

DeepBug in_an_engine(const std::string& name) {
    const Target engine = black_box_target(
        process_setup({.text = fmt::format("python3 '{}/engine.py' {}", STOCKADE_DEPTH_DIR, name),
                       .errors = std::make_shared<const std::regex>(std::string(engine_errors_default))}));
    const ContentPaths paths{.stock = false, .engine_types = *engine.types};
    return {header_for(load_content(paths), paths, RuleSet::standard), engine, "no-engine-failure"};
}

DeepBug in_a_mod(const std::string& name) {
    const ContentPaths paths{.judged = {std::filesystem::path(STOCKADE_DEPTH_DIR) / name}};
    const LogHeader header = header_for(load_content(paths), paths, RuleSet::dayz_1_29);
    const auto servers =
        std::make_shared<dayz::ServerPool>(enforce::GamePaths{environment_variable("STOCKADE_GAME"), {}, paths.judged});
    return {header, black_box_target(dayz::script_setup(servers, header.setup, {})), "no-script-error"};
}

/// A seed that misses the bug counts with the whole time, so the mean is a lower bound.
void time_to_the_bug(benchmark::State& state, DeepBug (*load)(const std::string&), const std::string& name,
                     bool is_guided) {
    DeepBug bug = load(name);
    bug.target.traits.is_guided = is_guided;
    const PlayedTypes played = PlayedTypes::of(bug.target, *bug.header.setup.content);
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
        std::atomic<bool> is_met = false;
        const CampaignResult result =
            run_campaign(bug.header, bug.target, played,
                         {.seed = seed,
                          .seconds = depth_seconds_max,
                          .jobs = 1,
                          .stop = &is_met,
                          .is_known = [](const Finding&) { return true; },
                          .on_violation =
                              [&](const Violation& violation, const Runner&) {
                                  if (violation.finding.id() == bug.rule && !violation.finding.is_excused())
                                      is_met = true;
                              }});
        state.SetIterationTime(result.seconds);
        state.counters["seeds_that_found_it"] += is_met ? 1 : 0;
    }
}

void register_bug(DeepBug (*load)(const std::string&), const std::string& name) {
    for (const bool is_guided : {true, false}) {
        benchmark::RegisterBenchmark((name + (is_guided ? "/guided" : "/blind")).c_str(), time_to_the_bug, load, name,
                                     is_guided)
            ->Iterations(depth_seeds)
            ->UseManualTime()
            ->Unit(benchmark::kSecond);
    }
}

}  // namespace
}  // namespace stockade

int main(int argc, char** argv) {
    using namespace stockade;
    for (const char* name : {"chunk", "chunk1024", "refill"}) register_bug(in_an_engine, name);
    if (environment_variable("STOCKADE_GAME") != nullptr) {
        for (const char* name : {"and5", "code734", "restarts10"}) register_bug(in_a_mod, name);
    }
    benchmark::Initialize(&argc, argv);
    return benchmark::ReportUnrecognizedArguments(argc, argv) || benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : 0;
}
