#include "check/stages.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "check/lints/overrides.hpp"
#include "check/proofs.hpp"
#include "formats/config/stock.hpp"

namespace stockade {
namespace {

/// Null unless the finding is about a judged structure type.
const TypeFacts* facts_of(const Finding& finding, const LoadedContent& content) {
    const auto found = std::ranges::find(
        content.mods.types, finding.subject.type,
        [&](const TypeFacts& each) -> const std::string& { return content.spec.structures[each.index].name; });
    return found == content.mods.types.end() ? nullptr : &*found;
}

}  // namespace

void qualify_finding(Finding& finding, const LoadedContent& content, const WorldSetup& setup) {
    // Only a campaign's finding can surprise the prover.
    if (finding.first_run && is_proved_impossible(finding, setup))
        finding.qualifiers.push_back(
            {.text = "this was proved impossible, so the fault is Stockade's", .fix = std::string(fix_the_core)});
    const TypeFacts* const facts = facts_of(finding, content);
    if (facts == nullptr) return;
    const StructureSpec& type = content.spec.structures[facts->index];
    // A stock part has no file, so the patch that put it at fault is shown.
    if (finding.where.file == config::stock_file_name) finding.where = type.where;
    lints::downgrade_break_if_overridden(finding, type, *facts, content.mods);
}

void fold_inherited(std::vector<Finding>& findings, const LoadedContent& content) {
    std::map<std::tuple<std::string, std::string, std::string, std::string>, std::size_t> positions;
    std::vector<Finding> kept;
    std::vector<std::vector<std::string>> also_in;
    for (Finding& finding : findings) {
        const TypeFacts* const type = facts_of(finding, content);
        // A finding about a whole type is at a different line in each subclass, so those go by their common base.
        std::string origin = finding.subject.type;
        if (type != nullptr) {
            const bool is_at_type =
                finding.where == content.spec.structures[type->index].where && finding.subject.name.empty();
            // Unrelated types can share one script.
            origin = (finding.where.file.ends_with(".c") ? "" : type->founder) + "@" +
                     (is_at_type ? "" : to_string(finding.where));
        }
        // A campaign may reach one fault by a different way in each type, and so tell it in other words.
        const std::string words = finding.scenario.empty() ? finding.text() : std::string(name_of(finding.severity()));
        const auto [position, is_new] = positions.emplace(
            std::tuple(std::string(finding.id()), finding.subject.name + finding.subject.cause, words, origin),
            kept.size());
        if (is_new) {
            kept.push_back(std::move(finding));
            also_in.emplace_back();
        } else {
            also_in[position->second].push_back(finding.subject.type);
        }
    }
    STOCKADE_ASSERT(also_in.size() == kept.size());
    for (std::size_t index = 0; index < kept.size(); ++index) {
        if (!also_in[index].empty())
            kept[index].qualifiers.push_back({Qualifier::Kind::aside, "also in " + listed(also_in[index], 3)});
    }
    findings = std::move(kept);
}

void finish_findings(CampaignResult& result, const LoadedContent& content, const WorldSetup& setup) {
    if (result.target != Needs::nothing) return;
    std::vector<Finding> findings = result.plain_findings();
    for (Finding& finding : findings) qualify_finding(finding, content, setup);
    try_fixes(findings, content, setup);
    // With no lint among them, none was moved into another.
    STOCKADE_ASSERT(findings.size() == result.findings.size());
    for (std::size_t index = 0; index < findings.size(); ++index)
        result.findings[index].finding = std::move(findings[index]);
}

}  // namespace stockade
