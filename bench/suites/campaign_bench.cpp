// Generating, applying and checking actions on the stock Watchtower. An item is an action.
#include <benchmark/benchmark.h>

#include "base/assert.hpp"
#include "fuzz/campaign.hpp"
#include "properties/reference/lockstep.hpp"

namespace stockade {
namespace {

struct Watchtowers {
    LogHeader header = header_for(load_content({}), {}, RuleSet::standard);
    Subjects subjects{.structures = {*header.setup.content->names().types.find("Watchtower")}};
};

void measure_campaign(benchmark::State& state, CampaignOptions options) {
    const Watchtowers towers;
    std::uint64_t actions = 0;
    for (options.seed = 1; state.KeepRunning(); ++options.seed) {
        const CampaignResult result = run_campaign(towers.header, towers.subjects, options);
        STOCKADE_ASSERT(result.findings.empty());
        actions += result.actions;
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(actions));
}

void campaign(benchmark::State& state) {
    measure_campaign(state, {.runs = 2048, .jobs = static_cast<std::uint64_t>(state.range(0))});
}

void campaign_with_reference(benchmark::State& state) {
    measure_campaign(state, {.runs = 128, .jobs = 1, .invariants = with_reference()});
}

// A campaign works on threads of its own, so only the wall clock sees it.
BENCHMARK(campaign)->ArgName("jobs")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_with_reference)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace stockade
