// Your own game, played in process. It is the protocol of `--engine`, with values for its lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <stockade/program.hpp>

namespace stockade::api {

struct Reply {
    enum class Kind : std::uint8_t { ok, no, skip };

    Kind kind = Kind::ok;
    std::string reason{};

    static Reply ok() { return {}; }
    static Reply no(std::string reason = {}) { return {Kind::no, std::move(reason)}; }
    /// The game lacks this verb.
    static Reply skip() { return {Kind::skip}; }
};

/// An exception from any call is a finding, like a failed assertion. Several games may exist at once, but unless you
/// ask for `--jobs`, only one is played at a time, from its `reset` on.
class Game {
public:
    virtual ~Game() = default;

    /// The types to play.
    virtual std::vector<std::string> types() const = 0;
    /// What kind of game it is, such as "y=0..63 players=2 do:paint=label,red|blue".
    virtual std::string describe() const { return {}; }

    /// Back to an empty world with no clients.
    virtual void reset() = 0;
    virtual Reply apply(const Action& action) = 0;
    /// In any order: the label of each thing, LABEL/PART for each standing part, and any KEY=VALUE.
    virtual std::vector<std::string> list() const = 0;
    /// The labels and parts that this client sees; none if the game has no clients.
    virtual std::optional<std::vector<std::string>> list_for(int /*client*/) const { return std::nullopt; }
};

using MakeGame = std::function<std::unique_ptr<Game>()>;

template <class YourGame>
std::unique_ptr<Game> make_game() {
    return std::make_unique<YourGame>();
}

/// As `run_program`, but `fuzz`, `replay`, `shrink` and `view` play this game. Give it the program's own command line:
/// the command runs in a forked child, and if the game crashes or hangs there, it runs again on `PROGRAM engine`.
int run_game_program(const MakeGame& make, const std::vector<std::string>& command_line,
                     const std::vector<Invariant>& invariants = {});

struct TestOptions {
    std::vector<Invariant> invariants{};
    std::vector<std::string> without{};  ///< the names of invariants to leave out
};

struct Failure {
    std::string invariant;
    std::string report;    ///< the message and the fix
    std::string scenario;  ///< text that replays it
};

/// Generates, changes and checks games of tiles for a test framework, as libfuzzer.hpp and rapidcheck.hpp do. A game is
/// the text of a scenario, of which lines that cannot be played are left out. Only `check` runs your game.
class GameTester {
public:
    /// Changes bytes in place, within the room that they have.
    using MutateBytes = std::function<void(std::uint8_t* bytes, std::size_t size)>;

    /// Throws Error for a bad description or bad options.
    explicit GameTester(const MakeGame& make, const TestOptions& options = {});
    GameTester(const GameTester&) = delete;
    GameTester& operator=(const GameTester&) = delete;
    ~GameTester();

    std::string generate(std::uint64_t seed);
    /// Drops steps, plays on from one, or has `mutate_bytes` change the game's numbers.
    std::string mutate(std::string_view game, std::uint64_t seed, const MutateBytes& mutate_bytes);
    /// The same game as a whole scenario, with only the lines that can be played.
    std::string tidy(std::string_view game) const;
    /// The first invariant that the game breaks.
    std::optional<Failure> check(std::string_view game);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace stockade::api
