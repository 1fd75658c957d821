// Replays unpacked logs with nothing but the core, for .ci/cross-check to build for other machines. For each it prints
// the name, the steps, the final hash, and a hash of the bytes of its snapshots.
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "core/world.hpp"
#include "replay/stlog/sections.hpp"
#include "testing/unpacked.hpp"

namespace stockade::stlog {
namespace {

void replay_run(const std::string& payload, World& world, Chain& chain) {
    Steps run;
    from_bytes(payload, run);
    InputArchive actions(run.actions);
    for (const char verdict : run.verdicts) {
        Action action;
        boost::serialization::serialize_adl(actions, action, run.action_version);
        validate(action, world.content());
        well_formed(static_cast<char>(world.apply(action)) == verdict, "a verdict differs from the recording");
        chain.add(world.hash());
    }
    well_formed(chain.value == run.chain && world.hash_from_scratch() == run.world_hash,
                "a hash differs from the recording");
}

void replay_file(const char* path) {
    std::ifstream file(path, std::ios::binary);
    std::vector<Section> sections;
    from_bytes(std::string(std::istreambuf_iterator<char>(file), {}), sections);
    Setup setup;
    Heightmap terrain;
    from_bytes(sections.at(0).payload, setup);
    from_bytes(sections.at(1).payload, terrain);
    World world({std::make_shared<const Content>(setup.content), setup.rules, setup.settings,
                 std::make_shared<const Heightmap>(terrain)});
    if (!sections.at(2).payload.empty()) world.restore(sections[2].payload);

    Chain chain;
    Hash snapshots = 0;
    for (const Section& section : sections) {
        if (section.tag != tag::steps) continue;
        replay_run(section.payload, world, chain);
        const std::string snapshot = world.snapshot();
        snapshots = mix(snapshots, hash_bytes(snapshot));
        world.restore(snapshot);
    }
    std::printf("%s %" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", path, sections.back().steps, world.hash(), snapshots);
}

}  // namespace
}  // namespace stockade::stlog

int main(int argc, char** argv) try {
    for (int index = 1; index < argc; ++index) stockade::stlog::replay_file(argv[index]);
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
