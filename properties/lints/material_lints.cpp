#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "formats/config/name_map.hpp"
#include "formats/config/stock.hpp"
#include "formats/mod/scripts.hpp"
#include "properties/lints/subject.hpp"

namespace stockade::lints {
namespace {

constexpr Lint unmet_material{"unbuildable-part", Severity::error, material_rules};
constexpr Lint shared_lock_slot{"shared-lock-slot", Severity::warning, material_rules};
constexpr Lint no_tool{"no-tool", Severity::warning, tool_rules};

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

std::vector<SlotUse> slot_uses(const Subject& subject) {
    const StructureSpec& type = subject.type;
    config::NameMap<std::size_t> slots;
    for (const SlotSpec& slot : type.slots) slots.emplace(slot.name, slots.size());
    config::NameMap<std::size_t> positions;
    std::vector<SlotUse> uses;
    for (const PartIndex part : subject.compiled.all_parts) {
        for (const MaterialSpec& material : subject.spec_of(part).materials) {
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

// One finding covers the first part that lacks a slot, all that share its lack, and all that those block.
void lint_missing_slots(Subject& subject, std::vector<SlotUse> uses) {
    std::erase_if(uses, [](const SlotUse& use) { return use.slot.has_value(); });
    PartSet lacking;
    for (const SlotUse& use : uses) lacking |= use.users;
    std::vector<PartIndex> order;
    for (const PartIndex part : lacking) order.push_back(part);
    std::ranges::stable_sort(order, {}, [&](PartIndex part) { return subject.needs(part).intersects(lacking); });
    for (const PartIndex part : order) {
        const auto own = std::ranges::find_if(uses, [&](const SlotUse& use) { return use.users.contains(part); });
        if (own == uses.end()) continue;
        const SlotUse cause = *own;
        const PartSet stuck = cause.users | subject.blocked_by(cause.users);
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
        subject.report(
            unmet_material,
            {subject.spec_of(part).name, cause.first->where,
             fmt::format("{} {} {}, so players can never supply it{}", subject.quoted(cause.users),
                         agreeing(cause.users, "needs", "need"), lack, subject.explain_never_built(cause.users)),
             cause.first->slot.empty() ? "give the material a slot_name that is in attachments[]"
                                       : fmt::format("add {} to attachments[]", quoted_list(slots, slots.size()))});
    }
}

void lint_stack_limit(Subject& subject, const SlotUse& use) {
    if (!use.slot || use.overfillers.empty()) return;
    const SlotSpec& slot = subject.type.slots[*use.slot];
    const SourceLocation& limit = subject.facts.stack_limits[*use.slot];
    const bool is_stock_material = use.first_excess->where.file == config::stock_file_name;
    subject.report(unmet_material,
                   {.part = subject.spec_of(use.overfillers.first()).name,
                    .where = is_stock_material ? limit : use.first_excess->where,
                    .message = fmt::format(
                        R"({} {} {} in the slot "{}", whose stackMax is {}, so players can never supply enough{})",
                        subject.quoted(use.overfillers), agreeing(use.overfillers, "needs", "need up to"),
                        use.quantity_max, slot.name, slot.stack_max, subject.explain_never_built(use.overfillers)),
                    .fix = fmt::format("lower the quantity to {}, or raise the slot's stackMax in CfgSlots to {}",
                                       slot.stack_max, use.quantity_max),
                    .addon_could_mend = limit.file == config::stock_file_name});
}

void lint_shared_lock(const Subject& subject, const SlotUse& use) {
    for (const PartIndex locker : use.lockers) {
        PartSet others;
        for (const PartIndex user : use.users - subject.needs(locker)) {
            if (subject.prover.model().may_follow(user, PartSet::of(locker))) others.insert(user);
        }
        if (others.empty()) continue;
        const PartIndex other = others.first();
        return subject.report(
            shared_lock_slot,
            {subject.spec_of(other).name, subject.spec_of(other).where,
             fmt::format(
                 R"({} {} the slot "{}", which {} locks, so players cannot add to it, and one stack serves for both)",
                 subject.quoted(others), agreeing(others, "uses", "use"), use.first->slot, subject.quoted(locker)),
             "give each lockable material a slot of its own"});
    }
}

void lint_tools(Subject& subject) {
    const proof::PartModel& model = subject.prover.model();
    const ScriptMethod* by_hand = subject.facts.scripts.type->find("CanUseHandConstruction");
    if (by_hand != nullptr && by_hand->constant != "false") {
        // Players build these, though the core cannot.
        subject.explain_never_built(subject.compiled.all_parts - model.with_building_tool());
        return;
    }
    for (const PartIndex index : subject.compiled.all_parts) {
        const PartSpec& part = subject.spec_of(index);
        const bool can_build = model.with_building_tool().contains(index);
        // A mask of 0 is how authors say that a part is there for good.
        if (can_build && (part.dismantle_tools == 0 || model.with_dismantling_tool().contains(index))) continue;
        const std::string_view verb = can_build ? "dismantle" : "build";
        subject.report(
            no_tool,
            {.part = part.name,
             .where = part.where,
             .message = fmt::format("no tool fits {0}_action_type = {1} of {2}, so players cannot {0} it{3}", verb,
                                    can_build ? part.dismantle_tools : part.build_tools, subject.quoted(index),
                                    can_build ? "" : subject.explain_never_built(PartSet::of(index))),
             .fix = fmt::format("use a mask that a tool has (2 fits a Hatchet, 4 a Shovel), or give a "
                                "tool this {}_action_type",
                                verb),
             .addon_could_mend = (can_build || part.build_tools != 0)});
    }
}

}  // namespace

void lint_materials(Subject& subject) {
    const std::vector<SlotUse> uses = slot_uses(subject);
    if (!subject.facts.gaps.slots) lint_missing_slots(subject, uses);
    for (const SlotUse& use : uses) {
        lint_stack_limit(subject, use);
        lint_shared_lock(subject, use);
    }
    lint_tools(subject);
}

}  // namespace stockade::lints
