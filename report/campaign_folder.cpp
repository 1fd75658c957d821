#include "report/campaign_folder.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "replay/scenario/scenario_lines.hpp"
#include "report/reach_report.hpp"
#include "report/report.hpp"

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

void write_scenario(const CampaignFinding& found, const std::filesystem::path& path) {
    if (found.has_generated_content) return write_log(found.log, path);
    // With the log to fall back on, the folder can be moved without the content too.
    write_file(path, fmt::format("fallback {}.stlog\n{}", path.stem().string(),
                                 with_relative_paths(found.finding.scenario, path.parent_path())));
}

/// Reads the members of a summary, and names the one that is not as we write it.
class SummaryReader {
public:
    explicit SummaryReader(std::filesystem::path folder)
        : folder_(std::move(folder)), file_(summary_in(folder_).string()) {}

    CampaignResult read() const {
        const Json json = parse_json(decode_text(read_file(file_), file_), file_);
        if (count(json, "version") > summary_version) {
            throw InputError({file_}, "a newer Stockade wrote this summary",
                             "merge with the release that ran the shards");
        }
        const Json& shard = member_or_null(json, "shard");
        CampaignResult result{.shard = {count(shard, "index"), count(shard, "count")},
                              .was_interrupted = need<bool>(json, "interrupted"),
                              .runs = count(json, "runs"),
                              .actions = count(json, "actions"),
                              .seconds = need<double>(json, "seconds")};
        if (json.contains("lines")) result.lines = count(json, "lines");
        if (result.shard.index >= result.shard.count) refuse("shard");
        const Json& facts = member_or_null(json, "campaign");
        for (const auto& fact : facts.items()) result.facts.emplace_back(fact.key(), text(facts, fact.key()));
        for (const Json& row : list(json, "reach")) {
            result.reach.push_back(
                {text(row, "group"), text(row, "name"), count(row, "count"), need<bool>(row, "possible")});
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
    Value need(const Json& json, std::string_view key) const {
        std::optional<Value> value = member_as<Value>(json, key);
        if (!value) refuse(key);
        return std::move(*value);
    }

    std::string text(const Json& json, std::string_view key) const { return need<std::string>(json, key); }

    std::uint64_t count(const Json& json, std::string_view key) const {
        const auto number = need<std::int64_t>(json, key);
        if (number < 0) refuse(key);
        return number;
    }

    const Json& list(const Json& json, std::string_view key) const {
        if (!member_or_null(json, key).is_array()) refuse(key);
        return json[key];
    }

    std::vector<StackFrame> read_stack(const Json& finding) const {
        std::vector<StackFrame> stack;
        if (!finding.contains("stack")) return stack;
        for (const Json& frame : list(finding, "stack")) {
            stack.push_back(
                {text(frame, "function"), {text(frame, "file"), static_cast<std::int32_t>(count(frame, "line"))}});
        }
        return stack;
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
                 .scenario = text(json, "scenario"),
                 .stack = read_stack(json),
                 .engine_output = member_as<std::string>(json, "engine_output").value_or("")},
                read_all(*open_log(folder_ / (stem + ".stlog"))),
                {need<bool>(json, "generated"), count(json, "step"), count(json, "run")},
                count(json, "occurrences"),
                member_as<bool>(json, "generated_content").value_or(false)};
    }

    std::filesystem::path folder_;
    std::string file_;
};

}  // namespace

void add_totals(Json& json, const CampaignResult& result) {
    Json facts = Json::object();
    for (const auto& [name, value] : result.facts) facts[name] = value;
    json["rules"] = member_or_null(facts, "rules");
    json["runs"] = result.runs;
    json["actions"] = result.actions;
    if (result.lines > 0) json["lines"] = result.lines;
    json["seconds"] = result.seconds;
    json["interrupted"] = result.was_interrupted;
    json["campaign"] = std::move(facts);
    json["shard"] = {{"index", result.shard.index}, {"count", result.shard.count}};
    json["reach"] = to_json(result.reach);
}

void write_campaign(const CampaignResult& result, const std::filesystem::path& folder,
                    std::span<const std::filesystem::path> inputs) {
    Json findings = Json::array();
    std::set<std::string> stems;
    for (const CampaignFinding& found : result.findings) {
        const std::string stem = unique_stem(found.finding, stems);
        if (const auto path = folder / (stem + ".scenario"); !is_among(path, inputs)) {
            write_scenario(found, path);
        }
        if (const auto path = folder / (stem + ".stlog"); !is_among(path, inputs)) write_log(found.log, path);

        Json json = to_json(found.finding);
        json["name"] = stem;
        json["occurrences"] = found.occurrences;
        json["generated"] = found.sighting.is_generated;
        json["generated_content"] = found.has_generated_content;
        json["run"] = found.sighting.run;
        json["step"] = found.sighting.step;
        findings.push_back(std::move(json));
    }
    // Last, so that a folder with a summary is whole.
    Json summary = {{"version", summary_version}, {"findings", findings}};
    add_totals(summary, result);
    refuse_overwriting(summary_in(folder), inputs);
    write_file(summary_in(folder), pretty_json(summary) + '\n');
}

CampaignResult read_campaign(const std::filesystem::path& folder) { return SummaryReader(folder).read(); }

}  // namespace stockade
