// The verbs of building, as a player would do them.
#include <algorithm>
#include <ranges>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/players.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {

// A shelter site is replaced by a tent, which takes no more actions.
bool Server::finish(Actor& player) {
    STOCKADE_ASSERT(player.work);
    const Attempt attempt = player.work->attempt;
    const Object* const action = world.machine.heap.find(attempt.action);
    const Type* const kind = action == nullptr ? nullptr : action->type;  // scripts may delete the action itself
    const auto site =
        std::ranges::find_if(things_, [&](const auto& each) { return each.second.entity == attempt.target; });
    const std::size_t entities_before = world.entities.size();
    const Entity tool_before = attempt.tool != nullptr && attempt.tool->is_a_tool ? *attempt.tool : Entity();
    const Value quantity_before = world.get_field(tool_before.object, "m_VarQuantity");
    const bool is_done = player.end(attempt.target == nullptr || !world.deletion_time(*attempt.target));
    if (kind != nullptr) note_attempt(*kind, is_done);
    if (tool_before.is_a_tool) {
        report_.has_spent_a_tool |= attempt.tool->is_pending_deletion || !attempt.tool->is_a_tool ||
                                    attempt.tool->health != tool_before.health ||
                                    world.get_field(tool_before.object, "m_VarQuantity").first != quantity_before.first;
    }
    if (site == things_.end() || attempt.target == nullptr || site->second.type == nullptr) return is_done;
    current_type_ = site->second.type;
    const auto is_a_tent = [&](const Entity& made) { return world.is_a(made.object, "ShelterBase"); };
    if (current_type_->family == Family::shelter_site &&
        std::ranges::any_of(world.entities | std::views::drop(entities_before), is_a_tent)) {
        site->second = {nullptr, current_type_, std::string(world.program.names[attempt.choice])};
    }
    return is_done;
}

void Server::note_attempt(const Type& action, bool has_run) {
    if (!world.machine.marks_coverage || !action.layers.front().is_judged()) return;
    Coverage::Attempted& known = attempts_.actions[action.name];
    known.has_run = known.has_run || has_run;
    if (!known.has_run) known.refusal = std::max(known.refusal, last_refusal());
}

bool Server::perform(const PlainAction& action, const Attempt& attempt) {
    Actor& player = actor(action.player);
    const Object* const object = world.machine.heap.find(attempt.action);
    if (object == nullptr || (action.begun && player.work)) return false;
    const Type& kind = *object->type;
    // A plain action takes no time, so it leaves the player's progress bar running.
    const std::optional<Actor::Work> meanwhile = std::exchange(player.work, std::nullopt);
    const bool has_begun = player.is_allowed(attempt) && !is_forbidden_by_client(action, attempt, kind) &&
                           player.begin(attempt, action.begun);
    if (!has_begun) note_attempt(kind, false);
    if (action.begun) {
        player.work_ends_at = world.state.now + work_time(action.verb);
        return has_begun;
    }
    const bool is_done = has_begun && finish(player);
    player.work = meanwhile;
    return is_done;
}

bool Server::aim_and_perform(const PlainAction& action, Attempt attempt, bool with_client) {
    const Object* const object = world.machine.heap.find(attempt.action);
    if (object == nullptr) return false;
    std::vector<Name> components;
    if (attempt.target != nullptr) components = action_classes_.components_of(*object->type);
    if (attempt.target != nullptr && is_foreign(action.verb)) {
        const std::span<const Value> parts = parts_of(world, *attempt.target);
        for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
            if (!with_client || stands(*attempt.target, parts[at].string())) components.push_back(parts[at].string());
        }
    }
    // The game's own actions on parts take it for granted that one has been picked.
    const bool is_a_choice = is_foreign(action.verb) && !with_client;
    if (is_a_choice && !action_classes_.stands_for(*object->type, Verb::use)) {
        std::erase_if(components, [&](Name each) { return !world.machine.is_true(part_named(*attempt.target, each)); });
    } else {
        components.push_back(""_w);
    }
    return std::ranges::any_of(components, [&](Name component) {
        attempt.component = component;
        if (is_a_choice) attempt.choice = component;
        return with_client ? perform_with_client(action, attempt) : perform(action, attempt);
    });
}

std::vector<Value> Server::actions_for(const Entity& offerer, Verb verb, bool is_held) {
    std::vector<Value> actions;
    for (const Offer& offer : offers_of(world, offerer)) {
        if (offer.is_for_its_holder == is_held && action_classes_.stands_for(*offer.type, verb))
            actions.push_back(offer.action);
    }
    return actions;
}

bool Server::place(const PlainAction& action) {
    const std::vector<StructureSpec>& types = setup_.content->spec().structures;
    const auto type = std::ranges::find(types, action.name, &StructureSpec::name);
    if (things_.contains(action.label) || type == types.end()) return false;
    current_type_ = &*type;
    Entity* const entity = place_by_kit(*type, next_place());
    if (entity == nullptr) return false;
    if (action.health != full_health && can_place(type->kit))
        world.set_field(entity->object, "m_ConstructionKitHealth", Value::of(action.health));
    give_label(action.label, *entity);
    report_.placed.reset();
    return true;
}

// A part that does not stand has nothing to be hit.
bool Server::raid(Entity& target, std::string_view zone_name, Health damage, Name ammo, std::size_t player) {
    const std::size_t named = world.zone_named(target, world.name(zone_name));
    const bool is_the_whole = equals_ignoring_case(zone_name, "all") && named == target.health.size();
    const std::size_t zone = is_the_whole ? 0 : named;
    if ((zone == 0 && !is_the_whole) || zone == target.health.size() || !target.allows_damage) return false;
    bool has_part = false;
    bool part_stands = false;
    const std::span<const Value> parts = parts_of(world, target);
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
        if (!equals_ignoring_case(world.machine.text(parts[at]), zone_name)) continue;
        has_part = true;
        part_stands = part_stands || stands(target, parts[at].string());
    }
    if (has_part && !part_stands) return false;
    // The engine passes a zone's damage on to what is mounted there; that ruin of the one ruins the other is a guess.
    Entity* const mounted = target.attachment_in(world.config.slot_named(world.name(zone_name)));
    if (target.health[zone] > 0 && target.health[zone] <= damage && mounted != nullptr &&
        world.get_field(mounted->object, "m_IsMounted").integer() != 0) {
        world.set_health(*mounted, 0, 0);
    }
    actor(player).make_current(&target);
    world.hit(target, zone, damage, &actor(player).player(), ammo == ""_w ? world.name("Bullet_762x39") : ammo);
    return true;
}

bool Server::work_on_part(Entity& structure, const PlainAction& action) {
    if (current_type_ == nullptr) return false;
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
        actions_for(tool == nullptr ? structure : *tool, action.verb, tool != nullptr),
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
    return std::ranges::any_of(actions_for(*pliers, action.verb, true), [&](const Value& each) {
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
    for (const Value& each : actions_for(dialled, Verb::unlock, false)) {
        if (!actor(action.player).is_allowed({each, &dialled})) continue;
        world.set_field(dialled.object, "m_Combination",
                        Value::of(action.code / 10 * 10 + (action.code % 10 + 9) % 10));
        world.set_field(dialled.object, "m_DialIndex",
                        Value::of(std::max(world.get_field(dialled.object, "m_LockDigits").integer(), 1) - 1));
        return perform(action, {each, &dialled});
    }
    return false;
}

bool Server::use(Entity& structure, const PlainAction& action) {
    Entity* const tool = actor(action.player).tool(world.name(action.tool));
    if (tool == nullptr && !action.tool.empty()) return false;
    const std::vector<Value> offered = actions_for(tool == nullptr ? structure : *tool, Verb::use, tool != nullptr);
    if (action.choice >= offered.size()) return false;
    const bool with_client = !action_classes_.needs_a_choice(*world.machine.heap.find(offered[action.choice])->type);
    return aim_and_perform(
        action, {.action = offered[action.choice], .target = &structure, .tool = tool, .asks_about_the_target = true},
        with_client);
}

// Nobody is quick enough to act on a site in the fifth of a second before it goes.
bool Server::act_on(Thing& thing, const PlainAction& action) {
    if (thing.entity == nullptr || world.deletion_time(*thing.entity)) return false;
    Entity& entity = *thing.entity;
    current_type_ = thing.type;
    switch (action.verb) {
        case Verb::attach: return attach(thing, action, ""_w);
        case Verb::detach: return detach(entity, world.config.slot_named(world.name(action.name)));
        case Verb::damage: return raid(entity, action.name, action.amount, ""_w, action.player);
        case Verb::unlock: return unlock(entity, action);
        case Verb::use: return use(entity, action);
        case Verb::mount:
        case Verb::unmount: return work_on_wire(entity, action);
        case Verb::fold:
            // The kit may come into the player's hands.
            if (Entity* const held = actor(action.player).carried()) world.move(*held, nullptr, SlotId::none);
            [[fallthrough]];
        case Verb::open:
        case Verb::close:
            actor(action.player);
            return std::ranges::any_of(actions_for(entity, action.verb, false), [&](const Value& each) {
                return aim_and_perform(action, {each, &entity}, false);
            });
        default: return work_on_part(entity, action);
    }
}

}  // namespace stockade::dayz
