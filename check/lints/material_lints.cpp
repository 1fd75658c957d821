#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/lints/type_linter.hpp"
#include "formats/config/name_map.hpp"
#include "formats/config/stock.hpp"

namespace stockade::lints {
namespace {

constexpr Lint unmet_material{"unbuildable-part", material_rules};
constexpr Lint shared_lock_slot{"shared-lock-slot", material_rules};

/// All that the parts ask of one slot.
struct SlotUse {
    const MaterialSpec* first = nullptr;
    const MaterialSpec* first_excess = nullptr;
    std::optional<std::size_t> slot;  ///< none if `attachments[]` lacks it
    PartSet users;
    PartSet lockers;
    PartSet overfillers;
    std::int32_t quantity_max = 0;
};

std::vector<SlotUse> slot_uses(const TypeLinter& linter) {
    const StructureSpec& type = linter.type;
    config::NameMap<std::size_t> slots;
    for (const SlotSpec& slot : type.slots) slots.emplace(slot.name, slots.size());
    config::NameMap<std::size_t> positions;
    std::vector<SlotUse> uses;
    for (const PartIndex part : linter.compiled.all_parts) {
        for (const MaterialSpec& material : linter.spec_of(part).materials) {
            const auto [position, is_new] = positions.emplace(material.slot, uses.size());
            SlotUse& use = is_new ? uses.emplace_back(SlotUse{&material}) : uses[position->second];
            use.users.insert(part);
            if (material.lockable) use.lockers.insert(part);
            use.quantity_max = std::max(use.quantity_max, material.quantity);
            if (!slots.contains(material.slot)) continue;
            use.slot = slots.at(material.slot);
            const std::int32_t limit = type.slots[*use.slot].stack_max;
            if (limit <= 0 || material.quantity <= limit) continue;
            use.overfillers.insert(part);
            if (use.first_excess == nullptr) use.first_excess = &material;
        }
    }
    return uses;
}

std::string item_wanted_in(const StructureSpec& type, const std::string& slot) {
    for (const PartSpec& part : type.parts) {
        for (const MaterialSpec& material : part.materials) {
            if (equals_ignoring_case(material.slot, slot) && !material.item.empty()) return material.item;
        }
    }
    return slot;
}

Remedy attaching(const StructureSpec& type, const std::vector<std::string>& slots) {
    std::vector<std::string> all;
    std::ranges::transform(type.slots, std::back_inserter(all), &SlotSpec::name);
    all.insert(all.end(), slots.begin(), slots.end());
    return {"write " + list_text("attachments", all), [slots](StructureSpec& spec) {
                for (const std::string& slot : slots) spec.slots.push_back({slot, item_wanted_in(spec, slot)});
            }};
}

// One finding covers the first part that lacks a slot, all that share its lack, and all that those block.
void lint_missing_slots(TypeLinter& linter, std::vector<SlotUse> uses) {
    std::erase_if(uses, [](const SlotUse& use) { return use.slot.has_value(); });
    PartSet lacking;
    for (const SlotUse& use : uses) lacking |= use.users;
    std::vector<PartIndex> order;
    for (const PartIndex part : lacking) order.push_back(part);
    std::ranges::stable_sort(order, {}, [&](PartIndex part) { return linter.needs(part).intersects(lacking); });
    for (const PartIndex part : order) {
        const auto own = std::ranges::find_if(uses, [&](const SlotUse& use) { return use.users.contains(part); });
        if (own == uses.end()) continue;
        const SlotUse cause = *own;
        const PartSet stuck = cause.users | linter.blocked_by(cause.users);
        std::vector<std::string> slots;
        std::erase_if(uses, [&](const SlotUse& use) {
            if (!stuck.contains_all(use.users)) return false;
            if (!use.first->slot.empty()) slots.push_back(use.first->slot);
            return true;
        });
        const std::string lack =
            cause.first->slot.empty()
                ? "a material with no slot_name"
                : fmt::format(R"(the slot "{}", which is not in attachments[])", cause.first->slot);
        linter.report(unmet_material,
                      {.part = linter.spec_of(part).name,
                       .where = cause.first->where,
                       .message = fmt::format("{} {} {}, so players can never supply it{}", linter.quoted(cause.users),
                                              agreeing(cause.users, "needs", "need"), lack,
                                              linter.explain_never_built(cause.users)),
                       .fix = "give the material a slot_name that is in attachments[]",
                       .addon_could_mend = linter.facts.is_stock && !cause.first->slot.empty(),
                       .remedies = cause.first->slot.empty() ? Remedies() : Remedies{attaching(linter.type, slots)}});
    }
}

void lint_stack_limit(TypeLinter& linter, const SlotUse& use) {
    if (!use.slot || use.overfillers.empty()) return;
    const SlotSpec& slot = linter.type.slots[*use.slot];
    const SourceLocation& limit = linter.facts.stack_limits[*use.slot];
    const bool is_stock_material = use.first_excess->where.file == config::stock_file_name;
    linter.report(unmet_material,
                  {.part = linter.spec_of(use.overfillers.first()).name,
                   .where = is_stock_material ? limit : use.first_excess->where,
                   .message = fmt::format(
                       R"({} {} {} in the slot "{}", whose stackMax is {}, so players can never supply enough{})",
                       linter.quoted(use.overfillers), agreeing(use.overfillers, "needs", "need up to"),
                       use.quantity_max, slot.name, slot.stack_max, linter.explain_never_built(use.overfillers)),
                   .addon_could_mend = limit.file == config::stock_file_name,
                   .remedies = {{fmt::format("lower the quantity to {}, or raise the slot's stackMax in CfgSlots to {}",
                                             slot.stack_max, use.quantity_max),
                                 [use](StructureSpec& spec) { spec.slots[*use.slot].stack_max = use.quantity_max; }}}});
}

void lint_whole_item(TypeLinter& linter, const SlotUse& use) {
    if (!use.slot || use.quantity_max <= 0) return;
    const SlotSpec& slot = linter.type.slots[*use.slot];
    if (linter.compiled.slots[*use.slot].is_counted[linter.prover.model().rules()]) return;
    const auto asks_for_some = [name = slot.name](const MaterialSpec& material) {
        return material.quantity > 0 && equals_ignoring_case(material.slot, name);
    };
    PartSet askers;
    for (const PartIndex part : use.users) {
        if (std::ranges::any_of(linter.spec_of(part).materials, asks_for_some)) askers.insert(part);
    }
    const PartSpec& first = linter.spec_of(askers.first());
    const auto take_it_whole = [asks_for_some](StructureSpec& spec) {
        for (PartSpec& part : spec.parts) {
            for (MaterialSpec& material : part.materials)
                material.quantity = asks_for_some(material) ? -1 : material.quantity;
        }
    };
    linter.report(
        unmet_material,
        {.part = first.name,
         .where = std::ranges::find_if(first.materials, asks_for_some)->where,
         .message = fmt::format("{} {} a quantity of {}, an item that has none, so players can never supply enough{}",
                                linter.quoted(askers), agreeing(askers, "needs", "need"), slot.item,
                                linter.explain_never_built(askers)),
         .addon_could_mend = true,
         .remedies = {{"write quantity = -1; which takes the whole item", take_it_whole}}});
}

void lint_shared_lock(const TypeLinter& linter, const SlotUse& use) {
    for (const PartIndex locker : use.lockers) {
        PartSet others;
        for (const PartIndex user : use.users - linter.needs(locker)) {
            if (linter.prover.model().may_follow(user, PartSet::of(locker))) others.insert(user);
        }
        if (others.empty()) continue;
        const PartIndex other = others.first();
        return linter.report(
            shared_lock_slot,
            {linter.spec_of(other).name, linter.spec_of(other).where,
             fmt::format(
                 R"({} {} the slot "{}", which {} locks, so players cannot add to it, and one stack serves for both)",
                 linter.quoted(others), agreeing(others, "uses", "use"), use.first->slot, linter.quoted(locker)),
             "give each lockable material a slot of its own"});
    }
}

}  // namespace

void lint_materials(TypeLinter& linter) {
    const std::vector<SlotUse> uses = slot_uses(linter);
    if (!linter.facts.gaps.slots) lint_missing_slots(linter, uses);
    for (const SlotUse& use : uses) {
        lint_stack_limit(linter, use);
        lint_whole_item(linter, use);
        lint_shared_lock(linter, use);
    }
}

}  // namespace stockade::lints
