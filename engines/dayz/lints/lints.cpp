#include "engines/dayz/lints/lints.hpp"

#include <algorithm>

#include "engines/dayz/lints/script_linter.hpp"

namespace stockade::dayz {
namespace {

void lint_build(const enforce::Game& game, enforce::Build build, ScriptWarnings& warnings) {
    Program program(game.syntax_of(build));
    program.compile_all(enforce::Author::judged);
    ScriptLinter linter{game, program, {}, warnings};
    for (Function& function : program.functions) {
        if (function.body != nullptr && function.origin.is_judged()) linter.judged.push_back(&function);
    }
    lint_names_in_strings(linter);
    lint_missing_refs(linter);
    lint_dropped_arguments(linter);
    lint_uncalled_methods(linter);
    if (build == enforce::Build::server) lint_action_state(linter);
}

}  // namespace

std::vector<Finding> lint_scripts(const enforce::Game& game) {
    ScriptWarnings warnings;
    lint_build(game, enforce::Build::server, warnings);
    const auto may_differ = [](const enforce::Script& script) {
        return script.author == enforce::Author::judged && script.has_conditions;
    };
    if (std::ranges::any_of(game.syntax.scripts, may_differ)) lint_build(game, enforce::Build::client, warnings);
    return warnings.findings();
}

}  // namespace stockade::dayz
