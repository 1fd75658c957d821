// The default campaign, on all of the stock content. An item is an action.
#include <vector>

#include <benchmark/benchmark.h>

#include "base/assert.hpp"
#include "fuzz/campaign.hpp"
#include "fuzz/generators/generator.hpp"
#include "properties/checker.hpp"
#include "properties/reference/lockstep.hpp"

namespace stockade {
namespace {

constexpr std::uint64_t stock_runs = 1024;

struct StockGame {
    LoadedContent content = load_content({});
    LogHeader header = header_for(content, {}, RuleSet::standard);
    PlayedTypes played = PlayedTypes::named(*header.setup.content, content.judged_structures, content.judged_tiles);
};

void measure_campaign(benchmark::State& state, const CampaignOptions& options, const Target& target = core_target()) {
    const StockGame stock;
    std::uint64_t actions = 0;
    while (state.KeepRunning()) {
        const CampaignResult result = run_campaign(stock.header, target, stock.played, options);
        STOCKADE_ASSERT(result.findings.empty());
        actions += result.actions;
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(actions));
}

void campaign(benchmark::State& state) { measure_campaign(state, {.runs = stock_runs, .jobs = 1}); }
void campaign_on_two_jobs(benchmark::State& state) { measure_campaign(state, {.runs = 4 * stock_runs, .jobs = 2}); }

void campaign_with_reference(benchmark::State& state) {
    measure_campaign(state, {.runs = stock_runs / 8, .jobs = 1}, core_target(with_reference()));
}

/// Times `play(run)` on the same runs as `campaign`, generated beforehand.
template <class Play>
void measure_runs(benchmark::State& state, const StockGame& stock, Play play) {
    Generator generator(stock.header.setup, stock.played);
    generator.allow_large_builds();
    World world(stock.header.setup);
    std::vector<std::vector<Action>> runs(stock_runs);
    std::int64_t actions = 0;
    for (std::uint64_t run = 0; run < runs.size(); ++run) {
        runs[run].resize(generator.start_run(CampaignOptions{}.seed, run));
        world.reset();
        for (Action& action : runs[run]) world.apply(action = generator.next(world));
        actions += std::ssize(runs[run]);
    }
    while (state.KeepRunningBatch(actions)) std::ranges::for_each(runs, play);
}

void campaign_actions_bare(benchmark::State& state) {
    const StockGame stock;
    World world(stock.header.setup);
    measure_runs(state, stock, [&](const std::vector<Action>& run) {
        world.reset();
        for (const Action& action : run) world.apply(action);
    });
}

void campaign_actions_checked(benchmark::State& state) {
    const StockGame stock;
    Checker checker(stock.header.setup);
    measure_runs(state, stock, [&](const std::vector<Action>& run) {
        checker.reset();
        for (const Action& action : run) checker.apply(action);
        checker.audit();
        STOCKADE_ASSERT(checker.violations().empty());
    });
}

// A campaign works on threads of its own, which only the whole process's time or the clock sees.
BENCHMARK(campaign)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_on_two_jobs)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_with_reference)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_actions_bare);
BENCHMARK(campaign_actions_checked);

}  // namespace
}  // namespace stockade
