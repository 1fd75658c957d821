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
    Parts users;
    Parts lockers;
    Parts overfillers;
    std::int32_t quantity_max = 0;
};

std::vector<SlotUse> slot_uses(const StructureSpec& type) {
    config::NameMap<std::size_t> slots;
    for (const SlotSpec& slot : type.slots) slots.emplace(slot.name, slots.size());
    config::NameMap<std::size_t> positions;
    std::vector<SlotUse> uses;
    for (std::size_t part = 0; part < type.parts.size(); ++part) {
        for (const MaterialSpec& material : type.parts[part].materials) {
            const auto [position, is_new] = positions.emplace(material.slot, uses.size());
            SlotUse& use = is_new ? uses.emplace_back(SlotUse{&material}) : uses[position->second];
            use.users.set(part);
            if (material.lockable) use.lockers.set(part);
            use.quantity_max = std::max(use.quantity_max, material.quantity);
            if (!slots.contains(material.slot)) continue;
            use.slot = slots.at(material.slot);
            const std::int32_t limit = type.slots[*use.slot].stack_max;
            if (limit <= 0 || material.quantity <= limit) continue;
            use.overfillers.set(part);
            if (use.first_excess == nullptr) use.first_excess = &material;
        }
    }
    return uses;
}

// One finding covers the first part that lacks a slot, all that share its lack, and all that those block.
void lint_missing_slots(const Subject& subject, std::vector<SlotUse> uses) {
    std::erase_if(uses, [](const SlotUse& use) { return use.slot.has_value(); });
    Parts lacking;
    for (const SlotUse& use : uses) lacking |= use.users;
    std::vector<std::size_t> order = subject.graph.positions(lacking);
    std::ranges::stable_sort(order, {}, [&](std::size_t part) { return (subject.graph.needs(part) & lacking).any(); });
    for (const std::size_t part : order) {
        const auto own = std::ranges::find_if(uses, [&](const SlotUse& use) { return use.users[part]; });
        if (own == uses.end()) continue;
        const SlotUse cause = *own;
        const Parts stuck = cause.users | subject.graph.blocked_by(cause.users);
        std::vector<std::string> slots;
        std::erase_if(uses, [&](const SlotUse& use) {
            if ((use.users & ~stuck).any()) return false;
            if (!use.first->slot.empty()) slots.push_back(use.first->slot);
            return true;
        });
        const std::string lack =
            cause.first->slot.empty()
                ? "a material with no slot_name"
                : fmt::format(R"(the slot "{}", which is not in attachments[])", cause.first->slot);
        subject.report(
            unmet_material,
            {subject.type.parts[part].name, cause.first->where,
             fmt::format("{} {} {}, so players can never supply it{}", subject.quoted(cause.users),
                         agreeing(cause.users, "needs", "need"), lack, subject.also_blocked_by(cause.users)),
             cause.first->slot.empty() ? "give the material a slot_name that is in attachments[]"
                                       : fmt::format("add {} to attachments[]", quoted_list(slots, slots.size()))});
    }
}

void lint_stack_limit(const Subject& subject, const SlotUse& use) {
    if (!use.slot || use.overfillers.none()) return;
    const SlotSpec& slot = subject.type.slots[*use.slot];
    const SourceLocation& limit = subject.facts.stack_limits[*use.slot];
    const bool is_stock_material = use.first_excess->where.file == config::stock_file_name;
    subject.report(unmet_material,
                   {.part = subject.graph.names(use.overfillers).front(),
                    .where = is_stock_material ? limit : use.first_excess->where,
                    .message = fmt::format(
                        R"({} {} {} in the slot "{}", whose stackMax is {}, so players can never supply enough{})",
                        subject.quoted(use.overfillers), agreeing(use.overfillers, "needs", "need up to"),
                        use.quantity_max, slot.name, slot.stack_max, subject.also_blocked_by(use.overfillers)),
                    .fix = fmt::format("lower the quantity to {}, or raise the slot's stackMax in CfgSlots to {}",
                                       slot.stack_max, use.quantity_max),
                    .addon_could_mend = limit.file == config::stock_file_name});
}

void lint_shared_lock(const Subject& subject, const SlotUse& use) {
    for (const std::size_t locker : subject.graph.positions(use.lockers)) {
        Parts others;
        for (const std::size_t user : subject.graph.positions(use.users))
            others[user] = subject.graph.can_follow(user, locker);
        if (others.none()) continue;
        const std::size_t other = subject.graph.positions(others).front();
        return subject.report(
            shared_lock_slot,
            {subject.type.parts[other].name, subject.type.parts[other].where,
             fmt::format(
                 R"({} {} the slot "{}", which {} locks, so players cannot add to it, and one stack serves for both)",
                 subject.quoted(others), agreeing(others, "uses", "use"), use.first->slot, subject.quoted(locker)),
             "give each lockable material a slot of its own"});
    }
}

void lint_tools(const Subject& subject) {
    if (subject.type.family == Family::shelter_site) return;
    const ScriptMethod* by_hand = subject.facts.scripts.type->find("CanUseHandConstruction");
    if (by_hand != nullptr && by_hand->constant != "false") return;
    std::uint32_t builds = 0;
    std::uint32_t dismantles = 0;
    for (const ToolSpec& tool : subject.content.spec.tools) {
        builds |= tool.builds;
        dismantles |= tool.dismantles;
    }
    for (std::size_t index = 0; index < subject.type.parts.size(); ++index) {
        const PartSpec& part = subject.type.parts[index];
        const bool can_build = (part.build_tools & builds) != 0;
        // A mask of 0 is how authors say that a part is there for good.
        if (can_build && (part.dismantle_tools == 0 || (part.dismantle_tools & dismantles) != 0)) continue;
        const std::string_view verb = can_build ? "dismantle" : "build";
        subject.report(
            no_tool,
            {.part = part.name,
             .where = part.where,
             .message = fmt::format("no tool fits {0}_action_type = {1} of {2}, so players cannot {0} it", verb,
                                    can_build ? part.dismantle_tools : part.build_tools, subject.quoted(index)),
             .fix = fmt::format("use a mask that a tool has (2 fits a Hatchet, 4 a Shovel), or give a "
                                "tool this {}_action_type",
                                verb),
             .addon_could_mend = (can_build || part.build_tools != 0)});
    }
}

}  // namespace

void lint_materials(const Subject& subject) {
    const std::vector<SlotUse> uses = slot_uses(subject.type);
    if (!subject.facts.gaps.slots) lint_missing_slots(subject, uses);
    for (const SlotUse& use : uses) {
        lint_stack_limit(subject, use);
        lint_shared_lock(subject, use);
    }
    lint_tools(subject);
}

}  // namespace stockade::lints
