#include "properties/black_box/ledger.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/black_box/playthrough.hpp"
#include "properties/black_box/site_checks.hpp"

namespace stockade {
namespace {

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
    const Content& content = context_.content();
    for (const ListedValue& value : words.values) {
        const bool is_on_the_ground = value.field == ListedValue::Field::ground;
        if (!is_on_the_ground && value.field != ListedValue::Field::count) continue;
        const std::optional<ItemIndex> item = is_on_the_ground
                                                  ? content.names().items.find(value.name)
                                                  : item_in_slot(game.type_of(*value.label), value.name, content);
        if (!item) continue;
        (is_on_the_ground ? lists_ground_ : lists_slots_) = true;
        counts[*item] += sign * std::max<std::int64_t>(value.number, 0);
    }
}

Ledger::Counts Ledger::gains_in(const ListingChange& change, const Playthrough& game) {
    Counts gains;
    add_counts(change.came, 1, game, gains);
    add_counts(change.went, -1, game, gains);
    return gains;
}

Ledger::Counts Ledger::listed_cost(const ListedPart& part, const Playthrough& game) const {
    const StructureSpec* type = game.type_of(part.label);
    const PartSpec* spec = type == nullptr ? nullptr : PlainStructure{.type = type}.part(part.name);
    Counts cost;
    if (spec == nullptr) return cost;
    for (const MaterialSpec& material : spec->materials) {
        if (const auto item = context_.content().names().items.find(material.item); item && !material.lockable)
            cost[*item] += std::max(1, material.quantity);
    }
    return cost;
}

void Ledger::allow_for(const PlayedStep& step, const Playthrough& game) {
    const Action& action = step.action;
    const Content& content = context_.content();
    const StructureSpec* type = uses(action.verb, field::label) ? game.type_of(action.label) : nullptr;
    if (action.verb == Verb::attach) {
        if (const auto item = item_in_slot(type, content.names().slots[action.slot], content))
            allowed_[*item] += action.amount;
    }
    const Action* const placing = step.reply.placement ? &*step.reply.placement : &action;
    if (const auto kit = placing->verb == Verb::place ? content.names().items.find(game.type_of(placing->label)->kit)
                                                      : std::nullopt) {
        ++kits_[*kit];
        ++sites_[*kit];
    }
    for (const ListedPart& part : step.change.went.parts) {
        const auto seen = taken_.extract(part);
        for (const auto& [item, count] : seen ? seen.mapped() : listed_cost(part, game)) allowed_[item] += count;
    }
}

void Ledger::enter(const PlayedStep& step, const Playthrough& game, std::uint64_t step_number) {
    if (!context_.setup.checks(EngineInvariant::materials_conserved)) return;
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
    if (action.verb != Verb::wait) {
        allowed_.clear();
        follows_own_verb_ = action.custom && context_.setup.traits().keeps_own_books;
    }
    allow_for(step, game);
    if (follows_own_verb_) return;
    // Without the slots, whatever drops from one would seem to come from nothing.
    if (!lists_slots_) return;
    context_.judges(EngineInvariant::materials_conserved);

    if (action.verb == Verb::build && !action.begun) {
        Counts& taken = taken_[{action.label, std::string(context_.content().names().parts[action.part])}] = {};
        for (const auto& [item, gain] : gains) taken[item] = std::max<std::int64_t>(0, -gain);
    }
    for (const auto& [item, gain] : gains) {
        const std::string_view name = context_.content().names().items[item];
        if (context_.setup.traits().keeps_own_books && !sites_.contains(item) &&
            !is_a_material(item, context_.content()))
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
    std::string message = context_.quote(action) + ' ' + what;
    const StructureSpec* type = uses(action.verb, field::label) ? game.type_of(action.label) : nullptr;
    const std::string cause = context_.kind_of(action);
    if (type == nullptr) return context_.report(EngineInvariant::materials_conserved, cause, step_number, {}, message);
    const PartSpec* part = action.verb == Verb::dismantle
                               ? PlainStructure{.type = type}.part(context_.content().names().parts[action.part])
                               : nullptr;
    Finding finding = finding_about(*type, part, EngineInvariant::materials_conserved, std::move(message));
    if (part == nullptr) finding.subject.cause = cause;
    context_.report(std::move(finding), step_number, action.label);
}

}  // namespace stockade
