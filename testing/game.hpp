// Games for tests, written as scenario text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "properties/checker.hpp"
#include "replay/log.hpp"

namespace stockade::test {

/// A scenario, read as if it stood in corpora/scenarios.
std::unique_ptr<LogReader> open_text(std::string_view scenario);
Log log_from(std::string_view scenario);

/// A Fence called `f` with its base, 99 nails and 20 planks.
extern const std::string fence_site;
/// A fence with both frames and a closed gate.
extern const std::string fence_with_gate;

/// A checked world that takes its actions a few lines at a time.
class Game {
public:
    explicit Game(std::string_view opening, Invariants invariants = standard_invariants());

    /// The verdict of the last line.
    Verdict play(std::string_view lines);

    const World& world() const { return checker.world(); }
    Label label(std::string_view name) const { return labels_.find(name).value(); }
    const Structure& structure(std::string_view name) const { return *world().structures().find(label(name)); }
    /// Audits, and gives each violation as "id at STEP".
    std::vector<std::string> violations();

private:
    std::unique_ptr<LogReader> opening_;
    Labels labels_;

public:
    Checker checker;
};

}  // namespace stockade::test
