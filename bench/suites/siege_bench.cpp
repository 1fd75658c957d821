// Collapse at its worst, in the games of testing/siege.hpp. A time is for one removal and the placement that undoes it.
//
// Ten times the tiles get ten times the removals, and each game starts from a newly built grid, so that the time
// includes any long search that comes first.
#include <algorithm>
#include <ctime>
#include <string>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "bench/suites/fair_search.hpp"
#include "bench/suites/grid_workload.hpp"
#include "bench/suites/heap.hpp"
#include "properties/checker.hpp"
#include "testing/siege.hpp"

namespace stockade {
namespace {

Siege siege_for(const benchmark::State& state, Siege::Maker make) {
    return make(static_cast<std::int32_t>(state.range(0)));
}

/// By the thread's CPU time, so that the worst is not simply the one that the system interrupted.
template <class Play>
double seconds_of_worst_move(std::span<const Label> moves, Play play) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    };
    double worst = 0;
    for (const Label label : moves) {
        const double start = now();
        play(label);
        worst = std::max(worst, now() - start);
    }
    return worst;
}

void siege_on_grid(benchmark::State& state, Siege::Maker make) {
    const Siege siege = siege_for(state, make);
    while (state.KeepRunningBatch(static_cast<std::int64_t>(siege.removals()))) {
        state.PauseTiming();
        Grid grid = siege.built();
        state.ResumeTiming();
        for (const Label label : siege.moves) siege.play(grid, label);
    }

    const double heap_before = heap_bytes_in_use();
    Grid grid = siege.built();
    const auto play = [&](Label label) { siege.play(grid, label); };
    state.counters["worst_seconds"] = seconds_of_worst_move(siege.moves, play);
    state.counters["bytes_per_tile"] = (heap_bytes_in_use() - heap_before) / static_cast<double>(siege.tiles.size());
}

/// The whole game would take minutes, and the search learns nothing as it goes, so it plays the start.
void siege_by_fair_search(benchmark::State& state, Siege::Maker make) {
    constexpr std::size_t removals = 400;
    const Siege siege = siege_for(state, make);
    const auto moves = std::span(siege.moves).first(2 * removals);
    FairSearch search(siege.built());
    const auto play = [&](Label label) {
        if (!search.contains(label)) return search.put_back(label);
        STOCKADE_ASSERT(search.remove(label) == 1);
    };
    while (state.KeepRunningBatch(removals)) std::ranges::for_each(moves, play);
    state.counters["worst_seconds"] = seconds_of_worst_move(moves, play);
}

/// Here a time is for one action, with the building counted in.
void siege_checked(benchmark::State& state, Siege::Maker make) {
    const Siege siege = siege_for(state, make);
    Checker checker(builtin_tiles_alone());
    const auto play = [&](Label label) {
        const bool stands = checker.world().grid().contains(label);
        checker.apply(stands ? Action{.verb = Verb::remove, .label = label} : placing(siege.tiles[index_of(label)]));
    };
    while (state.KeepRunningBatch(std::ssize(siege.tiles) + std::ssize(siege.moves))) {
        checker.reset();
        for (const Tile& tile : siege.tiles) play(tile.label);
        std::ranges::for_each(siege.moves, play);
        checker.audit();
        STOCKADE_ASSERT(checker.violations().empty() && checker.world().grid().size() == siege.tiles.size());
    }
}

[[maybe_unused]] const bool sieges_are_registered = [] {
    for (const NamedSiege& siege : all_sieges) {
        const auto add = [&](std::string_view way, void (*run)(benchmark::State&, Siege::Maker)) {
            benchmark::RegisterBenchmark(fmt::format("{}/{}", way, siege.name).c_str(), run, siege.make)
                ->ArgName("tiles")
                ->RangeMultiplier(10)
                ->Range(1000, 100'000);
        };
        add("siege", siege_on_grid);
        add("siege_by_fair_search", siege_by_fair_search);
        add("siege_checked", siege_checked);
    }
    return true;
}();

}  // namespace
}  // namespace stockade
