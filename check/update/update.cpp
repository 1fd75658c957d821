#include "check/update/update.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "check/lints/overrides.hpp"
#include "check/update/save_format.hpp"
#include "check/update/saved_bases.hpp"

namespace stockade {
namespace {

const StructureType* type_named(const ModVersion& version, const std::string& name) {
    const Content& content = *version.header.setup.content;
    const std::optional<TypeIndex> index = content.names().types.find(name);
    return index ? &content[*index] : nullptr;
}

/// Why the ids of a type's parts may not tell how its bases load.
std::optional<Finding> gap_in_type(const TypeFacts& facts, const LoadedContent& content) {
    const StructureSpec& type = content.spec.structures[facts.index];
    if (facts.gaps.parts) {
        return gap("saved-parts-unknown", {type.name},
                   fmt::format("the saved bases of {} ({})", type.name, facts.gaps.cause),
                   "give the mod that defines it with --with", type.where);
    }
    const std::string method = lints::override_among(lints::sync_rules, lints::Claim::soundness, facts, content.mods);
    if (method.empty()) return std::nullopt;
    return gap("saved-parts-overridden", {type.name}, fmt::format("the saved bases of {} ({})", type.name, method),
               "load a copy of a server's storage under the new version", type.where);
}

void check_types(const ModVersion& before, const ModVersion& after, UpdateCheck& check) {
    std::map<std::string, std::optional<Finding>> gaps;  // by the type's name in lower case
    for (const ModVersion* version : {&after, &before}) {
        for (const TypeFacts& facts : version->loaded.mods.types) {
            std::optional<Finding>& first = gaps[to_lower(version->loaded.spec.structures[facts.index].name)];
            if (!first) first = gap_in_type(facts, version->loaded);
        }
    }
    for (const auto& [name, in_type] : gaps) {
        const StructureType* old_type = type_named(before, name);
        const StructureType* new_type = type_named(after, name);
        std::ranges::move(changes_between(old_type == nullptr ? nullptr : old_type->spec,
                                          new_type == nullptr ? nullptr : new_type->spec),
                          std::back_inserter(check.changes));
        if (old_type == nullptr) continue;
        SavedBasesVerdict verdict = judge_saved_bases(before.header, *old_type, new_type);
        std::ranges::move(verdict.findings, std::back_inserter(check.findings));
        if (in_type) check.gaps.push_back(*in_type);
        if (verdict.is_decided) continue;
        const StructureSpec& type = *old_type->spec;
        check.gaps.push_back(gap("saved-bases-undecided", {type.name},
                                 fmt::format("all the saved bases of {} (the limit on effort was reached)", type.name),
                                 "keep the ids and the requirements of its parts as they were", type.where));
    }
}

void check_scripts(const ModFacts& before, const ModFacts& after, std::vector<Finding>& gaps) {
    if (before.lacks_scripts || after.lacks_scripts) {
        return gaps.push_back(gap("saving-scripts-unread", {},
                                  "what the scripts save (some were not given, or could not be read)",
                                  "name the whole folder or PBO of each version", {}));
    }
    const SaveComparison comparison = compare_saves(before, after);
    for (const auto& [owner, member, where] : comparison.changes) {
        const std::string name = owner + (owner.empty() || member.empty() ? "" : ".") + member;
        gaps.push_back(gap(
            "save-format-changed", {.kind = Subject::Kind::function, .name = name},
            member.empty()
                ? fmt::format("whether old saves load, now that {} has other ancestors or variables", name)
                : fmt::format("whether old saves load, now that {}, a part of saving or loading, has changed", name),
            "keep reading the old form, and try it on a copy of a server's storage", where));
    }
    if (comparison.loads_other_scripts) {
        gaps.push_back(gap("save-format-changed", Subject::symptom("files[]"),
                           "whether old saves load, now that files[] has lost a path or has another order",
                           "try it on a copy of a server's storage", {}));
    }
    for (const std::string& file : comparison.unparsed_files) {
        const std::string name(file_name_of(file));
        gaps.push_back(gap("saving-scripts-unread", Subject::file(name),
                           fmt::format("what {} saves (it has changed, and could not be parsed)", name),
                           "correct it; `check --game` names the mistake", {file}));
    }
}

}  // namespace

UpdateCheck check_update(const ModVersion& before, const ModVersion& after) {
    const auto is_empty = [](const ModFacts& mods) { return mods.types.empty() && mods.script_count == 0; };
    if (is_empty(before.loaded.mods) && is_empty(after.loaded.mods)) {
        throw InputError({}, "nothing to compare: neither version has a structure or a script",
                         "name two folders of a building mod");
    }
    UpdateCheck check{changes_between(before.loaded.spec.tools, after.loaded.spec.tools)};
    check_types(before, after, check);
    check_scripts(before.loaded.mods, after.loaded.mods, check.gaps);
    return check;
}

}  // namespace stockade
