#include "cli/diff_mods.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "check/update/update.hpp"
#include "report/report.hpp"

namespace stockade::cli {

namespace {

ModVersion load_version(const std::filesystem::path& path, ContentArguments arguments) {
    arguments.given.judged.push_back(path);
    ModVersion version{arguments.load()};
    version.header = header_for(version.loaded, arguments.paths(), arguments.rules_for(version.loaded));
    return version;
}

/// The rules of `diff` are all named for saving, and of the others only a lint is.
bool is_about_an_update(const Finding& entry) {
    return entry.rule->kind != Rule::Kind::lint && entry.rule->kind != Rule::Kind::own && entry.id().starts_with("sav");
}

std::string update_json(const UpdateCheck& check, const Report& report) {
    Json json = to_json(report);
    json["changes"] = Json::array();
    for (const auto& [type, part, what, before, after, remark] : check.changes) {
        json["changes"].push_back(
            {{"type", type}, {"part", part}, {"what", what}, {"old", before}, {"new", after}, {"remark", remark}});
    }
    return pretty_json(json);
}

std::string update_text(const UpdateCheck& check, const Report& report) {
    std::string text;
    for (const ContentChange& change : check.changes) text += to_text(change) + '\n';
    text += fmt::format("{}{}: {}", findings_text(report, wants_colour()), tally_text(report),
                        counted(check.changes.size(), "change"));
    return text +
           (check.findings.empty() && check.gaps.empty() ? ", and every saved base loads with the parts that it had\n"
                                                         : "\n") +
           not_checked_text(report, notes_wanted());
}

}  // namespace

bool names_a_mod(const std::filesystem::path& path) {
    const std::string extension = extension_of(path.string());
    std::error_code reported_on_reading;
    return is_directory(path, reported_on_reading) || extension == ".cpp" || extension == ".bin" || extension == ".pbo";
}

ExitStatus diff_mods(const std::filesystem::path& before, const std::filesystem::path& after,
                     const ContentArguments& shared, ReportArguments& reports, bool json) {
    const ModVersion old_version = load_version(before, shared);
    const ModVersion new_version = load_version(after, shared);
    reports.prepare(new_version.header.files);
    reports.refuse_overwriting_any_of(old_version.header.files);
    const UpdateCheck check = check_update(old_version, new_version);
    Report report{"diff", check.findings};
    report.findings.insert(report.findings.end(), check.gaps.begin(), check.gaps.end());
    if (report.findings.empty()) report.passed = {"diff"};
    const ExitStatus status = reports.deliver(report, is_about_an_update);
    fmt::print("{}", json ? update_json(check, report) + '\n' : update_text(check, report));
    return status;
}

}  // namespace stockade::cli
