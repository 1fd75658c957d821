#include "cli/diff_mods.hpp"

#include <optional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "check/scope.hpp"
#include "check/update/played_update.hpp"
#include "check/update/update.hpp"
#include "cli/print.hpp"
#include "report/report.hpp"

namespace stockade::cli {

namespace {

ModVersion load_version(const std::filesystem::path& path, ContentArguments arguments) {
    arguments.given.judged.push_back(path);
    ModVersion version{arguments.load()};
    version.header = header_for(version.loaded, arguments.paths(), arguments.rules_for(version.loaded));
    return version;
}

/// None if no game is given.
std::optional<ScriptVersions> scripts_of(ModVersion& before, const ModVersion& after, const std::filesystem::path& path,
                                         const ContentArguments& shared, TargetArguments& targets) {
    // An `update` replaces all the judged mods.
    if (!shared.given.judged.empty()) {
        if (!targets.names_a_game()) return std::nullopt;
        throw InputError({}, "with --game, each version is one mod, and --content names another",
                         "give it with --with");
    }
    Target old_scripts = targets.for_content(before.loaded, shared, before.header);
    if (old_scripts.traits.needs != Needs::game) return std::nullopt;
    return ScriptVersions{std::move(old_scripts), targets.for_update(path, after.loaded, after.header), path};
}

std::string update_json(const UpdateCheck& check, const Report& report, const std::string& ran) {
    Json json = to_json(report);
    if (!ran.empty()) json["ran"] = ran;
    json["changes"] = Json::array();
    for (const auto& [type, part, what, before, after, remark] : check.changes) {
        json["changes"].push_back(
            {{"type", type}, {"part", part}, {"what", what}, {"old", before}, {"new", after}, {"remark", remark}});
    }
    return pretty_json(json);
}

std::string update_text(const UpdateCheck& check, const Report& report, const std::string& ran) {
    std::string text;
    for (const ContentChange& change : check.changes) text += to_text(change) + '\n';
    text += fmt::format("{}{}: {}", findings_text(report, wants_colour()), tally_text(report),
                        counted(check.changes.size(), "change"));
    return text +
           (check.findings.empty() && check.gaps.empty() ? ", and every saved base loads with the parts that it had\n"
                                                         : "\n") +
           (ran.empty() ? "" : "ran " + ran + '\n') + not_checked_text(report, notes_wanted());
}

}  // namespace

bool names_a_mod(const std::filesystem::path& path) {
    const std::string extension = extension_of(path.string());
    std::error_code reported_on_reading;
    return is_directory(path, reported_on_reading) || extension == ".cpp" || extension == ".bin" || extension == ".pbo";
}

ExitStatus diff_mods(const std::filesystem::path& before, const std::filesystem::path& after, ContentArguments shared,
                     TargetArguments& targets, ReportArguments& reports, bool json) {
    targets.start(shared);
    ModVersion old_version = load_version(before, shared);
    const ModVersion new_version = load_version(after, shared);
    UpdateCheck check = check_update(old_version, new_version);
    const std::optional<ScriptVersions> scripts = scripts_of(old_version, new_version, after, shared, targets);
    reports.prepare(new_version.header.files);
    reports.refuse_overwriting_any_of(old_version.header.files);
    std::string ran;
    if (scripts) {
        ran = counted(play_update(check, old_version.header, *scripts), "game") +
              " on the game's scripts, saved under the old version and loaded under the new";
    }
    Report report{"diff", check.findings};
    report.findings.insert(report.findings.end(), check.gaps.begin(), check.gaps.end());
    if (report.findings.empty()) report.passed = {"diff"};
    const ExitStatus status = reports.deliver(report, update_could_find);
    print_out("{}", json ? update_json(check, report, ran) + '\n' : update_text(check, report, ran));
    return status;
}

}  // namespace stockade::cli
