#include "properties/black_box/ledger.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/black_box/playthrough.hpp"
#include "properties/black_box/site_checks.hpp"

namespace stockade {
namespace {

/// An engine's numbers are cut down to this, so that no sum of them overflows.
constexpr std::int64_t listed_count_max = std::int64_t{1} << 40;

std::optional<ItemIndex> item_in_slot(const StructureSpec* type, std::string_view name, const Content& content) {
    const SlotSpec* slot = type == nullptr ? nullptr : PlainStructure{.type = type}.slot(name);
    return slot == nullptr ? std::nullopt : content.names().items.find(slot->item);
}

/// A mod's scripts may hand out anything else on purpose, such as the storage of a market stall.
bool is_a_material(ItemIndex item, const Content& content) {
    return std::ranges::any_of(content.types(), [&](const StructureType& type) {
        return std::ranges::any_of(type.parts, [&](const Part& part) {
            return std::ranges::count(part.materials, item, &Material::item) > 0;
        });
    });
}

}  // namespace

void Ledger::add_counts(const Listing& words, std::int64_t sign, const Playthrough& game, Counts& counts) {
    const Content& content = trial_.content();
    for (const auto& [label, key, value] : words.values) {
        const bool is_on_the_ground = !label && key.starts_with(ground_prefix);
        if (!label && !is_on_the_ground) continue;
        const std::optional<ItemIndex> item = label
                                                  ? item_in_slot(structure_type_of(*label, game, content), key, content)
                                                  : content.names().items.find(key.substr(ground_prefix.size()));
        const std::optional<std::int64_t> count = parse_number<std::int64_t>(value);
        if (!item || !count) continue;
        (is_on_the_ground ? lists_ground_ : lists_slots_) = true;
        counts[*item] += sign * std::clamp<std::int64_t>(*count, 0, listed_count_max);
    }
}

Ledger::Counts Ledger::gains_in(const ListingChange& change, const Playthrough& game) {
    Counts gains;
    add_counts(change.came, 1, game, gains);
    add_counts(change.went, -1, game, gains);
    return gains;
}

Ledger::Counts Ledger::listed_cost(const ListedPart& part, const Playthrough& game) const {
    const StructureSpec* type = structure_type_of(part.label, game, trial_.content());
    const PartSpec* spec = type == nullptr ? nullptr : PlainStructure{.type = type}.part(part.name);
    Counts cost;
    if (spec == nullptr) return cost;
    for (const MaterialSpec& material : spec->materials) {
        if (const auto item = trial_.content().names().items.find(material.item); item && !material.lockable)
            cost[*item] += std::max(1, material.quantity);
    }
    return cost;
}

void Ledger::allow_for(const PlayedStep& step, const Playthrough& game) {
    const Action& action = step.action;
    const Content& content = trial_.content();
    const StructureSpec* type =
        uses(action.verb, field::label) ? structure_type_of(action.label, game, content) : nullptr;
    if (action.verb == Verb::attach) {
        if (const auto item = item_in_slot(type, content.names().slots[action.slot], content))
            allowed_[*item] += action.amount;
    }
    if (const auto kit = action.verb == Verb::place ? content.names().items.find(type->kit) : std::nullopt) {
        ++kits_[*kit];
        ++sites_[*kit];
    }
    for (const ListedPart& part : step.change.went.parts) {
        const auto seen = taken_.extract(part);
        for (const auto& [item, count] : seen ? seen.mapped() : listed_cost(part, game)) allowed_[item] += count;
    }
}

void Ledger::enter(const PlayedStep& step, const Playthrough& game, std::uint64_t step_number) {
    if (!trial_.setup.checks(EngineInvariant::materials_conserved)) return;
    const Action& action = step.action;
    Counts gains = gains_in(step.change, game);
    if (loads(action.verb)) {
        // A crash goes back to a moment whose books are not kept. What a restart changes is `sync-round-trip`'s.
        if (action.verb == Verb::crash) {
            taken_.clear();
            kits_ = sites_;
        }
        return;
    }
    if (action.verb != Verb::wait) allowed_.clear();
    allow_for(step, game);
    // Without the slots, whatever drops from one would seem to come from nothing.
    if (!lists_slots_) return;
    trial_.judges(EngineInvariant::materials_conserved);

    if (action.verb == Verb::build && !action.begun) {
        Counts& taken = taken_[{action.label, std::string(trial_.content().names().parts[action.part])}] = {};
        for (const auto& [item, gain] : gains) taken[item] = std::max<std::int64_t>(0, -gain);
    }
    for (const auto& [item, gain] : gains) {
        const std::string_view name = trial_.content().names().items[item];
        if (trial_.setup.plays_own_actions && !sites_.contains(item) && !is_a_material(item, trial_.content()))
            continue;
        std::int64_t& left = sites_.contains(item) && action.verb != Verb::attach ? kits_[item] : allowed_[item];
        if (gain > left) report(step, game, step_number, fmt::format("makes {} {} from nothing", gain - left, name));
        if (gain < 0 && action.verb == Verb::detach && lists_ground_)
            report(step, game, step_number, fmt::format("loses {} {}", -gain, name));
        left = std::max<std::int64_t>(0, left - gain);
    }
}

void Ledger::report(const PlayedStep& step, const Playthrough& game, std::uint64_t step_number,
                    const std::string& what) {
    const Action& action = step.action;
    const std::string message = trial_.quote(action) + ' ' + what;
    const StructureSpec* type =
        uses(action.verb, field::label) ? structure_type_of(action.label, game, trial_.content()) : nullptr;
    if (type == nullptr) return trial_.report(EngineInvariant::materials_conserved, step_number, {}, message);
    const PartSpec* part = action.verb == Verb::dismantle
                               ? PlainStructure{.type = type}.part(trial_.content().names().parts[action.part])
                               : nullptr;
    trial_.report(finding_about(*type, part, EngineInvariant::materials_conserved, message), step_number, action.label);
}

}  // namespace stockade
