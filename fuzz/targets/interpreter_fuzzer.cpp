// Any text runs as a whole game on the stand-in, declaring natives as it likes, and stays within the limits.
#include <memory>

#include "engines/dayz/stand_in/stand_in.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        const auto game = std::make_shared<enforce::Game>();
        game->syntax.add("fuzz.c", bytes);
        dayz::StandIn world(game);
        world.machine.step_limit = 20'000;
        world.start([](dayz::StandIn& started) {
            if (dayz::Entity* const entity = started.spawn(started.name("Coop"))) started.load(started.save(*entity));
            started.advance(1000);
        });
        if (!world.machine.failures.empty()) throw InputError({"fuzz.c"}, world.machine.failures.front().message, "");
    });
}
