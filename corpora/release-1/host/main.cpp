// A host with a rule of its own: a gate needs a lower panel.
//
//     host                 records a game, fuzzes for a break of the rule, and replays the finding
//     host COMMAND ...     the whole `stockade` command line, with the rule added
#include <algorithm>
#include <iostream>

#include <stockade/program.hpp>
#include <stockade/world.hpp>

namespace api = stockade::api;

namespace {

std::vector<api::Violation> gate_has_panel(const api::Step& step) {
    std::vector<api::Violation> violations;
    for (const std::string& label : step.changed) {
        const std::optional<api::Structure> fence = step.state.structure(label);
        if (!fence) continue;
        const auto stands = [&](const char* part) { return std::ranges::count(fence->built, part) > 0; };
        if (stands("wall_gate") && !stands("wall_wood_down") && !stands("wall_metal_down")) {
            violations.push_back({.label = label,
                                  .part = "wall_gate",
                                  .message = "players can crawl under the gate",
                                  .fix = "make the gate require a lower panel"});
        }
    }
    return violations;
}

void record_a_game() {
    api::World world(api::Content({.rules = "standard"}));
    world.start_recording("game.stlog");
    for (const char* action :
         {"place f Fence", "attach f Material_WoodenLogs 2", "build f base Hammer", "build f base Shovel",
          "attach f Material_Nails 8", "attach f Material_WoodenPlanks 4"}) {
        const api::Verdict verdict = world.apply(action);
        std::cout << action << ": " << (verdict.accepted() ? "accepted" : verdict.reason) << '\n';
        for (const api::Cue& cue : world.cues()) {
            if (cue.kind == "sound") std::cout << "  play the sound of " << cue.subject << '\n';
        }
    }
    for (const std::string& part : world.buildable("f", "wall", "Hammer")) std::cout << "offer " << part << '\n';
    world.finish_recording();
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<api::Invariant> invariants = {{"gate-has-panel", gate_has_panel}};
    if (argc > 1) return api::run_program({argv, argv + argc}, invariants);

    constexpr int clean = 0;
    constexpr int found = 1;
    record_a_game();
    const bool went_as_told =
        api::run_program({"host", "replay", "game.stlog", "--brief"}, invariants) == clean &&
        api::run_program({"host", "fuzz", "--runs", "200", "--out", "findings"}, invariants) == found &&
        api::run_program({"host", "replay", "findings/gate-has-panel-Fence-wall_gate.scenario"}, invariants) == found;
    return went_as_told ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
