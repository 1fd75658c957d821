#include "cli/diff_mods.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "check/update/update.hpp"
#include "cli/report_arguments.hpp"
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
    return pretty_json(json);
}

std::string update_text(const UpdateCheck& check) {
    std::string text;
    for (const ContentChange& change : check.changes) text += to_text(change) + '\n';
    const Report report = report_of(check);
    text += fmt::format("{}{}: {}", findings_text(report, wants_colour()), tally_text(report),
                        counted(check.changes.size(), "change"));
    return text + (report.findings.empty() ? ", and every saved base loads with the parts that it had\n" : "\n") +
           not_checked_text(report, notes_wanted());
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
    fmt::print("{}", json ? update_json(check) + '\n' : update_text(check));
    return status_of(report_of(check));
}

}  // namespace stockade::cli
