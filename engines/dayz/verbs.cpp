// Each verb as a player would do it.
#include <algorithm>
#include <ranges>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/players.hpp"
#include "engines/dayz/action_classes.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {

// A shelter site is replaced by a tent, which takes no more actions.
bool Server::finish(Actor& player) {
    STOCKADE_ASSERT(player.is_busy());
    const Attempt attempt = player.work();
    const auto site =
        std::ranges::find_if(sites_, [&](const auto& each) { return each.second.entity == attempt.target; });
    const std::size_t entities_before = world.entities.size();
    const bool is_done = player.end(!world.deletion_time(*attempt.target));
    if (site == sites_.end()) return is_done;
    current_type_ = site->second.type;
    const auto is_a_tent = [&](const Entity& made) { return world.is_a(made.object, "ShelterBase"); };
    if (current_type_->family == Family::shelter_site &&
        std::ranges::any_of(world.entities | std::views::drop(entities_before), is_a_tent)) {
        site->second = {nullptr, current_type_, std::string(world.program.names[attempt.choice])};
    }
    return is_done;
}

bool Server::perform(const PlainAction& action, const Attempt& attempt) {
    Actor& player = actor(action.player);
    if (action.begun && player.is_busy()) return false;
    const Object* const action_object = world.machine.heap.find(attempt.action);
    const Type* const kind = action_object == nullptr ? nullptr : action_object->type;
    const auto noted = [&](bool has_begun) {
        if (kind != nullptr && is_declared_by_a_mod(*kind)) own_actions_[kind] |= has_begun;
        return has_begun;
    };
    if (!player.is_allowed(attempt)) return noted(false);
    if (action.begun) {
        player.work_ends_at = world.state.now + work_time(action.verb);
        return noted(player.begin(attempt, true));
    }
    // A plain action takes no time, so it leaves the player's progress bar running.
    Actor meanwhile = player.idle_copy();
    return noted(meanwhile.begin(attempt, false)) && finish(meanwhile);
}

bool Server::aim_and_perform(const PlainAction& action, Attempt attempt, const std::vector<Name>& more_components) {
    const Object* const object = world.machine.heap.find(attempt.action);
    if (object == nullptr) return false;
    std::vector<Name> components = components_named_by(*object->type, world.program);
    components.insert(components.end(), more_components.begin(), more_components.end());
    components.push_back(""_w);
    return std::ranges::any_of(components, [&](Name component) {
        attempt.component = component;
        return perform(action, attempt);
    });
}

bool Server::place(const PlainAction& action) {
    const std::vector<StructureSpec>& types = setup_.content->spec().structures;
    const auto type = std::ranges::find(types, action.name, &StructureSpec::name);
    if (sites_.contains(action.label) || type == types.end()) return false;
    current_type_ = &*type;
    Entity* const entity = world.spawn(world.name(action.name));
    if (entity == nullptr) return false;
    for (const std::size_t index : set_by_kits_.at(&*type)) {
        Value& field = world.machine.heap.objects()[entity->object.first].fields[index];
        field = field.tainted(world.machine.taints.if_used("the placing of its kit, which the stand-in leaves out"));
    }
    if (action.health != full_health)
        world.set_field(entity->object, "m_ConstructionKitHealth", Value::of(action.health));
    sites_[action.label] = {entity, &*type};
    types_of_objects_[entity->object.first] = &*type;
    return true;
}

// A part that does not stand has nothing to be hit.
bool Server::raid(Entity& structure, const PlainAction& action) {
    const std::size_t zone = world.zone_named(structure, world.name(action.name));
    if (zone == 0 || zone == structure.health.size() || !structure.allows_damage) return false;
    bool has_part = false;
    bool part_stands = false;
    const std::span<const Value> parts = parts_of(structure);
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
        if (!equals_ignoring_case(world.machine.text(parts[at]), action.name)) continue;
        has_part = true;
        part_stands = part_stands || stands(structure, parts[at].string());
    }
    if (has_part && !part_stands) return false;
    const Health left = structure.health[zone] - action.amount;
    // The engine passes a zone's damage on to what is mounted there; that ruin of the one ruins the other is a guess.
    const SlotId slot = world.config.slot_named(world.name(action.name));
    Entity* const mounted = structure.attachment_in(slot);
    if (left <= 0 && structure.health[zone] > 0 && mounted != nullptr &&
        world.get_field(mounted->object, "m_IsMounted").integer() != 0) {
        world.set_health(*mounted, 0, 0);
    }
    world.set_health(structure, zone, left);
    return true;
}

bool Server::work_on_part(Entity& structure, const PlainAction& action) {
    STOCKADE_ASSERT(current_type_ != nullptr);
    const Name part = world.name(action.name);
    if (!world.machine.is_true(part_named(structure, part))) return false;
    if (action.verb != Verb::build && !stands(structure, part)) return false;
    // Work on a zone that can take no damage would go on for ever, so it counts as refused.
    const PlainStructure shape{.type = current_type_};
    const PartSpec* const spec = shape.part(action.name);
    const bool has_zone = spec != nullptr && shape.zone_of(*spec, RuleSet::dayz_1_29) != nullptr;
    if (action.verb == Verb::destroy && has_zone && !structure.allows_damage) return false;
    Actor& player = actor(action.player);
    Entity* const tool = player.tool(world.name(action.tool));
    if (tool == nullptr && !action.tool.empty()) return false;
    return std::ranges::any_of(
        player.actions_of(tool == nullptr ? structure : *tool, action.verb, tool != nullptr),
        [&](const Value& each) { return perform(action, {each, &structure, part, tool, part}); });
}

bool Server::work_on_wire(Entity& structure, const PlainAction& action) {
    STOCKADE_ASSERT(action.verb == Verb::mount || action.verb == Verb::unmount);
    Actor& player = actor(action.player);
    Entity* const pliers = player.spare_tool(world.name("Pliers"));
    const Entity* const wire = structure.attachment_in(world.config.slot_named(world.name(action.name)));
    if (pliers == nullptr || wire == nullptr) return false;
    const std::string slot = to_lower(action.name);
    const Name component = world.name(action.verb == Verb::mount ? slot : slot + "_mounted");
    return std::ranges::any_of(player.actions_of(*pliers, action.verb, true), [&](const Value& each) {
        return perform(action, {each, &structure, component, pliers, world.name(slot)});
    });
}

// The player has turned every dial to the code but the last, which is one short.
bool Server::unlock(Entity& structure, const PlainAction& action) {
    const auto lock = std::ranges::find_if(
        structure.attachments, [&](const Entity* each) { return world.is_a(each->object, "CombinationLock"); });
    if (lock == structure.attachments.end()) return false;
    Entity& dialled = **lock;
    if (world.get_field(dialled.object, "m_CombinationLocked").integer() != action.code) return false;
    for (const Value& each : actor(action.player).actions_of(dialled, Verb::unlock, false)) {
        if (!actor(action.player).is_allowed({each, &dialled})) continue;
        world.set_field(dialled.object, "m_Combination",
                        Value::of(action.code / 10 * 10 + (action.code % 10 + 9) % 10));
        world.set_field(dialled.object, "m_DialIndex",
                        Value::of(std::max(world.get_field(dialled.object, "m_LockDigits").integer(), 1) - 1));
        return perform(action, {each, &dialled});
    }
    return false;
}

bool Server::use(const Site& site, const PlainAction& action) {
    Entity& structure = *site.entity;
    Actor& player = actor(action.player);
    Entity* const tool = player.tool(world.name(action.tool));
    if (tool == nullptr && !action.tool.empty()) return false;
    const std::vector<Value> offered =
        player.actions_of(tool == nullptr ? structure : *tool, Verb::use, tool != nullptr);
    if (action.choice >= offered.size()) return false;
    return aim_and_perform(action, {.action = offered[action.choice], .target = &structure, .tool = tool},
                           standing_parts(site));
}

std::vector<Name> Server::standing_parts(const Site& site) {
    std::vector<Name> standing;
    for (const PartSpec& part : site.type->parts) {
        if (stands(*site.entity, world.name(part.name))) standing.push_back(world.name(part.name));
    }
    return standing;
}

// `do ActionClass TARGET[/PART] [TOOL]`
bool Server::perform_named_action(const PlainAction& action) {
    STOCKADE_ASSERT(action.custom);
    const auto& [name, operands] = *action.custom;
    if (world.program.find_type(name) == nullptr)
        throw InputError({}, "neither the game nor a mod that was given has the action " + name,
                         "write the name of its class");
    if (operands.empty() || operands.size() > 2 || !operands.front().has_label)
        throw InputError({}, "`do " + name + "` names no structure",
                         "write it as `do " + name + " LABEL[/PART] [TOOL]`");
    const auto site = sites_.find(operands.front().label);
    if (site == sites_.end() || site->second.entity == nullptr || world.deletion_time(*site->second.entity))
        return false;
    Entity& structure = *site->second.entity;
    current_type_ = site->second.type;
    Actor& player = actor(action.player);
    Entity* const tool = operands.size() == 2 ? player.tool(world.name(operands.back().text)) : nullptr;
    if (tool == nullptr && operands.size() == 2)
        throw InputError({}, "neither the game nor a mod that was given has the item " + operands.back().text,
                         "write the name of its class");
    const std::string_view part = std::string_view(operands.front().text).substr(operands.front().text.empty() ? 0 : 1);
    for (const Value& each : player.actions_of(tool == nullptr ? structure : *tool, std::nullopt, tool != nullptr)) {
        if (world.machine.heap.find(each)->type->name != name) continue;
        const Attempt attempt{each, &structure, world.name(part), tool, world.name(part)};
        return part.empty() ? aim_and_perform(action, attempt, standing_parts(site->second)) : perform(action, attempt);
    }
    return false;
}

// Nobody is quick enough to act on a site in the fifth of a second before it goes.
bool Server::act_on(Site& site, const PlainAction& action) {
    if (site.entity == nullptr || world.deletion_time(*site.entity)) return false;
    Entity& structure = *site.entity;
    current_type_ = site.type;
    switch (action.verb) {
        case Verb::attach: return attach(site, action);
        case Verb::detach: return detach(structure, world.config.slot_named(world.name(action.name)));
        case Verb::damage: return raid(structure, action);
        case Verb::unlock: return unlock(structure, action);
        case Verb::use: return use(site, action);
        case Verb::mount:
        case Verb::unmount: return work_on_wire(structure, action);
        case Verb::fold:
        case Verb::open:
        case Verb::close:
            return std::ranges::any_of(actor(action.player).actions_of(structure, action.verb, false),
                                       [&](const Value& each) { return aim_and_perform(action, {each, &structure}); });
        default: return work_on_part(structure, action);
    }
}

}  // namespace stockade::dayz
