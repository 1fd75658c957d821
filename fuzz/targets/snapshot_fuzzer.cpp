// Any bytes are refused and leave the world empty, or give a world that can be played, saved and copied.
#include <cstddef>
#include <cstdint>

#include "base/assert.hpp"
#include "formats/load_content.hpp"
#include "fuzz/generators/generator.hpp"
#include "fuzz/golden/snapshot_seed.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    static const WorldSetup setup{std::make_shared<const Content>(load_content({}).spec)};
    static Generator generator(setup, PlayedTypes::all_of(*setup.content));
    World world(setup);
    World copy(setup);
    try {
        world.restore(snapshot_prefix(*setup.content) + std::string(data, data + size));
    } catch (const Malformed&) {
        STOCKADE_ASSERT(world.hash() == copy.hash());
        return 0;
    }
    ++accepted_inputs;
    copy.restore(world.snapshot());
    const auto apply_to_both = [&](const Action& action) {
        STOCKADE_ASSERT(world.apply(action) == copy.apply(action));
        STOCKADE_ASSERT(world.hash() == copy.hash() && world.hash() == world.hash_from_scratch());
    };
    apply_to_both({.verb = Verb::wait, .amount = 20'000});
    generator.start_run(0, size);
    for (int step = 0; step < 50; ++step) apply_to_both(generator.next(world));
    apply_to_both({.verb = Verb::crash});
    apply_to_both({.verb = Verb::restart});
    return 0;
}
