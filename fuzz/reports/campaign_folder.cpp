#include "fuzz/reports/campaign_folder.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "fuzz/reports/reach_report.hpp"
#include "fuzz/reports/report.hpp"
#include "replay/scenario/scenario_lines.hpp"

namespace stockade {
namespace {

constexpr std::int64_t summary_version = 1;

bool is_safe_in_a_name(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '-'; }

/// Names come from other people's configs, and some file systems ignore letter case.
std::string unique_stem(const Finding& finding, std::set<std::string>& taken) {
    constexpr std::size_t stem_length_max = 120;
    std::string stem = identity_text(finding).substr(0, stem_length_max);
    std::ranges::replace_if(stem, [](char letter) { return !is_safe_in_a_name(letter); }, '-');
    std::string unique = stem;
    for (int copy = 2; !taken.insert(to_lower(unique)).second; ++copy) unique = fmt::format("{}-{}", stem, copy);
    return unique;
}

bool is_among(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs) {
    std::error_code counts_as_different;
    return std::ranges::any_of(inputs, [&](const auto& input) { return equivalent(path, input, counts_as_different); });
}

/// Reads the members of a summary, and names the one that is not as we write it.
class SummaryReader {
public:
    explicit SummaryReader(std::filesystem::path folder)
        : folder_(std::move(folder)), file_(summary_in(folder_).string()) {}

    CampaignResult read() const {
        const Json json = Json::parse(decode_text(read_file(file_)), file_);
        if (count(json, "version") > summary_version) {
            throw InputError({file_}, "a newer Stockade wrote this summary",
                             "merge with the release that ran the shards");
        }
        CampaignResult result{.shard = {count(json["shard"], "index"), count(json["shard"], "count")},
                              .was_interrupted = need(json["interrupted"].boolean(), "interrupted"),
                              .runs = count(json, "runs"),
                              .actions = count(json, "actions"),
                              .seconds = need(json["seconds"].number(), "seconds")};
        if (result.shard.index >= result.shard.count) refuse("shard");
        for (const auto& [name, value] : json["campaign"].members())
            result.facts.emplace_back(name, need(value.text(), name));
        for (const Json& row : list(json, "reach")) {
            result.reach.push_back({text(row, "group"), text(row, "name"), count(row, "count"),
                                    need(row["possible"].boolean(), "possible")});
        }
        for (const Json& finding : list(json, "findings")) result.findings.push_back(read_finding(finding));
        return result;
    }

private:
    [[noreturn]] void refuse(std::string_view key) const {
        throw InputError({file_}, fmt::format("\"{}\" is missing or out of range", key),
                         "name a folder that `fuzz --out` wrote");
    }

    template <class Value>
    Value need(std::optional<Value> value, std::string_view key) const {
        if (!value) refuse(key);
        return std::move(*value);
    }

    std::string text(const Json& json, std::string_view key) const { return need(json[key].text(), key); }

    std::uint64_t count(const Json& json, std::string_view key) const {
        const std::int64_t number = need(json[key].integer(), key);
        if (number < 0) refuse(key);
        return number;
    }

    std::vector<Json> list(const Json& json, std::string_view key) const {
        if (!json[key].is_array()) refuse(key);
        return json[key].elements();
    }

    CampaignFinding read_finding(const Json& json) const {
        const std::string stem = text(json, "name");
        if (!std::ranges::all_of(stem, is_safe_in_a_name)) refuse("name");
        return {{.id = text(json, "id"),
                 .severity = severity_named(text(json, "severity")),
                 .type = text(json, "type"),
                 .part = text(json, "part"),
                 .where = {text(json, "file"), static_cast<std::int32_t>(count(json, "line"))},
                 .message = text(json, "message"),
                 .fix = text(json, "fix"),
                 .scenario = text(json, "scenario")},
                read_all(*open_log(folder_ / (stem + ".stlog"))),
                {need(json["generated"].boolean(), "generated"), count(json, "step"), count(json, "run")},
                count(json, "occurrences")};
    }

    std::filesystem::path folder_;
    std::string file_;
};

}  // namespace

void add_totals(Json& json, const CampaignResult& result) {
    Json facts = Json::object();
    for (const auto& [name, value] : result.facts) facts.set(name, value);
    json.set("rules", facts["rules"])
        .set("runs", result.runs)
        .set("actions", result.actions)
        .set("seconds", result.seconds);
    json.set("interrupted", result.was_interrupted).set("campaign", std::move(facts));
    json.set("shard", Json::object({{"index", result.shard.index}, {"count", result.shard.count}}));
    json.set("reach", to_json(result.reach));
}

void write_campaign(const CampaignResult& result, const std::filesystem::path& folder,
                    std::span<const std::filesystem::path> inputs) {
    Json findings = Json::array();
    std::set<std::string> stems;
    for (const CampaignFinding& found : result.findings) {
        const std::string stem = unique_stem(found.finding, stems);
        if (const auto path = folder / (stem + ".scenario"); !is_among(path, inputs)) {
            // With the log to fall back on, the folder can be moved without the content too.
            write_file(path, "fallback " + stem + ".stlog\n" + with_relative_paths(found.finding.scenario, folder));
        }
        if (const auto path = folder / (stem + ".stlog"); !is_among(path, inputs)) write_log(found.log, path);

        Json json = to_json(found.finding);
        json.set("name", stem).set("occurrences", found.occurrences).set("generated", found.sighting.is_generated);
        findings.push(json.set("run", found.sighting.run).set("step", found.sighting.step));
    }
    // Last, so that a folder with a summary is whole.
    Json summary = Json::object({{"version", summary_version}, {"findings", findings}});
    add_totals(summary, result);
    refuse_overwriting(summary_in(folder), inputs);
    write_file(summary_in(folder), summary.dump() + '\n');
}

CampaignResult read_campaign(const std::filesystem::path& folder) { return SummaryReader(folder).read(); }

}  // namespace stockade
