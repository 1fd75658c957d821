// What the lints of scripts share.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engines/dayz/lints/walk.hpp"
#include "formats/mod/game.hpp"
#include "properties/finding.hpp"

namespace stockade::dayz {

/// One finding for each fault, however many places and builds show it.
class ScriptWarnings {
public:
    void add(Finding finding);
    /// In the order of their files and lines.
    std::vector<Finding> findings() const;

private:
    struct Fault {
        Finding first;
        std::set<std::pair<std::string, std::int32_t>> places;
    };

    std::map<Finding::Identity, Fault> faults_;
};

/// What each lint is given.
struct ScriptLinter {
    const enforce::Game& game;
    Program& program;
    std::vector<Function*> judged;  ///< all compiled
    ScriptWarnings& warnings;

    std::string_view spelled(Name name) const { return program.names[name]; }
    Subject subject_of(const Function& function, std::string_view cause) const;
    Subject subject_of(const Variable& variable) const;
    void warn(std::string_view id, Subject subject, const Function& function, const Code& at, std::string message,
              std::string fix) const;
};

void lint_names_in_strings(const ScriptLinter& linter);
void lint_missing_refs(const ScriptLinter& linter);
void lint_dropped_arguments(const ScriptLinter& linter);
void lint_uncalled_methods(const ScriptLinter& linter);
void lint_action_state(const ScriptLinter& linter);

}  // namespace stockade::dayz
