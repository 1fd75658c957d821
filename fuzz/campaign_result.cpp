#include "fuzz/campaign_result.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

/// A game that does not repeat itself seems to break anything, and that one cause is enough to report.
void drop_flaky_findings(std::vector<CampaignFinding>& findings) {
    const auto is_the_cause = [](const CampaignFinding& found) { return found.finding.id() == "replay-deterministic"; };
    if (std::ranges::none_of(findings, is_the_cause)) return;
    std::erase_if(findings, [&](const CampaignFinding& found) {
        return found.finding.qualifier(Qualifier::Kind::flaky) != nullptr && !is_the_cause(found) &&
               found.finding.id() != "no-engine-failure";
    });
}

/// A script's failure has no type when the thing that failed has just left its structure.
void drop_typeless_twins(std::vector<CampaignFinding>& findings) {
    std::set<std::tuple<std::string, std::int32_t, bool>> typed;
    const auto place_of = [](const Finding& each) {
        return std::tuple(each.where.file, each.where.line, each.is_excused());
    };
    for (const CampaignFinding& found : findings) {
        if (!found.finding.stack.empty() && !found.finding.subject.type.empty()) typed.insert(place_of(found.finding));
    }
    std::erase_if(findings, [&](const CampaignFinding& found) {
        return !found.finding.stack.empty() && found.finding.subject.type.empty() &&
               typed.contains(place_of(found.finding));
    });
}

}  // namespace

void CampaignFinding::merge(CampaignFinding more) {
    STOCKADE_ASSERT(finding.is_same_fault(more.finding));
    const std::uint64_t all_occurrences = occurrences + more.occurrences;
    std::optional<FirstRun> first_run = finding.first_run;
    if (!first_run || (more.finding.first_run && more.finding.first_run->run < first_run->run))
        first_run = more.finding.first_run;
    if (more.sighting < sighting) *this = std::move(more);
    occurrences = all_occurrences;
    finding.first_run = first_run;
}

std::vector<Finding> CampaignResult::plain_findings() const {
    std::vector<Finding> plain;
    plain.reserve(findings.size());
    for (const CampaignFinding& found : findings) plain.push_back(found.finding);
    return plain;
}

std::string CampaignResult::fact(std::string_view name) const {
    const auto found = std::ranges::find(facts, name, &CampaignFacts::value_type::first);
    return found == facts.end() ? "" : found->second;
}

std::vector<std::string> CampaignResult::invariants() const {
    const std::string list = fact("invariants");
    const std::vector<std::string_view> names = split(list, ' ');
    return {names.begin(), names.end()};
}

void CampaignResult::add(CampaignFinding found) {
    const auto key = [](const CampaignFinding& each) { return fault_key(each.finding); };
    const auto place = std::ranges::lower_bound(findings, key(found), {}, key);
    if (place != findings.end() && key(*place) == key(found)) return place->merge(std::move(found));
    // A certain finding replaces one of its identity that may come from the stand-in.
    const auto has_its_identity = [&](const CampaignFinding& other) {
        return other.finding.has_identity_of(found.finding);
    };
    const auto rests_on_the_stand_in = [](const CampaignFinding& each) {
        return each.finding.qualifier(Qualifier::Kind::stand_in) != nullptr;
    };
    if (place != findings.end() && has_its_identity(*place) && rests_on_the_stand_in(*place)) {
        *place = std::move(found);
    } else if (place == findings.begin() || !has_its_identity(*std::prev(place)) || !rests_on_the_stand_in(found)) {
        findings.insert(place, std::move(found));
    }
}

void CampaignResult::drop_redundant_findings() {
    drop_flaky_findings(findings);
    drop_typeless_twins(findings);
}

}  // namespace stockade
