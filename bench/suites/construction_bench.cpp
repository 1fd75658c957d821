// The bitmask paths of construction, each beside the reference model's way. Times are for one structure.
#include <set>

#include <benchmark/benchmark.h>

#include "bench/suites/building_site.hpp"
#include "core/construction/worksite.hpp"
#include "properties/reference/plain_effects.hpp"
#include "properties/reference/plain_judge.hpp"
#include "properties/state/in_names.hpp"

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

void sync_set_plain(benchmark::State& state) {
    std::set<std::int32_t> ids;
    on_each_structure(state, [&](const auto& sample) {
        ids.insert(sample.part->id);
        return ids.erase(sync_id_max + 1 - sample.part->id);
    });
}

void sync_test(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.structure->sync.test(sample.part->id); });
}

void sync_test_plain(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.plain.stands(sample.plain_build.name); });
}

void sync_pack(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) {
        SyncWords sync;
        for (const PartIndex part : sample.structure->built()) sync.set(sample.structure->type()[part].id);
        return sync;
    });
}

void sync_pack_plain(benchmark::State& state) {
    PlainStructure packed;
    on_each_structure(state, [&](const auto& sample) {
        packed.words = {};
        for (const std::string& name : sample.plain.built) packed.set_sync_bit(sample.plain.part(name)->id, true);
        return packed.words;
    });
}

void sync_unpack(benchmark::State& state) {
    on_each_structure(state,
                      [](const auto& sample) { return sample.structure->type().parts_in(sample.structure->sync); });
}

void sync_unpack_plain(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.plain.parts_in_words().size(); });
}

void build_verdict(benchmark::State& state) {
    const World& world = BuildingSite::shared().world;
    on_each_structure(state, [&](const auto& sample) { return world.judge(sample.build); });
}

void build_verdict_plain(benchmark::State& state) {
    const PlainCircumstances given{.tool = &BuildingSite::shared().hammer()};
    on_each_structure(state, [&](const auto& sample) { return plain_judge(sample.plain, sample.plain_build, given); });
}

void buildable_set(benchmark::State& state) {
    const World& world = BuildingSite::shared().world;
    on_each_structure(
        state, [&](const auto& sample) { return world.buildable({}, sample.build.label, "main", sample.build.tool); });
}

void buildable_set_plain(benchmark::State& state) {
    const PlainCircumstances given{.tool = &BuildingSite::shared().hammer()};
    on_each_structure(state, [&](const auto& sample) {
        std::vector<std::string> buildable;
        PlainAction build = sample.plain_build;
        for (const PartSpec& part : sample.plain.type->parts) {
            build.name = part.name;
            if (plain_judge(sample.plain, build, given) == Verdict::accepted) buildable.push_back(part.name);
        }
        return buildable.size();
    });
}

// A raid spends its structure, so both sides pay for a copy.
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

void cascade_plain(benchmark::State& state) {
    PlainStructure structure;
    PlainGround ground;
    std::vector<PlainEvent> events;
    on_each_structure(state, [&](const auto& sample) {
        structure = sample.plain;
        events.clear();
        plain_perform(structure, sample.plain_raid, {RuleSet::standard, 0, ground, events});
        return structure.built.size();
    });
}

void structure_hash(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.structure->hash(); });
}

void structure_hash_from_scratch(benchmark::State& state) {
    on_each_structure(state, [](const auto& sample) { return sample.structure->hash_from_scratch(); });
}

BENCHMARK(sync_set);
BENCHMARK(sync_set_plain);
BENCHMARK(sync_test);
BENCHMARK(sync_test_plain);
BENCHMARK(sync_pack);
BENCHMARK(sync_pack_plain);
BENCHMARK(sync_unpack);
BENCHMARK(sync_unpack_plain);
BENCHMARK(build_verdict);
BENCHMARK(build_verdict_plain);
BENCHMARK(buildable_set);
BENCHMARK(buildable_set_plain);
BENCHMARK(cascade);
BENCHMARK(cascade_plain);
BENCHMARK(structure_hash);
BENCHMARK(structure_hash_from_scratch);

}  // namespace
}  // namespace stockade
