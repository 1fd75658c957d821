#include "testing/long_game.hpp"

#include "fuzz/generators/generator.hpp"

namespace stockade {

std::vector<Action> long_game(const WorldSetup& setup, std::uint64_t seed, std::size_t steps, std::size_t first_save) {
    World world(setup);
    Generator generator(setup, PlayedTypes::all_of(*setup.content));
    std::vector<Action> actions;
    actions.reserve(steps);
    const auto play = [&](const Action& action) {
        const bool saves = action.verb == Verb::save || action.verb == Verb::restart;
        if (actions.size() == steps || (saves && actions.size() < first_save)) return;
        world.apply(actions.emplace_back(action));
    };
    for (std::uint64_t run = 0; actions.size() < steps; ++run) {
        for (std::size_t left = generator.start_run(seed, run); left > 0 && actions.size() < steps; --left) {
            play(generator.next(world));
        }
        play({.verb = Verb::crash});
        // Players outlast a crash, and one who was left lying down would be refused from then on.
        for (std::size_t player = 0; player < world.players().known().size(); ++player) {
            if (world.players().known()[player].pose != Pose{})
                play({.verb = Verb::stand, .player = id_at<PlayerIndex>(player)});
        }
    }
    return actions;
}

}  // namespace stockade
