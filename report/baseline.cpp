#include "report/baseline.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/text_encoding.hpp"
#include "check/file_findings.hpp"

namespace stockade {
namespace {

constexpr std::int64_t baseline_version = 1;

bool has_identity_of(const std::vector<Finding>& findings, const Finding& one) {
    return std::ranges::any_of(findings, [&](const Finding& other) { return other.identity() == one.identity(); });
}

/// An entry for an unreadable file may leave out which, as those of release 1 do.
bool accepts(const Finding& entry, const Finding& finding) {
    return entry.identity() == finding.identity() ||
           (entry.id == unreadable_file_id && entry.id == finding.id && entry.part.empty());
}

bool accepts_any(const Finding& entry, const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, [&](const Finding& finding) { return accepts(entry, finding); });
}

}  // namespace

Baseline Baseline::parse(std::string bytes, const std::string& file) {
    const Json json = parse_json(decode_text(std::move(bytes), file), file);
    const std::optional<std::int64_t> version = member_as<std::int64_t>(json, "version");
    if (!version || !member_or_null(json, "accepted").is_array()) {
        throw InputError({file}, R"(this is no baseline: it needs a whole number "version" and a list "accepted")",
                         "name a new file, with --update-baseline");
    }
    if (*version > baseline_version) {
        throw InputError(
            {file},
            fmt::format("this baseline is of version {}, and the newest known is {}", *version, baseline_version),
            "upgrade Stockade");
    }
    Baseline baseline;
    for (const Json& entry : json["accepted"]) {
        const std::optional<std::string> id = member_as<std::string>(entry, "id");
        if (!id) {
            throw InputError({file}, fmt::format(R"(entry {} of "accepted" has no "id")", baseline.entries_.size() + 1),
                             R"(write {"id": "...", "type": "...", "part": "..."})");
        }
        baseline.entries_.push_back({.id = *id,
                                     .type = member_as<std::string>(entry, "type").value_or(""),
                                     .part = member_as<std::string>(entry, "part").value_or(""),
                                     .message = member_as<std::string>(entry, "reason").value_or("")});
    }
    return baseline;
}

// An entry to a line, in order, so that changes read well in a diff.
std::string Baseline::text() const {
    std::vector<std::string> lines;
    for (const Finding& entry : entries_) {
        Json json = {{"id", entry.id}, {"type", entry.type}, {"part", entry.part}};
        if (!entry.message.empty()) json["reason"] = entry.message;
        lines.push_back("\n    " + compact_json(json));
    }
    std::ranges::sort(lines);
    return fmt::format("{{\n  \"version\": {},\n  \"accepted\": [{}\n  ]\n}}\n", baseline_version,
                       fmt::join(lines, ","));
}

void Baseline::apply(Report& report, const Scope& scope) const {
    for (const Finding& entry : entries_) {
        if (scope(entry) && !accepts_any(entry, report.findings)) report.stale.push_back(entry);
    }
    for (Finding& finding : std::exchange(report.findings, {})) {
        const bool is_accepted =
            std::ranges::any_of(entries_, [&](const Finding& entry) { return accepts(entry, finding); });
        (is_accepted ? report.accepted : report.findings).push_back(std::move(finding));
    }
}

void Baseline::update(const Report& report, const Scope& scope) {
    std::erase_if(entries_, [&](const Finding& entry) { return scope(entry) && !accepts_any(entry, report.findings); });
    std::vector<Finding> found = report.findings;
    found.insert(found.end(), report.unfolded.begin(), report.unfolded.end());
    for (const Finding& finding : found) {
        const bool could_fail = finding.severity != Severity::note || report.fails_on(finding);
        if (could_fail && !has_identity_of(entries_, finding))
            entries_.push_back({.id = finding.id, .type = finding.type, .part = finding.part});
    }
}

}  // namespace stockade
