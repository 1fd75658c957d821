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
    Uncertainty too_deep{"nesting limit", "that is our limit: split it into smaller statements or functions"};
    if (problem.script->author != enforce::Author::judged)
        return Uncertainty{"dependency", "it is not in the mod that is judged: check that mod by itself"};
    if (problem.kind == Problem::Kind::past_our_limit) return too_deep;
    if (problem.kind == Problem::Kind::commented_out_end) return Uncertainty{"unclosed comment", problem.fix};
    if (problem.kind == Problem::Kind::mistake) return std::nullopt;
    if (problem.kind == Problem::Kind::missing_name && !game.missing_addons.empty())
        return Uncertainty{"absent addon",
                           fmt::format("it needs {}: give that with --with", listed(game.missing_addons))};
    if (problem.kind == Problem::Kind::misspelt_name) return std::nullopt;
    if (!game.unread.empty())
        return Uncertainty{"unread file", "a file that could not be read may declare what it lacks: mend that file"};
    if (std::ranges::count(game.syntax.problems, Problem::Kind::past_our_limit, &Problem::kind) > 0) return too_deep;
    if (game.version.is_exact || problem.script->newest_version_tested < std::max(game.version.minor, 1))
        return std::nullopt;
    if (game.version.minor != 0)
        return Uncertainty{
            "game version",
            fmt::format("it tests for the game's version, which may be newer than 1.{}: use a newer Stockade",
                        game.version.minor)};
    return Uncertainty{"game version",
                       "it tests for the game's version, which these files do not tell: give --game the folder that "
                       "DayZ is installed in"};
}

void add_loading_problems(const enforce::Game& game, CompileReport& report) {
    const auto file_name = [](const Diagnostic& each) { return std::string(file_name_of(each.where.file)); };
    for (const Diagnostic& each : game.wrong_paths)
        report.errors.push_back({each.cause, each.where, each.fix, 0, "the game would not load those scripts"});
    for (const Diagnostic& each : game.unread)
        report.unchecked.push_back(
            {file_name(each), each.where, fmt::format("a file that was left out ({})", each.cause), each.fix});
    for (const Diagnostic& each : game.never_loaded)
        report.unchecked.push_back({file_name(each), each.where, each.cause, each.fix});
}

}  // namespace

CompileReport compile_report_of(const enforce::Game& game) {
    CompileReport report;
    add_loading_problems(game, report);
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
