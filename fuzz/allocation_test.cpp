// Holds World to its word that actions allocate nothing once it has grown to its working size.
#include <cstdlib>
#include <map>
#include <new>

#include <gmock/gmock.h>

#include "formats/load_content.hpp"
#include "fuzz/generators/generator.hpp"
#include "replay/log.hpp"

namespace {
thread_local std::size_t allocations_on_this_thread = 0;
}

// The library's array forms call these. Inlined, they would make g++ take the pair for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations_on_this_thread;
    return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace stockade {
namespace {

/// The verbs that allocated, over games that use them all.
std::map<std::string_view, std::size_t> allocations_by_verb(World& world, Generator& generator) {
    std::map<std::string_view, std::size_t> allocations;
    for (std::uint64_t run = 0; run < 60; ++run) {
        world.reset();
        for (std::size_t steps_left = generator.start_run(1, run); steps_left > 0; --steps_left) {
            const Action& action = generator.next(world);
            const std::size_t before = allocations_on_this_thread;
            world.apply(action);
            const std::size_t count = allocations_on_this_thread - before;
            if (count > 0) allocations[name_of(action.verb)] += count;
        }
    }
    return allocations;
}

TEST(Allocation, OnlyActionsThatCopyTheWholeWorldAllocateOnceItHasGrown) {
    const WorldSetup setup = header_for(load_content({}), {}, RuleSet::standard).setup;
    World world(setup);
    Generator generator(setup, PlayedTypes::all_of(*setup.content));
    EXPECT_THAT(allocations_by_verb(world, generator), testing::Contains(testing::Key("place")));

    // Structures hand their memory on, so it takes a few rounds for the largest type to have had all of it.
    for (int round = 0; round < 3; ++round) allocations_by_verb(world, generator);
    EXPECT_THAT(allocations_by_verb(world, generator),
                testing::Each(testing::Key(testing::AnyOf("save", "restart", "crash", "connect"))));
}

}  // namespace
}  // namespace stockade
