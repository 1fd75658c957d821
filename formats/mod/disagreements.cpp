#include "formats/mod/disagreements.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "formats/config/numbers.hpp"

namespace stockade {

namespace {

/// Numbers are spelt in one way, so that 2 and 2.0 agree.
std::string scalar_text(const config::Node& node) {
    const std::optional<double> number = config::evaluate_number(node.text);
    return number ? fmt::format("{}", *number) : fmt::format("\"{}\"", node.text);
}

std::string setting_text(const config::Node& node) {
    if (node.kind == config::Node::Kind::value) return scalar_text(node);
    std::vector<std::string> elements(node.children.size());
    std::ranges::transform(node.children, elements.begin(), scalar_text);
    return fmt::format("{{{}}}", fmt::join(elements, ", "));
}

class DisagreementFinder {
public:
    explicit DisagreementFinder(const AreRivals& are_rivals) : are_rivals_(are_rivals) {}

    /// Recurses as deep as classes nest, which the readers limit.
    void search(const config::Entry* entry, const std::string& part, const std::string& path) {
        if (entry == nullptr) return;
        const std::string own_path = path + std::string(entry->name());
        for (const config::Entry* member : entry->own_members()) search(member, part, own_path + " > ");
        for (const config::Node* loser : entry->replaced()) {
            const config::Node& winner = entry->definition();
            STOCKADE_ASSERT(loser != &winner);
            if (!are_rivals_(loser->place, winner.place) || setting_text(*loser) == setting_text(winner)) continue;
            found.push_back({part,
                             own_path,
                             {setting_text(winner), winner.place.location()},
                             {setting_text(*loser), loser->place.location()}});
        }
    }

    std::vector<Disagreement> found;

private:
    const AreRivals& are_rivals_;
};

}  // namespace

std::vector<Disagreement> disagreements_on(const config::ResolvedType& type, const AreRivals& are_rivals) {
    DisagreementFinder finder(are_rivals);
    for (const config::Entry* part : type.parts) finder.search(part, std::string(part->name()), "");
    finder.search(type.entry->find("attachments"), "", "");
    for (const config::Entry* zone : type.entry->at({"DamageSystem", "DamageZones"}).classes()) {
        finder.search(zone->at({"Health"}).find("hitpoints"), "", std::string(zone->name()) + " > ");
    }
    for (const config::Entry* slot : type.slots) {
        if (slot != nullptr) finder.search(slot->find("stackMax"), "", std::string(slot->name()) + " > ");
    }
    return std::move(finder.found);
}

}  // namespace stockade
