// An override that leaves an optional argument out of its call to `super` compiles, and what it overrides then gets
// the default, whatever the caller gave.
#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "engines/dayz/lints/script_linter.hpp"

namespace stockade::dayz {
namespace {

bool calls_exactly(const Code& code, const Function* callee) { return code.op == Op::call && code.function == callee; }

/// Whether `function`, or what it overrides in turn, does more with a parameter than hand it to `super`.
bool uses_parameter(Program& program, Function* function, std::size_t position) {
    const std::size_t slot = slot_of_parameter(position);
    while (function != nullptr && !function->is_native) {
        Function* const earlier = overridden_by(program, *function);
        std::size_t mentions = 0;
        std::size_t handed_on = 0;
        walk(body_of(program, *function), [&](const Code& code) {
            if (is_local(code, slot)) ++mentions;
            if (calls_exactly(code, earlier) && slot < code.operands.size() && is_local(*code.operands[slot], slot))
                ++handed_on;
        });
        if (mentions > handed_on) return true;
        if (handed_on == 0) return false;
        function = earlier;
    }
    return function != nullptr;
}

/// `super.Place(player, position = "0 0 0")`, copied from the declaration, assigns the default before it passes it.
bool resets_parameter(const Code& argument, std::size_t position) {
    const Code& given = uncast(argument);
    return given.op == Op::assign && is_local(*given.operands[0], slot_of_parameter(position)) &&
           uncast(*given.operands[1]).op == Op::constant;
}

void lint_call_to_super(const ScriptLinter& linter, const Function& function, const Code& code) {
    const CallSite call = call_site_of(code);
    std::vector<std::string> all;
    std::vector<std::string> dropped;
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        all.emplace_back(linter.spelled(function.parameters[at].node->name));
        const bool is_lost = at >= call.arguments.size() || resets_parameter(*call.arguments[at], at);
        if (is_lost && uses_parameter(linter.program, call.callee, at)) dropped.push_back(all.back());
    }
    if (dropped.empty()) return;
    std::string arguments;
    for (const std::string& each : all) arguments += (arguments.empty() ? "" : ", ") + each;
    linter.warn("argument-dropped", linter.subject_of(function, ""), function, code,
                fmt::format("{} does not pass {} on to super, so {} gets the default, whatever the caller gave",
                            linter.program.name_of(function), listed(dropped), linter.program.name_of(*call.callee)),
                fmt::format("write super.{}({})", linter.spelled(function.name), arguments));
}

}  // namespace

void lint_dropped_arguments(const ScriptLinter& linter) {
    for (const Function* function : linter.judged) {
        const Function* const earlier = overridden_by(linter.program, *function);
        if (earlier == nullptr) continue;
        walk(function->body, [&](const Code& code) {
            if (calls_exactly(code, earlier)) lint_call_to_super(linter, *function, code);
        });
    }
}

}  // namespace stockade::dayz
