#include "check/update/played_update.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "fuzz/runner.hpp"
#include "fuzz/shrinker.hpp"
#include "properties/state/script_verbs.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

constexpr std::uint64_t updated_games_per_type = 12;
constexpr std::uint64_t updated_games_min = 48;
constexpr std::uint64_t updated_games_seed = 1;
/// One shifted value makes every class that loads after it fail, and shrinking each would take minutes.
constexpr std::size_t update_errors_max = 3;

bool is_a_sure_error(const Finding& finding) { return !finding.is_gap() && finding.severity() == Severity::error; }

/// Those of either version, but for any whose scripts the old one could not run.
PlayedTypes types_in_saves(const ScriptVersions& scripts, const Content& content) {
    STOCKADE_ASSERT(scripts.before.types && scripts.after.types);
    std::vector<std::string> more = *scripts.after.types;
    for (const Finding& each : scripts.before.findings) {
        if (each.id() == "scripts-not-run") std::erase(more, each.subject.type);
    }
    return PlayedTypes::of(scripts.before, content, more);
}

bool is_about_loading(const Finding& finding) {
    return finding.id() == "sync-round-trip" || std::ranges::any_of(finding.stack, [](const StackFrame& frame) {
               return frame.function.ends_with("OnStoreLoad") || frame.function.ends_with("OnStoreSave");
           });
}

/// What stops the new version before anyone plays, without the failures at start-up that the old one had too.
std::vector<Finding> faults_before_play(const ScriptVersions& scripts) {
    std::vector<Finding> findings = scripts.after.findings;
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.subject.kind == Subject::Kind::function &&
               std::ranges::any_of(scripts.before.findings,
                                   [&](const Finding& old) { return old.has_identity_of(finding); });
    });
    return findings;
}

/// Plays games that end in the update, until one shows an error. What the old version does wrong by itself is left to
/// `check`.
class UpdatedGames {
public:
    UpdatedGames(const LogHeader& header, const ScriptVersions& scripts, const PlayedTypes& played)
        : before_(scripts.before), runner_(header, before_, played), control_(header, before_, played) {
        const ScriptAction update{ScriptVerb::update, {word_operand(scripts.path.generic_string())}};
        const std::uint64_t wanted = std::max(updated_games_min, updated_games_per_type * played.turns());
        for (; games < wanted && errors.empty(); ++games) {
            runner_.play(updated_games_seed, games, [] { return false; }, update.to_action());
            for (const Violation& each : runner_.violations()) judge(each);
        }
    }

    std::uint64_t games = 0;
    std::vector<Finding> errors;  ///< shrunk
    std::vector<Finding> gaps;
    bool has_met_a_bad_load = false;  ///< one of the old version's would hide one of the update's in the same method

private:
    void judge(const Violation& violation) {
        const Finding& finding = violation.finding;
        if (finding.is_excused() && !gap_behind(finding)) return;
        has_met_a_bad_load = has_met_a_bad_load || is_about_loading(finding);
        Log log = runner_.log();
        if (violation.step < log.steps.size() || errors.size() == update_errors_max) return;
        if (!judged_.emplace(finding.identity(), finding.is_excused()).second || comes_with_a_restart(finding, log))
            return;
        if (!is_a_sure_error(finding)) return gaps.push_back(gap_if_unjudged(finding));

        log.header.needs = before_.traits.needs;
        Shrunk shrunk = shrink(log, violation, before_).value_or(Shrunk{log, finding});
        shrunk.finding.actions = shrunk.log.actions();
        shrunk.finding.scenario = scenario_of(shrunk.finding, shrunk.log);
        errors.push_back(std::move(shrunk.finding));
    }

    bool comes_with_a_restart(const Finding& finding, Log log) {
        log.steps.back().action = {.verb = Verb::restart};
        control_.play(log);
        return std::ranges::any_of(control_.violations(),
                                   [&](const Violation& each) { return each.finding.is_same_fault(finding); });
    }

    const Target& before_;
    Runner runner_;
    Runner control_;
    std::set<std::pair<Finding::Identity, bool>> judged_;
};

struct MethodsRun {
    bool has_any = false;
    bool have_all_run = true;
    bool have_all_lines_run = true;
};

/// Of the methods of `owner` whose names end so. Frameworks add their own under a prefix.
MethodsRun methods_run(const Coverage& coverage, const std::string& owner, std::string_view ending) {
    MethodsRun result;
    for (const auto& [path, file] : coverage.files) {
        for (auto method = file.methods.begin(); method != file.methods.end(); ++method) {
            const auto& [line, name] = method->first;
            if (!name.starts_with(owner + '.') || !name.ends_with(ending)) continue;
            const auto next = std::next(method);
            const std::int32_t end =
                next == file.methods.end() ? std::numeric_limits<std::int32_t>::max() : next->first.first;
            result.has_any = true;
            result.have_all_run &= method->second;
            result.have_all_lines_run &= std::all_of(file.lines.lower_bound(line), file.lines.lower_bound(end),
                                                     [](const auto& each) { return each.second; });
        }
    }
    return result;
}

/// A line of the old saver that never ran stands for saves that were never tried. A loader's lines need not all run,
/// since some are for saves that are damaged, or of another version. The new saver has no part in loading.
bool is_settled(const Finding& gap, const Coverage& before, const Coverage& after) {
    if (gap.id() != "save-format-changed" || gap.subject.kind != Subject::Kind::function) return false;
    const std::string& changed = gap.subject.name;
    const std::string owner = changed.substr(0, changed.find('.'));
    const MethodsRun savers = methods_run(before, owner, "OnStoreSave");
    const MethodsRun loaders = methods_run(after, owner, "OnStoreLoad");
    return loaders.has_any && loaders.have_all_run && savers.have_all_run && savers.have_all_lines_run &&
           (changed.ends_with("OnStoreSave") || methods_run(after, owner, changed).have_all_run);
}

}  // namespace

std::uint64_t play_update(UpdateCheck& check, const LogHeader& header, const ScriptVersions& scripts) {
    STOCKADE_ASSERT(scripts.before.coverage && scripts.after.coverage);
    const std::vector<Finding> before_play = faults_before_play(scripts);
    for (const Finding& each : before_play) (each.is_gap() ? check.gaps : check.findings).push_back(each);
    // A server does not start on scripts that it refuses, so it loads nothing.
    const auto stops_a_server = [](const Finding& each) {
        return each.id() == "compile-error" && is_a_sure_error(each);
    };
    const PlayedTypes played = types_in_saves(scripts, *header.setup.content);
    if (played.empty() || std::ranges::any_of(before_play, stops_a_server)) return 0;

    const UpdatedGames updated(header, scripts, played);
    const auto hinders_play = [](const Finding& each) {
        return is_a_sure_error(each) || each.id() == "scripts-not-compiled";
    };
    if (updated.errors.empty() && updated.gaps.empty() && !updated.has_met_a_bad_load &&
        std::ranges::none_of(before_play, hinders_play) &&
        std::ranges::none_of(scripts.before.findings, hinders_play)) {
        const Coverage before = scripts.before.coverage();
        const Coverage after = scripts.after.coverage();
        std::erase_if(check.gaps, [&](const Finding& each) { return is_settled(each, before, after); });
    }
    for (const Finding& error : updated.errors) {
        const auto is_its_proof = [&](const Finding& known) {
            return known.id() == "saved-bases-change" && error.subject.name == "update" &&
                   known.subject.type == error.subject.type;
        };
        if (std::ranges::none_of(check.findings, is_its_proof)) check.findings.push_back(error);
    }
    // Beside an error, they are most likely what follows from it.
    if (updated.errors.empty()) check.gaps.insert(check.gaps.end(), updated.gaps.begin(), updated.gaps.end());
    return updated.games;
}

}  // namespace stockade
