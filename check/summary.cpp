#include "check/summary.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "formats/config/stock.hpp"

namespace stockade {
namespace {

std::vector<std::string> omissions_in(const LoadedContent& content) {
    std::vector<std::string> phrases = content.unread_in_kits;
    if (!content.unreadable.empty()) phrases.push_back(counted(content.unreadable.size(), "unreadable file"));
    if (const std::vector<std::string>& addons = content.mods.missing_addons; !addons.empty()) {
        phrases.push_back(
            fmt::format("{} (required, but not given; give each with --with)", listed(addons, addons.size())));
    }
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> types;  // by what and why
    for (const TypeFacts& facts : content.mods.types) {
        const StructureSpec& type = content.spec.structures[facts.index];
        if (type.where.file == config::stock_file_name || facts.gaps.parts) continue;
        if (!facts.gaps.cause.empty()) types[{"the inherited keys", facts.gaps.cause}].push_back(type.name);
        if (!facts.model.model) {
            types[{"the model", facts.model.why_unread}].push_back(type.name);
        } else if (facts.model.animations_file.empty()) {
            types[{"the animations", "no model.cfg"}].push_back(type.name);
        }
        if (facts.scripts.are_at_hand) continue;
        types[{"the scripts", content.mods.script_count == 0 ? "none at hand" : "not all at hand"}].push_back(
            type.name);
    }
    for (const auto& [gap, names] : types) {
        const bool is_all = names.size() == content.mods.types.size() && names.size() > 1;
        phrases.push_back(
            fmt::format("{} of {} ({})", gap.first, is_all ? "every type" : listed(names, 3), gap.second));
    }
    return phrases;
}

std::vector<std::string> parts_never_built(const CampaignResult& campaign) {
    std::vector<std::string> names;
    for (const ReachRow& row : campaign.reach) {
        if (row.group == part_group && row.count == 0) names.push_back(row.name);
    }
    return names;
}

}  // namespace

std::vector<std::string> checked_in(const LoadedContent& content) {
    std::set<std::string_view> models;
    for (const TypeFacts& type : content.mods.types) {
        if (type.model.model) models.insert(type.model.file);
    }
    std::vector<std::string> phrases;
    const auto add = [&](std::size_t count, std::string_view noun) {
        if (count > 0) phrases.push_back(counted(count, noun));
    };
    add(content.judged_structures.size(), "structure");
    add(content.judged_tiles.size(), "tile");
    add(models.size(), "model");
    add(content.mods.script_count, "script");
    return phrases;
}

std::string scripts_phrase(const CheckResult& result) {
    if (!result.on_scripts) return "no structure's scripts";
    const CampaignResult& campaign = *result.on_scripts;
    const auto parts = static_cast<std::size_t>(std::ranges::count(campaign.reach, part_group, &ReachRow::group));
    if (campaign.types.empty()) return "the scripts through " + counted(campaign.actions, "action");
    return fmt::format("the scripts of {} through {}, and built {} of {}",
                       counted(builds_by_type(campaign.reach).size(), "structure"), counted(campaign.actions, "action"),
                       parts - parts_never_built(campaign).size(), counted(parts, "part"));
}

std::vector<std::string> omissions_of(const CheckResult& result, const LoadedContent& content, const Target* scripts) {
    std::vector<std::string> phrases = omissions_in(content);
    if (scripts == nullptr && content.mods.script_count > 0)
        phrases.emplace_back("what the scripts do (they were read and not run; --game DIR runs them)");
    if (scripts != nullptr && scripts->omissions) std::ranges::move(scripts->omissions(), std::back_inserter(phrases));
    if (const auto parts = result.on_scripts ? parts_never_built(*result.on_scripts) : std::vector<std::string>();
        !parts.empty())
        phrases.push_back(fmt::format("the scripts with {} standing (no game built that; `fuzz --game` plays longer)",
                                      listed(parts, 3)));
    std::ranges::move(unproved_phrases(result.proofs), std::back_inserter(phrases));
    return phrases;
}

}  // namespace stockade
