#include "report/campaign_folder.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "engines/process/process_engine.hpp"
#include "replay/scenario/scenario_lines.hpp"
#include "report/baseline.hpp"
#include "report/coverage_report.hpp"
#include "report/reach_report.hpp"
#include "report/report.hpp"

namespace stockade {
namespace {

constexpr std::int64_t summary_version = 1;

bool is_safe_in_a_name(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '-'; }

/// Names come from other people's configs, and some file systems ignore letter case.
std::string unique_stem(const Finding& finding, bool with_cause, std::set<std::string>& taken) {
    constexpr std::size_t stem_length_max = 120;
    std::string stem =
        title_of(finding) + (with_cause && !finding.subject.cause.empty() ? ' ' + finding.subject.cause : "");
    stem = stem.substr(0, stem_length_max) + (finding.is_excused() ? "-note" : "");
    std::ranges::replace_if(stem, [](char letter) { return !is_safe_in_a_name(letter); }, '-');
    std::string unique = stem;
    for (int copy = 2; !taken.insert(to_lower(unique)).second; ++copy) unique = fmt::format("{}-{}", stem, copy);
    return unique;
}

void write_scenario(const CampaignFinding& found, const std::filesystem::path& path) {
    if (found.has_generated_content) return write_log(found.log, path);
    // With the log to fall back on, the folder can be moved without the content too.
    write_file(path, fmt::format("fallback {}.stlog\n{}", path.stem().string(),
                                 with_paths_moved(found.finding.scenario, {}, path.parent_path())));
}

/// Beside what `--json` gives, all that `merge` needs in order to make the same finding again.
Json stored_json(const Finding& finding, const std::filesystem::path& folder) {
    Json json = to_json(finding);
    if (!finding.scenario.empty()) json["scenario"] = with_paths_moved(finding.scenario, {}, folder);
    add_first_run(json, finding);
    json["as_made"] = {{"kind", index_of(finding.subject.kind)},
                       {"message", with_portable_paths(finding.message)},
                       {"fix", with_portable_paths(finding.fix)},
                       {"qualifiers", Json::array()}};
    for (const auto& [kind, text, at_most, fix] : finding.qualifiers) {
        Json& stored = json["as_made"]["qualifiers"].emplace_back(
            Json{{"kind", index_of(kind)}, {"text", with_portable_paths(text)}, {"at_most", name_of(at_most)}});
        if (fix) stored["fix"] = with_portable_paths(*fix);
    }
    return json;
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
        read_target(json, result);
        if (json.contains("coverage")) result.coverage = stored_coverage(json["coverage"]);
        if (json.contains("coverage") && !result.coverage) refuse("coverage");
        for (const Json& row : list(json, "reach")) {
            result.reach.push_back(
                {text(row, "group"), text(row, "name"), count(row, "count"), need<bool>(row, "possible")});
        }
        for (const Json& finding : list(json, "findings")) result.findings.push_back(read_with_log(finding));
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

    void read_target(const Json& json, CampaignResult& result) const {
        if (!json.contains("target")) {
            // Release 2 told its target only by this fact, in which an engine's command stands as it was typed.
            for (auto& [name, value] : result.facts) {
                if (name != "engine") continue;
                result.target = value == "the game's scripts" ? Needs::game : Needs::engine;
                if (result.target == Needs::engine) value = command_fingerprint(value);
            }
            return;
        }
        const Json& target = json["target"];
        result.target = id_at<Needs>(number_below(target, "needs", needs_names.size()));
        for (const Json& type : list(target, "types"))
            result.types.push_back(type.is_string() ? type.get<std::string>() : "");
        for (const Json& finding : list(target, "findings")) result.of_target.push_back(read_finding(finding));
    }

    std::size_t number_below(const Json& json, std::string_view key, std::size_t limit) const {
        if (count(json, key) >= limit) refuse(key);
        return count(json, key);
    }

    Finding read_finding(const Json& json) const {
        // Releases 1 and 2 stored only the finished wording.
        const Json& made = json.contains("as_made") ? json["as_made"] : json;
        const auto optional_text = [&](std::string_view key) { return member_as<std::string>(json, key).value_or(""); };
        Finding finding{
            .rule = intern_rule(text(json, "id")),
            .subject = {.type = text(json, "type"), .name = text(json, "part"), .cause = optional_text("cause")},
            .where = {text(json, "file"), static_cast<std::int32_t>(count(json, "line"))},
            .message = text(made, "message"),
            .fix = text(made, "fix"),
            .stack = read_stack(json),
            .engine_output = optional_text("engine_output"),
            .scenario = with_paths_moved(optional_text("scenario"), folder_, {}),
            .first_run = first_run_in(json)};
        for (const auto& local : member_or_null(json, "locals").items())
            finding.locals.emplace_back(local.key(), text(json["locals"], local.key()));
        if (&made == &json) {
            finding.qualifiers.push_back({.at_most = severity_named(text(json, "severity"))});
            return finding;
        }
        finding.subject.kind = id_at<Subject::Kind>(number_below(made, "kind", index_of(Subject::Kind::symptom) + 1));
        for (const Json& each : list(made, "qualifiers")) {
            finding.qualifiers.push_back(
                {id_at<Qualifier::Kind>(number_below(each, "kind", index_of(Qualifier::Kind::flaky) + 1)),
                 text(each, "text"), severity_named(text(each, "at_most")), member_as<std::string>(each, "fix")});
        }
        return finding;
    }

    CampaignFinding read_with_log(const Json& json) const {
        const std::string stem = text(json, "name");
        if (!std::ranges::all_of(stem, is_safe_in_a_name)) refuse("name");
        return {read_finding(json),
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

bool CampaignFolder::is_an_input(const std::filesystem::path& path) const {
    std::error_code counts_as_different;
    return exists(path, counts_as_different) && std::ranges::any_of(inputs_, [&](const auto& input) {
               return equivalent(path, input, counts_as_different);
           });
}

bool CampaignFolder::write_finding(const CampaignFinding& found, const std::string& stem) {
    STOCKADE_ASSERT(!stem.empty() && std::ranges::all_of(stem, is_safe_in_a_name));
    const std::filesystem::path scenario = folder_ / (stem + ".scenario");
    const std::filesystem::path log = folder_ / (stem + ".stlog");
    const bool has_scenario = is_an_input(scenario) || outputs_.attempt([&] { write_scenario(found, scenario); });
    const bool has_log = is_an_input(log) || outputs_.attempt([&] { write_log(found.log, log); });
    return has_scenario && has_log;
}

void CampaignFolder::save(const Finding::Identity& as_met, const CampaignFinding& found) {
    // An earlier campaign's summary would no longer tell the truth about these files.
    if (std::error_code reported_on_writing; stems_.empty()) remove(summary_in(folder_), reported_on_writing);
    std::string& stem = stems_[{as_met, found.finding.is_excused()}];
    if (stem.empty()) stem = unique_stem(found.finding, true, taken_);
    write_finding(found, stem);
}

void CampaignFolder::finish(const CampaignResult& result) {
    std::map<std::string, std::size_t> causes;  // how many, by title
    for (const CampaignFinding& found : result.findings) ++causes[title_of(found.finding)];
    Json summary = {{"version", summary_version}, {"findings", Json::array()}};
    std::set<std::string> final_stems;
    bool is_whole = true;
    for (const CampaignFinding& found : result.findings) {
        const std::string stem = unique_stem(found.finding, causes[title_of(found.finding)] > 1, final_stems);
        is_whole = write_finding(found, stem) && is_whole;
        summary["findings"]
            .emplace_back(stored_json(found.finding, folder_))
            .update({{"name", stem},
                     {"occurrences", found.occurrences},
                     {"generated", found.sighting.is_generated},
                     {"generated_content", found.has_generated_content},
                     {"run", found.sighting.run},
                     {"step", found.sighting.step}});
    }
    for (const auto& [key, stem] : stems_) {
        for (const char* extension : {".scenario", ".stlog"}) {
            const std::filesystem::path draft = folder_ / (stem + extension);
            if (std::error_code may_stay; is_whole && !final_stems.contains(to_lower(stem)) && !is_an_input(draft))
                remove(draft, may_stay);
        }
    }
    add_totals(summary, result);
    if (result.coverage) summary["coverage"] = stored_json(*result.coverage);
    summary["target"] = {{"needs", index_of(result.target)}, {"types", result.types}, {"findings", Json::array()}};
    for (const Finding& finding : result.of_target)
        summary["target"]["findings"].push_back(stored_json(finding, folder_));
    outputs_.attempt([&] {
        refuse_overwriting(summary_in(folder_), inputs_);
        write_file(summary_in(folder_), pretty_json(summary) + '\n');
    });
}

CampaignResult read_campaign(const std::filesystem::path& folder) { return SummaryReader(folder).read(); }

}  // namespace stockade
