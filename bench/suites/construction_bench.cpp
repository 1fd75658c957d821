// The bitmask paths of construction. Times are for one structure.
#include <benchmark/benchmark.h>

#include "bench/suites/building_site.hpp"
#include "core/construction/worksite.hpp"

namespace stockade {
namespace {

/// Times `work(sample)` on each of the site's structures in turn.
template <class Work>
void on_each_structure(benchmark::State& state, Work work) {
    const std::vector<BuildingSite::Sample>& samples = BuildingSite::shared().samples;
    while (state.KeepRunningBatch(std::ssize(samples))) {
        for (const BuildingSite::Sample& sample : samples) benchmark::DoNotOptimize(work(sample));
    }
}

void sync_set(benchmark::State& state) {
    SyncWords sync;
    on_each_structure(state, [&](const auto& sample) {
        sync.set(sample.part->id);
        sync.clear(sync_id_max + 1 - sample.part->id);
        return sync.words[1];
    });
}

void sync_test(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.structure->sync.test(sample.part->id); });
}

void sync_pack(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) {
        SyncWords sync;
        for (const PartIndex part : sample.structure->built()) sync.set(sample.structure->type()[part].id);
        return sync;
    });
}

void sync_unpack(benchmark::State& state) {
    on_each_structure(state,
                      [](const auto& sample) { return sample.structure->type().parts_in(sample.structure->sync); });
}

void build_verdict(benchmark::State& state) {
    const World& world = BuildingSite::shared().world;
    on_each_structure(state, [&](const auto& sample) { return world.judge(sample.build); });
}

void buildable_set(benchmark::State& state) {
    const World& world = BuildingSite::shared().world;
    on_each_structure(
        state, [&](const auto& sample) { return world.buildable({}, sample.build.label, "main", sample.build.tool); });
}

// A raid spends its structure, so the time includes a copy.
void cascade(benchmark::State& state) {
    Structure structure;
    Ground ground = BuildingSite::shared().world.ground();
    Journal journal;
    on_each_structure(state, [&](const auto& sample) {
        structure = *sample.structure;
        journal.clear();
        Worksite(structure, RuleSet::standard, 0, ground, journal).raid(sample.raided, number_max);
        return structure.built();
    });
}

void structure_hash(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.structure->hash(); });
}

void structure_hash_from_scratch(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.structure->hash_from_scratch(); });
}

BENCHMARK(sync_set);
BENCHMARK(sync_test);
BENCHMARK(sync_pack);
BENCHMARK(sync_unpack);
BENCHMARK(build_verdict);
BENCHMARK(buildable_set);
BENCHMARK(cascade);
BENCHMARK(structure_hash);
BENCHMARK(structure_hash_from_scratch);

}  // namespace
}  // namespace stockade
