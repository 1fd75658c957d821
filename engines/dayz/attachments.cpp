// Items go on and come off by the inventory screen, so the scripts are asked what that screen asks them.
#include <algorithm>

#include "base/assert.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

constexpr std::int64_t lock_wakes_after = 1000;

}  // namespace

// Where the client's answer is tainted, the server's own conditions decide.
bool Server::is_slot_shown(const Entity& owner, SlotId slot) {
    const std::vector<Name>& groups = world.config.groups_of(*owner.type, slot);
    bool is_shown = true;
    const Taint taint = world.as_client([&] {
        const auto is_group_shown = [&](Name group) {
            return world.asks(owner.object, "CanDisplayAttachmentCategory", {Value::of(group)});
        };
        is_shown = (groups.empty() || std::ranges::any_of(groups, is_group_shown)) &&
                   world.asks(owner.object, "CanDisplayAttachmentSlot", {slot_value(slot)});
    });
    return is_shown || taint != Taint::none;
}

bool Server::attach(const Thing& thing, const PlainAction& action, Name type) {
    STOCKADE_ASSERT(thing.entity != nullptr && action.verb == Verb::attach);
    Entity& structure = *thing.entity;
    const SlotId slot = world.config.slot_named(world.name(action.name));
    if (std::ranges::count(structure.type->slots, slot) == 0 || structure.is_locked(slot)) return false;
    actor(action.player).make_current(&structure);
    if (!is_slot_shown(structure, slot)) return false;

    const SlotSpec* const spec =
        thing.type == nullptr || type != ""_w ? nullptr : PlainStructure{.type = thing.type}.slot(action.name);
    const Name brought_as = spec == nullptr ? type : world.name(spec->item);
    const bool fits = world.config.entity_class(brought_as).goes_into(slot);
    if (!fits && type != ""_w) {
        report_.reason = "the item's inventorySlot[] lacks that slot";
        return false;
    }
    // Making an item costs more than most actions, so one that is not attached is offered again next time.
    Entity* const item = actor(action.player).spare_tool(fits ? brought_as : world.config.item_for(slot));
    if (item == nullptr) return false;

    Entity* const stack = structure.attachment_in(slot);
    const bool stacks = world.is_stackable(*item);
    const std::int64_t total = action.amount + (stack == nullptr ? 0 : world.count_of(*stack));
    if ((stack != nullptr && type != ""_w && stack->type != item->type) ||
        total > (stacks ? world.send(item->object, "GetTargetQuantityMax", {slot_value(slot)}).integer() : 1) ||
        !world.asks(structure.object, "CanReceiveAttachment", {item->object, slot_value(slot)}) ||
        !world.asks(item->object, "CanPutAsAttachment", {structure.object})) {
        return false;
    }
    const Value quantity = Value::of(static_cast<float>(total));
    if (stack != nullptr) {
        world.send(stack->object, "SetQuantity", {quantity});
        if (action.ruined) world.set_health(*stack, 0, 0);
        return true;
    }
    // A real item has been in the world for a while, and a lock that has not does not lock.
    world.run_early_calls_of(*item, lock_wakes_after);
    if (world.is_a(item->object, "CombinationLock"))
        world.send(item->object, "SetCombination", {Value::of(action.code)});
    if (stacks) {
        // The method marks the quantity as one to be saved, and cuts it to what a hand holds, which is less than a
        // slot.
        world.send(item->object, "SetQuantity", {quantity});
        world.set_field(item->object, "m_VarQuantity", quantity);
    }
    if (action.ruined) world.set_health(*item, 0, 0);
    item->brought_as = brought_as;
    world.move(*item, &structure, slot);
    return true;
}

bool Server::detach(Entity& owner, SlotId slot) {
    Entity* const item = owner.attachment_in(slot);
    if (item == nullptr || !world.may_leave(*item)) return false;
    world.move(*item, nullptr, SlotId::none);
    return true;
}

}  // namespace stockade::dayz
