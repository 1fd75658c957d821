// `if (IsOpen)` compiles, and tests the method itself where its answer was meant.
#include <fmt/core.h>

#include "engines/dayz/lints/script_linter.hpp"

namespace stockade::dayz {
namespace {

/// The operands that `code` takes for truths or numbers.
std::span<Code* const> tested_operands_of(const Code& code) {
    switch (code.op) {
        case Op::if_else:
        case Op::loop: return code.operands.first(1);
        case Op::negation:
        case Op::logical_and:
        case Op::logical_or:
        case Op::integer_operation:
        case Op::real_operation: return code.operands;
        case Op::conversion: return code.operands.first(code.type->kind == Kind::integer ? 1 : 0);
        case Op::equal: {
            const bool has_a_number =
                code.operands[0]->type->kind == Kind::integer || code.operands[1]->type->kind == Kind::integer;
            return code.operands.first(has_a_number ? 2 : 0);
        }
        default: return {};
    }
}

}  // namespace

void lint_uncalled_methods(const ScriptLinter& linter) {
    for (const Function* function : linter.judged) {
        walk(function->body, [&](const Code& code) {
            for (const Code* tested : tested_operands_of(code)) {
                if (tested == nullptr || tested->op != Op::bound_method) continue;
                const std::string_view name = linter.spelled(tested->function->name);
                linter.warn("method-not-called", linter.subject_of(*function, name), *function, *tested,
                            fmt::format("{} tests the method {} without calling it, so the test never depends on "
                                        "what it would return",
                                        linter.program.name_of(*function), name),
                            fmt::format("write {}({})", name, tested->function->parameters.empty() ? "" : "..."));
            }
        });
    }
}

}  // namespace stockade::dayz
