// What the libFuzzer targets for actions share. An input is a byte that picks the rule set, then archived actions.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fuzz/generators/generator.hpp"
#include "properties/checker.hpp"
#include "replay/log.hpp"

namespace stockade {

struct ActionTargetOptions {
    ContentPaths content;
    std::optional<RuleSet> rules;      ///< by default that of the content, and both for the stock content
    std::vector<std::string> ignored;  ///< invariants that the content is known to break
    std::filesystem::path out = ".";   ///< for the logs of failures
    std::filesystem::path record;      ///< where to write each input's log before playing it, to catch a crash

    /// From the STOCKADE_FUZZ_* variables, since libFuzzer owns the command line.
    static ActionTargetOptions from_environment();
};

class ActionTarget {
public:
    enum class Game : std::uint8_t { construction, grid };

    /// Throws InputError.
    ActionTarget(Game game, ActionTargetOptions options);
    /// With the options of the environment. Bad ones end the program, which libFuzzer must not take for a crash.
    static ActionTarget or_exit(Game game);

    ActionTarget(const ActionTarget&) = delete;
    ActionTarget& operator=(const ActionTarget&) = delete;
    /// After fuzzing, says how many actions it checked; libFuzzer counts only inputs.
    ~ActionTarget();

    /// Plays it under the invariants and the reference model. A failure writes a log, and throws.
    void test(std::span<const std::uint8_t> input);
    /// Changes whole actions, and lets the generator play on from the state that they reach. Returns the new size.
    std::size_t mutate(std::span<std::uint8_t> buffer, std::size_t size, std::uint64_t seed);

private:
    struct Arena {
        Arena(LogHeader its_header, const PlayedTypes& played, const Invariants& invariants);

        LogHeader header;
        Checker checker;
        Generator generator;
        World world;
    };

    Arena& arena_for(std::span<const std::uint8_t> input);

    ActionTargetOptions options_;
    std::vector<std::unique_ptr<Arena>> arenas_;
    std::uint64_t actions_ = 0;
    bool has_mutated_ = false;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace stockade
