// Recording and verified replay, beside applying and hashing the same actions in memory. Times are for one action.
// The argument is how many times over the log holds a game of a campaign's runs.
#include <algorithm>
#include <ctime>

#include <benchmark/benchmark.h>

#include "base/assert.hpp"
#include "base/temporary_folder.hpp"
#include "bench/suites/heap.hpp"
#include "replay/stlog/recorder.hpp"
#include "testing/long_game.hpp"

namespace stockade {
namespace {

constexpr std::size_t game_steps = 500'000;

struct Game {
    WorldSetup setup = header_for(load_content({}), {}, RuleSet::standard).setup;
    std::vector<Action> actions = long_game(setup, 1, game_steps, game_steps);

    static const Game& shared() {
        static const Game game;
        return game;
    }

    template <class Step>
    void play(const benchmark::State& state, Step step) const {
        for (std::int64_t round = 0; round < state.range(0); ++round) std::ranges::for_each(actions, step);
    }
};

std::int64_t steps_in_log(const benchmark::State& state) { return state.range(0) * std::int64_t{game_steps}; }

/// Returns the heap that it holds at the end.
double record_game(const benchmark::State& state, const std::filesystem::path& path) {
    const double heap_before = heap_bytes_in_use();
    World world(Game::shared().setup);
    const Labels labels;
    Recorder recorder(path, world, labels);
    Game::shared().play(state, [&](const Action& action) { recorder.record(world, action, world.apply(action)); });
    recorder.finish();
    return heap_bytes_in_use() - heap_before;
}

void apply_game(const benchmark::State& state) {
    World world(Game::shared().setup);
    Game::shared().play(state, [&](const Action& action) {
        benchmark::DoNotOptimize(world.apply(action));
        benchmark::DoNotOptimize(world.hash());
    });
}

/// Returns the heap that it holds at the end.
double verify_game(const std::filesystem::path& path) {
    const double heap_before = heap_bytes_in_use();
    const std::unique_ptr<LogReader> reader = open_log(path);
    World world(reader->header().setup);
    Step step;
    for (Expectation none; reader->next(step, none) == LogReader::Entry::step;) {
        STOCKADE_ASSERT(!reader->verify(world, world.apply(step.action)));
    }
    return heap_bytes_in_use() - heap_before;
}

void apply_and_hash(benchmark::State& state) {
    Game::shared();
    while (state.KeepRunningBatch(steps_in_log(state))) apply_game(state);
}

void record_to_file(benchmark::State& state) {
    const TemporaryFolder folder;
    Game::shared();
    while (state.KeepRunningBatch(steps_in_log(state))) {
        state.counters["heap_bytes"] = record_game(state, folder / "game.stlog");
    }
    state.counters["bytes_per_action"] =
        static_cast<double>(file_size(folder / "game.stlog")) / static_cast<double>(steps_in_log(state));
}

void verify_from_file(benchmark::State& state) {
    const TemporaryFolder folder;
    record_game(state, folder / "game.stlog");
    while (state.KeepRunningBatch(steps_in_log(state)))
        state.counters["heap_bytes"] = verify_game(folder / "game.stlog");
}

/// The three take turns, so that a machine whose speed drifts does not skew their ratios of processor time.
void ratios_to_applying(benchmark::State& state) {
    const TemporaryFolder folder;
    Game::shared();
    const auto time_of = [](auto work) {
        const std::clock_t start = std::clock();
        work();
        return static_cast<double>(std::clock() - start);
    };
    double applying = 0;
    double recording = 0;
    double verifying = 0;
    while (state.KeepRunningBatch(steps_in_log(state))) {
        applying += time_of([&] { apply_game(state); });
        recording += time_of([&] { record_game(state, folder / "game.stlog"); });
        verifying += time_of([&] { verify_game(folder / "game.stlog"); });
    }
    state.counters["record_ratio"] = recording / applying;
    state.counters["verify_ratio"] = verifying / applying;
}

BENCHMARK(apply_and_hash)->Name("replay/stlog/apply_and_hash")->Arg(1);
BENCHMARK(record_to_file)->Name("replay/stlog/record")->Arg(1);
BENCHMARK(verify_from_file)->Name("replay/stlog/verify")->Arg(1);
// Not under `replay/`, whose instructions the gate counts by default: these would take minutes.
BENCHMARK(ratios_to_applying)->Name("long/stlog/ratios")->Arg(1)->MinTime(4);
BENCHMARK(record_to_file)->Name("long/stlog/record")->Arg(10);
BENCHMARK(verify_from_file)->Name("long/stlog/verify")->Arg(10);

}  // namespace
}  // namespace stockade
