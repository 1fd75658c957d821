// Games for an engine that must not be run to make them, since a crash there would leave no game to blame.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "fuzz/runner.hpp"

namespace stockade {

/// Explores a world that accepts any tile in a free cell, by the engine's description.
class BlindGames {
public:
    /// Changes bytes in place.
    using MutateBytes = std::function<void(std::uint8_t* bytes, std::size_t size)>;

    /// All of the target's types are tiles of the header's content.
    BlindGames(const LogHeader& header, const Target& target);

    std::vector<Action> generate(std::uint64_t seed);
    std::vector<Action> mutate(std::vector<Action> game, std::uint64_t seed, const MutateBytes& mutate_bytes);

private:
    void mutate_numbers(std::vector<Action>& game, const Action& chosen, Random& random,
                        const MutateBytes& mutate_bytes) const;

    Target sandpit_;
    Runner runner_;
};

}  // namespace stockade
