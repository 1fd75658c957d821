// Generating, applying and checking actions on the stock Watchtower. An item is an action.
#include <benchmark/benchmark.h>

#include "base/assert.hpp"
#include "fuzz/campaign.hpp"
#include "properties/reference/lockstep.hpp"
#include "testing/harness/plain_checker.hpp"
#include "testing/harness/plain_generator.hpp"
#include "testing/harness/state_machine.hpp"

namespace stockade {
namespace {

struct Watchtowers {
    LogHeader header = header_for(load_content({}), {}, RuleSet::standard);
    Subjects subjects{.structures = {*header.setup.content->names().types.find("Watchtower")}};
};

/// `play(seed)` says how many actions it checked.
template <class Play>
void count_actions(benchmark::State& state, Play play) {
    std::uint64_t actions = 0;
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) actions += play(seed);
    state.SetItemsProcessed(static_cast<std::int64_t>(actions));
}

void measure_campaign(benchmark::State& state, CampaignOptions options) {
    const Watchtowers towers;
    count_actions(state, [&](std::uint64_t seed) {
        options.seed = seed;
        const CampaignResult result = run_campaign(towers.header, towers.subjects, options);
        STOCKADE_ASSERT(result.findings.empty());
        return result.actions;
    });
}

void measure_state_machine(benchmark::State& state, const Invariants& invariants) {
    const Watchtowers towers;
    const test::StateMachine machine{[&](Random&) { return towers.header; }, towers.subjects, invariants};
    count_actions(state, [&](std::uint64_t seed) {
        const test::StateMachineResult result = test::check_state_machine(machine, seed);
        STOCKADE_ASSERT(result.failure.empty());
        return result.actions;
    });
}

void campaign(benchmark::State& state) {
    measure_campaign(state, {.runs = 2048, .jobs = static_cast<std::uint64_t>(state.range(0))});
}

void campaign_plain_model(benchmark::State& state) {
    const Watchtowers towers;
    count_actions(state, [&](std::uint64_t seed) {
        Random random(seed);
        const test::PlainHabits habits(*towers.header.setup.content, towers.subjects, Random(random.next()));
        test::PlainChecker checker(towers.header.setup);
        std::uint64_t actions = 0;
        while (actions < habits.length) {
            for (const PlainAction& action : test::plain_move(checker.world(), habits, random)) {
                checker.apply(action);
                ++actions;
            }
        }
        checker.audit();
        STOCKADE_ASSERT(checker.broken().empty());
        return actions;
    });
}

void campaign_rapidcheck(benchmark::State& state) { measure_state_machine(state, standard_invariants()); }

void campaign_with_reference(benchmark::State& state) {
    measure_campaign(state, {.runs = 128, .jobs = 1, .invariants = with_reference()});
}

void campaign_rapidcheck_with_reference(benchmark::State& state) { measure_state_machine(state, with_reference()); }

// A campaign works on threads of its own, so only the wall clock sees it.
BENCHMARK(campaign)->ArgName("jobs")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_plain_model)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_rapidcheck)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_with_reference)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(campaign_rapidcheck_with_reference)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace stockade
