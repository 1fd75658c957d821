// Items go on and come off by the inventory screen, so the scripts are asked what that screen asks them.
#include <algorithm>

#include "base/assert.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

constexpr std::int64_t lock_wakes_after = 1000;

}  // namespace

// Where the client's answer is tainted, the server's own conditions decide.
bool Server::is_slot_shown(const Site& site, const SlotSpec& slot) {
    const Value structure = site.entity->object;
    const Value number = slot_value(world.config.slot_named(world.name(slot.name)));
    bool is_shown = true;
    const Taint taint = world.as_client([&] {
        bool has_group = false;
        bool is_in_shown_group = false;
        for (const SlotGroupSpec& group : site.type->groups) {
            if (is_in_shown_group || !contains_name_in_any_case(group.slots, slot.name)) continue;
            has_group = true;
            is_in_shown_group =
                world.asks(structure, "CanDisplayAttachmentCategory", {Value::of(world.name(group.name))});
        }
        is_shown = is_in_shown_group == has_group && world.asks(structure, "CanDisplayAttachmentSlot", {number});
    });
    return is_shown || taint != Taint::none;
}

bool Server::attach(const Site& site, const PlainAction& action) {
    STOCKADE_ASSERT(site.entity != nullptr && action.verb == Verb::attach);
    Entity& structure = *site.entity;
    const SlotId slot = world.config.slot_named(world.name(action.name));
    const SlotSpec* const spec = PlainStructure{.type = site.type}.slot(action.name);
    if (spec == nullptr || std::ranges::count(structure.type->slots, slot) == 0 || structure.is_locked(slot))
        return false;
    actor(action.player).make_current();
    if (!is_slot_shown(site, *spec)) return false;

    Name type = world.name(spec->item);
    if (std::ranges::count(world.config.entity_class(type).fits, slot) == 0) type = world.config.item_for(slot);
    // Making an item costs more than most actions, so one that is not attached is offered again next time.
    Entity* const item = actor(action.player).spare_tool(type);
    if (item == nullptr) return false;

    Entity* const stack = structure.attachment_in(slot);
    // The first build of 1.26 has this member, and no method that tells it.
    const bool stacks = world.get_field(item->object, "m_CanThisBeSplit").integer() != 0;
    const std::int64_t total = action.amount + (stack == nullptr ? 0 : count_of(*stack));
    if (total > (stacks ? world.send(item->object, "GetTargetQuantityMax", {slot_value(slot)}).integer() : 1) ||
        !world.asks(structure.object, "CanReceiveAttachment", {item->object, slot_value(slot)}) ||
        !world.asks(item->object, "CanPutAsAttachment", {structure.object})) {
        return false;
    }
    Entity& held = stack == nullptr ? *item : *stack;
    if (stack != nullptr) {
        world.send(held.object, "SetQuantity", {Value::of(static_cast<float>(total))});
        if (action.ruined) world.set_health(held, 0, 0);
        return true;
    }
    actor(action.player).release_spare(type);
    // A real item has been in the world for a while, and a lock that has not does not lock.
    world.run_early_calls_of(held, lock_wakes_after);
    if (world.is_a(held.object, "CombinationLock")) world.send(held.object, "SetCombination", {Value::of(action.code)});
    if (stacks) {
        // The method marks the quantity as one to be saved, and cuts it to what a hand holds, which is less than a
        // slot.
        world.send(held.object, "SetQuantity", {Value::of(static_cast<float>(total))});
        world.set_field(held.object, "m_VarQuantity", Value::of(static_cast<float>(total)));
    }
    if (action.ruined) world.set_health(held, 0, 0);
    held.is_a_tool = false;
    held.brought_as = world.name(spec->item);
    world.move(held, &structure, slot);
    return true;
}

bool Server::detach(Entity& structure, SlotId slot) {
    Entity* const item = structure.attachment_in(slot);
    if (item == nullptr || structure.is_locked(slot) ||
        !world.asks(structure.object, "CanReleaseAttachment", {item->object}) ||
        !world.asks(item->object, "CanDetachAttachment", {structure.object})) {
        return false;
    }
    world.move(*item, nullptr, SlotId::none);
    return true;
}

}  // namespace stockade::dayz
