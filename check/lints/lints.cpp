#include "check/lints/lints.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "check/lints/grid_lints.hpp"
#include "check/lints/kit_lints.hpp"
#include "check/lints/subject.hpp"
#include "formats/config/name_map.hpp"
#include "formats/config/stock.hpp"

namespace stockade {
namespace {

std::map<std::string_view, const TypeFacts*> facts_by_name(const LoadedContent& content) {
    std::map<std::string_view, const TypeFacts*> facts;
    for (const TypeFacts& type : content.mods.types) facts.emplace(content.spec.structures[type.index].name, &type);
    return facts;
}

}  // namespace

std::vector<Finding> lint_content(const LoadedContent& content, RuleSet rules) {
    RemedyBook untried;
    return lint_content(content, {std::make_shared<const Content>(content.spec), rules, content.settings}, untried);
}

std::vector<Finding> lint_content(const LoadedContent& content, const WorldSetup& setup, RemedyBook& remedies) {
    std::vector<Finding> findings;
    for (const TypeFacts& facts : content.mods.types) {
        lints::Subject subject(content, setup, facts, findings, remedies);
        lint_ids(subject);
        lint_server_setup(subject);
        if (facts.gaps.parts) continue;
        lint_requirements(subject);
        lint_materials(subject);
        lint_conflicts(subject);
        lint_tools(subject);
        lint_never_built(subject);
        lint_zones(subject);
        lint_scripts(subject);
        lint_script_state(subject);
        lint_model(subject);
    }
    const auto add = [&](const std::vector<Finding>& more) {
        findings.insert(findings.end(), more.begin(), more.end());
    };
    // A game that is built on the kit has none of our built-in types.
    std::vector<TileSpec> partners = content.spec.tiles;
    if (!content.kits.empty()) std::erase_if(partners, [](const TileSpec& tile) { return tile.where.file.empty(); });
    const config::NameSet tiles(content.judged_tiles.begin(), content.judged_tiles.end());
    for (const TileSpec& tile : content.spec.tiles) {
        if (!tiles.contains(tile.name)) continue;
        add(lint_tile(tile));
        add(lint_connections(tile, partners));
    }
    for (const Kit& kit : content.kits) {
        if (kit.is_judged) add(lint_kit(kit, content.spec.tiles));
    }
    add(lint_terrain(content.terrain, content.terrain_file));
    return findings;
}

void heed_script_overrides(std::vector<Finding>& findings, const LoadedContent& content) {
    const auto facts = facts_by_name(content);
    for (Finding& finding : findings) {
        if (!facts.contains(finding.type)) continue;
        // A stock part has no file, so the patch that put it at fault is shown.
        if (finding.where.file == config::stock_file_name)
            finding.where = content.spec.structures[facts.at(finding.type)->index].where;
        const TypeFacts& type = *facts.at(finding.type);
        lints::heed_overrides_of_break(finding, content.spec.structures[type.index], type, content.mods);
    }
}

void fold_inherited(std::vector<Finding>& findings, const LoadedContent& content) {
    const auto facts = facts_by_name(content);
    std::map<std::tuple<std::string, std::string, std::string, std::string>, std::size_t> positions;
    std::vector<Finding> kept;
    std::vector<std::vector<std::string>> heirs;
    for (Finding& finding : findings) {
        const auto type = facts.find(finding.type);
        // What is said of a whole type is placed at each heir's own line, so there the family tree must tell.
        std::string origin = finding.type;
        if (type != facts.end()) {
            const bool is_at_type =
                finding.where == content.spec.structures[type->second->index].where && finding.part.empty();
            // One script can serve types that are no kin.
            origin = (finding.where.file.ends_with(".c") ? "" : type->second->founder) + "@" +
                     (is_at_type ? "" : to_string(finding.where));
        }
        // A campaign may reach one fault by a different way in each type, and so tell it in other words.
        const std::string words = finding.scenario.empty() ? finding.message : std::string(name_of(finding.severity));
        const auto [position, is_new] =
            positions.emplace(std::tie(finding.id, finding.part, words, origin), kept.size());
        if (is_new) {
            kept.push_back(std::move(finding));
            heirs.emplace_back();
        } else {
            heirs[position->second].push_back(finding.type);
        }
    }
    for (std::size_t index = 0; index < kept.size(); ++index) {
        if (!heirs[index].empty()) kept[index].message += fmt::format(" (also in {})", listed(heirs[index], 3));
    }
    findings = std::move(kept);
}

std::vector<std::string> unchecked_in(const LoadedContent& content) {
    std::vector<std::string> phrases = content.unread_in_kits;
    if (!content.unreadable.empty()) phrases.push_back(counted(content.unreadable.size(), "unreadable file"));
    if (const std::vector<std::string>& addons = content.mods.missing_addons; !addons.empty()) {
        phrases.push_back(fmt::format("{} (required, but not given)", listed(addons, addons.size())));
    }
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> types;  // by what and why
    for (const TypeFacts& facts : content.mods.types) {
        const StructureSpec& type = content.spec.structures[facts.index];
        if (type.where.file == config::stock_file_name) continue;
        if (!facts.gaps.cause.empty())
            types[{facts.gaps.parts ? "most" : "the inherited keys", facts.gaps.cause}].push_back(type.name);
        if (facts.gaps.parts) continue;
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

}  // namespace stockade
