#include "check/scope.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

/// A target reports these by itself, so they are not among a campaign's invariants.
constexpr std::array<std::string_view, 5> reported_by_targets = {"no-script-error", "own-rule", "locks-hold",
                                                                 "nothing-leaks", "failure-not-judged"};

constexpr std::array<std::string_view, 6> rules_of_updates = {"saved-bases-change",     "saved-parts-unknown",
                                                              "saved-parts-overridden", "saved-bases-undecided",
                                                              "saving-scripts-unread",  "save-format-changed"};

/// One baseline may serve several mods.
bool is_about_judged_content(const Finding& entry, const LoadedContent& content) {
    const std::string& type = entry.subject.type;
    const auto has_it = [&](const Kit& kit) { return kit.is_judged && !kit.assets.empty(); };
    return type.empty() ||
           std::ranges::count(content.judged_structures, type) + std::ranges::count(content.judged_tiles, type) > 0 ||
           std::ranges::any_of(content.kits, has_it);
}

}  // namespace

bool is_ruled_out(const Finding& entry, const LoadedContent& content, const WorldSetup& setup) {
    const std::optional<TypeIndex> type = setup.content->names().types.find(entry.subject.type);
    if (!type || !is_about_judged_content(entry, content) ||
        (entry.first_run && entry.first_run->target != Needs::nothing))
        return false;
    // An entry does not say what kind of thing it names, and a name that is no part may be a script's function.
    const bool names_a_part =
        entry.subject.name.empty() || (*setup.content)[*type].part_called(entry.subject.name) != PartIndex::none;
    return (names_a_part || content.mods.script_count == 0) && is_proved_impossible(entry, setup);
}

bool campaign_could_find(const Finding& entry, const CampaignResult& result) {
    if (result.shard.count > 1 || result.was_interrupted) return false;
    const bool played_the_type = entry.subject.type.empty() || std::ranges::count(result.types, entry.subject.type) > 0;
    const bool was_checked = std::ranges::count(result.invariants(), entry.id()) > 0 ||
                             std::ranges::count(reported_by_targets, entry.id()) > 0;
    return entry.first_run && entry.first_run->target == result.target &&
           std::to_string(entry.first_run->seed) == result.fact("seed") && entry.first_run->run < result.runs &&
           played_the_type && was_checked;
}

bool update_could_find(const Finding& entry) { return std::ranges::count(rules_of_updates, entry.id()) > 0; }

bool check_could_find(const Finding& entry, const CheckResult& result, const LoadedContent& content,
                      const WorldSetup& setup, const Target* scripts) {
    const std::string_view id = entry.id();
    if (id == "unreadable-file") return true;
    const auto is_the_entry = [&](const Finding& found) { return found.has_identity_of(entry); };
    if (!content.unreadable.empty() || std::ranges::any_of(result.before_folding, is_the_entry)) return false;
    if (entry.rule->kind == Rule::Kind::invariant || entry.first_run)
        return is_ruled_out(entry, content, setup) ||
               (result.on_scripts && campaign_could_find(entry, *result.on_scripts));
    if (!is_about_judged_content(entry, content)) return false;
    if (id.ends_with("compile-error") || id == "scripts-not-compiled" || id == "scripts-not-run" ||
        id == "failure-not-judged")
        return scripts != nullptr;
    return entry.rule->kind == Rule::Kind::lint || id == "type-not-checked";
}

}  // namespace stockade
