// The installed `run_program` and `run_game_program`. They are the one part of the public interface that needs this
// layer.
#include <utility>

#include <fmt/core.h>
#include <stockade/game.hpp>

#include "base/flight_recorder.hpp"
#include "cli/commands.hpp"
#include "cli/hosted/game_server.hpp"
#include "cli/hosted/host_invariants.hpp"
#include "cli/hosted/hosted_engine.hpp"
#include "cli/program.hpp"
#include "engines/process/process_engine.hpp"

namespace stockade::api {

int run_program(const std::vector<std::string>& command_line, const std::vector<Invariant>& invariants) {
    return cli::run_program(cli::all_commands({own_invariants(invariants)}), command_line);
}

int run_game_program(const MakeGame& make, const std::vector<std::string>& command_line,
                     const std::vector<Invariant>& invariants) {
    cli::Host host{.invariants = own_invariants(invariants), .serve = [&] { serve(make); }};
    const auto run = [&] { return cli::run_program(cli::all_commands(host), command_line); };
    // Whoever asked for this one is watching it.
    if (command_line.size() > 1 && command_line[1] == "engine") return run();

    FlightRecorder recorder;
    host.game = [&](const EngineCommand& options) {
        recorder.set_patience(options.timeout.count());
        return hosted_setup(make, &recorder);
    };
    if (const std::optional<int> status = recorder.run_in_a_child(run)) return *status;

    fmt::print(stderr,
               "The game crashed or hung, so the command starts again with the game in a process of its own.\n");
    host.crashed_games = recorder.records();
    host.game = [](EngineCommand options) {
        options.text = own_program_for_the_shell() + " engine";
        EngineSetup setup = process_setup(std::move(options));
        setup.target.facts.front() = hosted_engine_fact();
        return setup;
    };
    return run();
}

}  // namespace stockade::api
