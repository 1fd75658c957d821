#include "cli/diff_mods.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "check/lints/overrides.hpp"
#include "check/update/changes.hpp"
#include "check/update/saved_bases.hpp"
#include "report/report.hpp"

namespace stockade::cli {

namespace {

struct ModVersion {
    ModVersion(const std::filesystem::path& path, ContentArguments arguments) {
        arguments.given.judged.push_back(path);
        loaded = arguments.load();
        header = header_for(loaded, arguments.paths(), arguments.rules_for(loaded));
    }

    const StructureType* find(const std::string& name) const {
        const std::optional<TypeIndex> index = header.setup.content->names().types.find(name);
        return index ? &(*header.setup.content)[*index] : nullptr;
    }

    LoadedContent loaded;
    LogHeader header;
};

struct UpdateReport {
    std::vector<ContentChange> changes;
    Report report{"diff"};
    std::vector<std::string> unchecked;
};

/// By the name in lower case: why ids may not be all that a save of the type holds, or nothing.
void add_doubts(std::map<std::string, std::string>& doubts, const LoadedContent& content) {
    for (const TypeFacts& facts : content.mods.types) {
        std::string& doubt = doubts[to_lower(content.spec.structures[facts.index].name)];
        if (facts.gaps.parts) doubt = facts.gaps.cause;
        if (doubt.empty())
            doubt = lints::override_among(lints::sync_rules, lints::Claim::soundness, facts, content.mods);
    }
}

UpdateReport compare_versions(const ModVersion& before, const ModVersion& after) {
    std::map<std::string, std::string> doubts;
    add_doubts(doubts, before.loaded);
    add_doubts(doubts, after.loaded);
    if (doubts.empty())
        throw InputError({}, "nothing to compare: neither version defines or patches a structure",
                         "name two folders of a building mod");

    UpdateReport result{changes_between(before.loaded.spec.tools, after.loaded.spec.tools)};
    for (const auto& [name, doubt] : doubts) {
        const StructureType* old_type = before.find(name);
        const StructureType* new_type = after.find(name);
        for (ContentChange& change : changes_between(old_type == nullptr ? nullptr : old_type->spec,
                                                     new_type == nullptr ? nullptr : new_type->spec)) {
            result.changes.push_back(std::move(change));
        }
        if (old_type == nullptr) continue;
        SavedBasesVerdict verdict = judge_saved_bases(before.header, *old_type, new_type);
        const std::string why = verdict.is_decided ? doubt : "the limit on effort was reached";
        if (!why.empty())
            result.unchecked.push_back(fmt::format("all the saved bases of {} ({})", old_type->spec->name, why));
        for (Finding& finding : verdict.findings) result.report.findings.push_back(std::move(finding));
    }
    return result;
}

std::string update_json(const UpdateReport& result) {
    Json json = to_json(result.report);
    json["changes"] = Json::array();
    for (const auto& [type, part, what, before, after, remark] : result.changes) {
        json["changes"].push_back(
            {{"type", type}, {"part", part}, {"what", what}, {"old", before}, {"new", after}, {"remark", remark}});
    }
    json["not_checked"] = result.unchecked;
    return pretty_json(json);
}

std::string update_text(const UpdateReport& result) {
    std::string text;
    for (const ContentChange& change : result.changes) text += to_text(change) + '\n';
    const bool is_safe = !result.report.fails() && result.unchecked.empty();
    text += fmt::format("{}{}: {}{}", findings_text(result.report, wants_colour()), tally_text(result.report),
                        counted(result.changes.size(), "change"),
                        is_safe ? ", and every saved base loads with the parts that it had" : "");
    return result.unchecked.empty()
               ? text
               : text + printable(fmt::format(". Not checked: {}", fmt::join(result.unchecked, "; ")));
}

}  // namespace

bool names_a_mod(const std::filesystem::path& path) {
    const std::string extension = extension_of(path.string());
    std::error_code reported_on_reading;
    return is_directory(path, reported_on_reading) || extension == ".cpp" || extension == ".bin" || extension == ".pbo";
}

ExitStatus diff_mods(const std::filesystem::path& before, const std::filesystem::path& after,
                     const ContentArguments& shared, bool json) {
    const ModVersion old_version(before, shared);
    const UpdateReport result = compare_versions(old_version, ModVersion(after, shared));
    fmt::print("{}\n", json ? update_json(result) : update_text(result));
    if (result.report.fails()) return ExitStatus::found;
    return result.unchecked.empty() ? ExitStatus::clean : ExitStatus::inconclusive;
}

}  // namespace stockade::cli
