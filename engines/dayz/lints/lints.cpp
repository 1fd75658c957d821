#include "engines/dayz/lints/lints.hpp"

#include "engines/dayz/lints/script_linter.hpp"

namespace stockade::dayz {
namespace {

void lint_build(const enforce::Game& game, const enforce::Syntax& build, ScriptWarnings& warnings) {
    Program program(build);
    program.compile_all(enforce::Author::judged);
    ScriptLinter linter{game, program, {}, warnings};
    for (Function& function : program.functions) {
        if (function.body != nullptr && function.origin.script->author == enforce::Author::judged)
            linter.judged.push_back(&function);
    }
    lint_names_in_strings(linter);
    lint_missing_refs(linter);
    lint_dropped_arguments(linter);
    lint_uncalled_methods(linter);
    lint_action_state(linter);
}

}  // namespace

std::vector<Finding> lint_scripts(const enforce::Game& game) {
    ScriptWarnings warnings;
    lint_build(game, game.syntax, warnings);
    return warnings.findings();
}

}  // namespace stockade::dayz
