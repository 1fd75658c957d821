#include "report/baseline.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"

namespace stockade {
namespace {

constexpr std::int64_t baseline_version = 1;

/// An entry may leave out the cause, and one for an unreadable file may leave out which.
bool accepts(const Finding& entry, const Finding& finding) {
    const Subject& wanted = entry.subject;
    return entry.rule == finding.rule && wanted.type == finding.subject.type &&
           (wanted.cause.empty() || wanted.cause == finding.subject.cause) &&
           (wanted.name == finding.subject.name || (wanted.name.empty() && entry.id() == "unreadable-file") ||
            (finding.subject.kind == Subject::Kind::file && wanted.name == with_portable_paths(finding.subject.name)));
}

bool is_too_wide_for(const Finding& entry, const Finding& finding) {
    return entry.subject.cause.empty() && !finding.subject.cause.empty() && accepts(entry, finding);
}

bool accepts_any(const Finding& entry, const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        const std::optional<Finding> behind = gap_behind(finding);
        return accepts(entry, finding) || (behind && accepts(entry, *behind));
    });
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
        const auto text = [&](std::string_view key) { return member_as<std::string>(entry, key).value_or(""); };
        baseline.entries_.push_back({.rule = intern_rule(*id),
                                     .subject = {.type = text("type"), .name = text("part"), .cause = text("cause")},
                                     .message = text("reason"),
                                     .first_run = first_run_in(entry)});
    }
    return baseline;
}

// An entry to a line, in order, so that changes read well in a diff.
std::string Baseline::text() const {
    std::vector<std::string> lines;
    for (const Finding& entry : entries_) {
        Json json = {
            {"id", entry.id()}, {"type", entry.subject.type}, {"part", with_portable_paths(entry.subject.name)}};
        if (!entry.subject.cause.empty()) json["cause"] = entry.subject.cause;
        add_first_run(json, entry);
        if (!entry.message.empty()) json["reason"] = entry.message;
        lines.push_back("\n    " + compact_json(json));
    }
    std::ranges::sort(lines);
    return fmt::format("{{\n  \"version\": {},\n  \"accepted\": [{}\n  ]\n}}\n", baseline_version,
                       fmt::join(lines, ","));
}

void Baseline::apply(Report& report, const Scope& scope) const {
    STOCKADE_ASSERT(report.accepted.empty() && report.stale.empty());
    for (const Finding& entry : entries_) {
        if (scope(entry) && !accepts_any(entry, report.findings)) report.stale.push_back(entry);
    }
    // An accepted finding needs no gap behind it, so gaps are added only for the others.
    set_accepted_aside(report);
    report.add_gaps_behind_findings();
    set_accepted_aside(report);
}

void Baseline::set_accepted_aside(Report& report) const {
    for (Finding& finding : std::exchange(report.findings, {})) {
        const bool is_accepted =
            std::ranges::any_of(entries_, [&](const Finding& entry) { return accepts(entry, finding); });
        (is_accepted ? report.accepted : report.findings).push_back(std::move(finding));
    }
}

std::vector<Finding> Baseline::entries_too_wide_for(const std::vector<Finding>& findings) const {
    std::vector<Finding> wide;
    std::ranges::copy_if(entries_, std::back_inserter(wide), [&](const Finding& entry) {
        return std::ranges::any_of(findings, [&](const Finding& finding) { return is_too_wide_for(entry, finding); });
    });
    return wide;
}

void Baseline::update(const Report& report, const Scope& scope) {
    STOCKADE_ASSERT(report.accepted.empty());
    std::vector<Finding> found = report.findings;
    found.insert(found.end(), report.unfolded.begin(), report.unfolded.end());
    const std::vector<Finding> wide = entries_too_wide_for(found);
    std::erase_if(entries_, [&](const Finding& entry) {
        const auto is_it = [&](const Finding& other) { return other.has_identity_of(entry); };
        return std::ranges::any_of(wide, is_it) || (scope(entry) && !accepts_any(entry, found));
    });
    const auto accept = [&](const Finding& finding) {
        if (std::ranges::any_of(entries_, [&](const Finding& entry) {
                return entry.subject.name.empty() == finding.subject.name.empty() && accepts(entry, finding);
            }))
            return;
        const auto narrowed = std::ranges::find_if(wide, [&](const Finding& entry) { return accepts(entry, finding); });
        entries_.push_back({.rule = finding.rule,
                            .subject = finding.subject,
                            .message = narrowed == wide.end() ? "" : narrowed->message,
                            .first_run = finding.first_run});
    };
    for (const Finding& finding : found) {
        const std::optional<Finding> behind = gap_behind(finding);
        // To accept that one campaign was stopped would be to pass every later one that is.
        if (finding.id() == "campaign-stopped") continue;
        if (finding.severity() != Severity::note || finding.is_gap() || report.fails_on(finding)) {
            accept(finding);
        } else if (behind) {
            accept(*behind);
        }
    }
}

void add_first_run(Json& json, const Finding& finding) {
    if (!finding.first_run) return;
    const auto& [target, seed, run] = *finding.first_run;
    json["seen"] = {{"on", target == Needs::nothing ? "core" : needs_names[index_of(target)]},
                    {"seed", std::to_string(seed)},
                    {"run", run}};
}

std::optional<FirstRun> first_run_in(const Json& json) {
    const Json& seen = member_or_null(json, "seen");
    const std::string on = member_as<std::string>(seen, "on").value_or("");
    const auto* const target = on == "core" ? needs_names.begin() : std::ranges::find(needs_names, on);
    // A seed may need all 64 bits, which not every reader of JSON keeps.
    const std::optional<std::uint64_t> seed =
        parse_number<std::uint64_t>(member_as<std::string>(seen, "seed").value_or(""));
    const std::optional<std::int64_t> run = member_as<std::int64_t>(seen, "run");
    if (target == needs_names.end() || !seed || !run) return std::nullopt;
    return FirstRun{id_at<Needs>(target - needs_names.begin()), *seed, static_cast<std::uint64_t>(*run)};
}

}  // namespace stockade
