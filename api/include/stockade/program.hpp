// The `stockade` command line, with a host's own invariants.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <stockade/state.hpp>

namespace stockade::api {

/// The world after an accepted action. Its labels are stand-ins: put one in Violation::label, never in a message,
/// and reports will show the log's own.
struct Step {
    const State& state;
    /// The structures and tiles that the action touched, some of which may be gone. After a load, all of them.
    std::vector<std::string> changed;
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
};

/// Runs a command line, whose first word is the program's name, and returns its exit status. `fuzz`, `replay`,
/// `shrink` and `view` check `invariants` after the built-in ones. It prints, takes over spdlog's default logger and
/// handles signals while it runs, so call it from one thread at a time. An invariant that has no check, or a name
/// that is malformed or taken, is an Error.
int run_program(const std::vector<std::string>& command_line, const std::vector<Invariant>& invariants = {});

}  // namespace stockade::api
