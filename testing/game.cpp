#include "testing/game.hpp"

#include "base/line_reader.hpp"
#include "replay/scenario/line_parser.hpp"
#include "testing/files.hpp"

namespace stockade::test {

const std::string fence_site =
    "place f Fence\nattach f Material_WoodenLogs 2\nbuild f base Shovel\n"
    "attach f Material_Nails 99\nattach f Material_WoodenPlanks 20\n";
const std::string fence_with_gate = fence_site +
                                    "attach f Material_MetalWire\nbuild f wall_base_down Hammer\nbuild f wall_base_up "
                                    "Hammer\nbuild f wall_gate Pliers\n";

std::unique_ptr<LogReader> open_text(std::string_view scenario) {
    return open_log(InputFile(source_path("corpora/scenarios/test.scenario").string(), std::string(scenario)));
}

Log log_from(std::string_view scenario) { return read_all(*open_text(scenario)); }

Game::Game(std::string_view opening, Invariants invariants)
    : opening_(open_text(opening)), checker(opening_->header().setup, std::move(invariants)) {
    const Log log = read_all(*opening_);
    labels_ = log.labels;
    for (const Step& step : log.steps) checker.apply(step.action);
}

Verdict Game::play(std::string_view lines) {
    LineReader reader(InputFile("lines", std::string(lines)));
    Words words;
    Verdict verdict{};
    while (const std::optional<std::string_view> line = reader.next()) {
        words.split(*line, reader.name(), reader.line_number());
        verdict = checker.apply(LineParser(words, world().content().names(), labels_).action());
    }
    return verdict;
}

std::vector<std::string> Game::violations() {
    checker.audit();
    std::vector<std::string> found;
    for (const Violation& violation : checker.violations())
        found.push_back(std::string(violation.finding.id()) + " at " + std::to_string(violation.step));
    return found;
}

}  // namespace stockade::test
