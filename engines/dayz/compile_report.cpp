#include "engines/dayz/compile_report.hpp"

#include <algorithm>
#include <compare>
#include <map>
#include <optional>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "enforce/compiler/program.hpp"

namespace stockade::dayz {
namespace {

using enforce::Problem;

/// Why the game's compiler might accept what ours refuses.
struct Uncertainty {
    std::string subject;
    std::string remedy;

    auto operator<=>(const Uncertainty&) const = default;
};

std::optional<Uncertainty> uncertainty_of(const Problem& problem, const enforce::Game& game) {
    const Uncertainty too_deep{"nesting limit", "that is our limit: split it into smaller statements or functions"};
    if (problem.script->author != enforce::Author::judged)
        return Uncertainty{"dependency", "it is not in the mod that is judged: check that mod by itself"};
    if (problem.is_past_our_limit) return too_deep;
    if (!problem.is_missing_name) return std::nullopt;
    if (!game.missing_addons.empty())
        return Uncertainty{"absent addon",
                           fmt::format("it needs {}: give that with --with", listed(game.missing_addons))};
    if (!game.unread.empty())
        return Uncertainty{"unread file", "a file that could not be read may declare what it lacks: mend that file"};
    if (std::ranges::any_of(game.syntax.problems, &Problem::is_past_our_limit)) return too_deep;
    if (!problem.script->asks_for_version) return std::nullopt;
    return Uncertainty{"game version", "it asks for the game's version, which the game's files do not tell"};
}

}  // namespace

CompileReport compile_report_of(const enforce::Game& game) {
    CompileReport report;
    for (const Diagnostic& file : game.unread) {
        report.unchecked.push_back({std::string(file_name_of(file.where.file)), file.where,
                                    fmt::format("a file that was left out ({})", file.cause), file.fix});
    }
    enforce::Program program(game.syntax);
    program.compile_all(enforce::Author::judged);
    std::map<Uncertainty, std::vector<const Problem*>> uncertain;
    std::map<std::string, std::size_t> error_by_cause;
    for (const Problem& problem : program.problems()) {
        if (!problem.script->is_in_a_mod()) continue;
        if (const std::optional<Uncertainty> uncertainty = uncertainty_of(problem, game)) {
            uncertain[*uncertainty].push_back(&problem);
        } else if (const auto [known, is_new] = error_by_cause.emplace(problem.cause, report.errors.size()); is_new) {
            report.errors.push_back({problem.cause, problem.where(), problem.fix});
        } else {
            ++report.errors[known->second].other_places;
        }
    }
    for (const auto& [uncertainty, problems] : uncertain) {
        report.unchecked.push_back({uncertainty.subject, problems.front()->where(),
                                    fmt::format("{} that did not compile, first: {}", counted(problems.size(), "place"),
                                                problems.front()->cause),
                                    uncertainty.remedy});
    }
    return report;
}

}  // namespace stockade::dayz
