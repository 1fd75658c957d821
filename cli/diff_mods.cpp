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

Report report_of(const UpdateCheck& check) {
    Report report{"diff"};
    report.findings = check.findings;
    report.findings.insert(report.findings.end(), check.gaps.begin(), check.gaps.end());
    return report;
}

std::string update_json(const UpdateCheck& check) {
    Json json = to_json(report_of(check));
    json["changes"] = Json::array();
    for (const auto& [type, part, what, before, after, remark] : check.changes) {
        json["changes"].push_back(
            {{"type", type}, {"part", part}, {"what", what}, {"old", before}, {"new", after}, {"remark", remark}});
    }
    json["not_checked"] = Json::array();
    for (const Finding& gap : check.gaps) json["not_checked"].push_back(gap.message);
    return pretty_json(json);
}

std::string update_text(const UpdateCheck& check) {
    std::string text;
    for (const ContentChange& change : check.changes) text += to_text(change) + '\n';
    const Report report = report_of(check);
    text += fmt::format("{}{}: {}", findings_text(report, wants_colour()), tally_text(report),
                        counted(check.changes.size(), "change"));
    if (!check.gaps.empty()) return text + "; some saved bases could not be checked";
    return check.findings.empty() ? text + ", and every saved base loads with the parts that it had" : text;
}

}  // namespace

bool names_a_mod(const std::filesystem::path& path) {
    const std::string extension = extension_of(path.string());
    std::error_code reported_on_reading;
    return is_directory(path, reported_on_reading) || extension == ".cpp" || extension == ".bin" || extension == ".pbo";
}

ExitStatus diff_mods(const std::filesystem::path& before, const std::filesystem::path& after,
                     const ContentArguments& shared, bool json) {
    const ModVersion old_version = load_version(before, shared);
    const UpdateCheck check = check_update(old_version, load_version(after, shared));
    fmt::print("{}\n", json ? update_json(check) : update_text(check));
    if (!check.findings.empty()) return ExitStatus::found;
    return check.gaps.empty() ? ExitStatus::clean : ExitStatus::inconclusive;
}

}  // namespace stockade::cli
