#include "engines/dayz/compile_report.hpp"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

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
    if (problem.kind == Problem::Kind::mistake || problem.kind == Problem::Kind::only_logged) return std::nullopt;
    if (problem.kind == Problem::Kind::missing_name && !game.missing_addons.empty())
        return Uncertainty{"absent addon",
                           fmt::format("it needs {}: give that with --with", listed(game.missing_addons))};
    if (problem.kind == Problem::Kind::misspelt_name) return std::nullopt;
    if (problem.is_about_a_missing_name()) {
        if (!game.unread.empty())
            return Uncertainty{"unread file",
                               "a file that could not be read may declare what it lacks: mend that file"};
        if (std::ranges::count(game.syntax.problems, Problem::Kind::past_our_limit, &Problem::kind) > 0)
            return too_deep;
    }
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
        report.errors.push_back(
            {each.cause, each.where, each.cause + ", so the game would not load those scripts", each.fix});
    for (const Diagnostic& each : game.unread)
        report.unchecked.push_back(
            {file_name(each), each.where, fmt::format("a file that was left out ({})", each.cause), each.fix});
    for (const Diagnostic& each : game.never_loaded)
        report.unchecked.push_back({file_name(each), each.where, each.cause, each.fix});
}

std::string_view effect_of(const Problem& problem, enforce::Build build) {
    if (problem.kind == Problem::Kind::only_in_diag)
        return "DayZDiag would not start; the released game only logs a warning";
    if (problem.kind == Problem::Kind::only_logged) return "the game would log a compile error";
    return build == enforce::Build::server ? "the server would not start" : "a player's game would not start";
}

/// Gathers the problems of both builds, and folds those that one edit would mend.
class ProblemFolder {
public:
    ProblemFolder(const enforce::Game& game, CompileReport& report) : game_(game), report_(report) {}

    void add_build(enforce::Build build) {
        enforce::Program program(game_.syntax_of(build));
        program.compile_all(enforce::Author::judged);
        for (const Problem& problem : program.problems()) {
            if (problem.script->is_in_a_mod() &&
                seen_.emplace(problem.script->file, problem.line, problem.cause).second)
                add(problem, build);
        }
    }

    void add_unchecked() const {
        for (const auto& [uncertainty, problems] : uncertain_) {
            report_.unchecked.push_back({uncertainty.subject, problems.front().where(),
                                         fmt::format("{} that did not compile, first: {}",
                                                     counted(problems.size(), "place"), problems.front().cause),
                                         uncertainty.remedy});
        }
    }

private:
    void add(const Problem& problem, enforce::Build build) {
        const std::optional<Uncertainty> uncertainty = uncertainty_of(problem, game_);
        if (problem.kind == Problem::Kind::only_in_diag) {
            if (!uncertainty) fold(problem, build, report_.diag_errors);
        } else if (uncertainty) {
            uncertain_[*uncertainty].push_back(problem);
        } else {
            fold(problem, build, report_.errors);
        }
    }

    // One declaration mends a missing name everywhere. Anything else must be mended in each file that has it.
    void fold(const Problem& problem, enforce::Build build, std::vector<CompileReport::Error>& errors) {
        const std::string file = problem.is_about_a_missing_name() ? "" : problem.script->file;
        const auto [known, is_new] = positions_.emplace(std::pair(problem.cause, file), errors.size());
        if (!is_new) {
            ++errors[known->second].other_places;
            return;
        }
        const bool is_first = causes_.insert(problem.cause).second;
        errors.push_back({is_first ? problem.cause : fmt::format("{}, in {}", problem.cause, file_name_of(file)),
                          problem.where(), fmt::format("{}, so {}", problem.cause, effect_of(problem, build)),
                          problem.fix});
        errors.back().may_be_for_servers =
            build == enforce::Build::client && problem.script->text.find("SERVER_FOR_") != std::string_view::npos;
    }

    const enforce::Game& game_;
    CompileReport& report_;
    std::set<std::tuple<std::string, std::int32_t, std::string>> seen_;
    std::set<std::string> causes_;
    std::map<std::pair<std::string, std::string>, std::size_t> positions_;  ///< in the report, by cause and file
    std::map<Uncertainty, std::vector<Problem>> uncertain_;
};

}  // namespace

CompileReport compile_report_of(const enforce::Game& game) {
    CompileReport report;
    add_loading_problems(game, report);
    if (std::ranges::none_of(game.syntax.scripts, &enforce::Script::is_in_a_mod)) return report;
    ProblemFolder problems(game, report);
    problems.add_build(enforce::Build::server);
    problems.add_build(enforce::Build::client);
    problems.add_unchecked();
    return report;
}

}  // namespace stockade::dayz
