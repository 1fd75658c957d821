// The `stockade` command line, with a host's own invariants.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <stockade/state.hpp>

namespace stockade::api {

/// One line of a scenario, as values. Members that the verb does not use are empty or 0.
struct Action {
    std::string verb{};  ///< such as "build" or "tile"; empty for the start of a log that begins mid-game
    std::string label{};
    std::string type{};  ///< of a structure or a tile; for `do`, the name of the action
    std::string part{};
    std::string slot{};
    std::string zone{};
    std::string tool{};
    int player = 0;      ///< from 1
    double amount = 0;   ///< items, hit points or milliseconds
    std::int32_t x = 0;  ///< a tile's cell and rotation
    std::int32_t y = 0;
    std::int32_t z = 0;
    std::int32_t rotation = 0;
    bool begun = false;                ///< it only starts a progress bar
    int client = 0;                    ///< from 1
    std::int32_t code = 0;             ///< of a lock
    std::vector<std::string> words{};  ///< of `do`, after its name
};

/// The world after an action. Its labels are stand-ins: put one in Violation::label, never in a message,
/// and reports will show the log's own.
struct Step {
    const State& state;
    /// The structures and tiles that the action touched, some of which may be gone. After a load, all of them.
    std::vector<std::string> changed;
    Action action{};
    Verdict verdict{};
};

/// Violations of one invariant on the same type and part are one finding.
struct Violation {
    std::string label{};    ///< the structure or tile at fault; empty for the world as a whole
    std::string part{};     ///< of that structure; may be empty
    std::string message{};  ///< what players would meet
    std::string fix{};
};

/// A rule that must hold whatever players do.
struct Invariant {
    /// Lower-case letters, digits and hyphens, as reports and `expect violation` spell it.
    std::string name;
    /// It is called from many threads, on many games at once, so its result must follow from the step alone.
    std::function<std::vector<Violation>(const Step&)> check;
    /// Whether it is also called after a refused action, which changes nothing.
    bool sees_refusals = false;
};

/// Runs a command line, whose first word is the program's name, and returns its exit status. `fuzz`, `replay`,
/// `shrink` and `view` check `invariants` after the built-in ones. It prints, takes over spdlog's default logger and
/// handles signals while it runs, so call it from one thread at a time. An invariant that has no check, or a name
/// that is malformed or taken, is an Error.
int run_program(const std::vector<std::string>& command_line, const std::vector<Invariant>& invariants = {});

}  // namespace stockade::api
