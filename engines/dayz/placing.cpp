// Placing a kit: `deploy` plays all of it with the player's client, and `place` only what a mod has a hand in.
#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

Value deploying_action(StandIn& world, const Entity& kit) {
    for (const Offer& offer : offers_of(world, kit)) {
        if (world.machine.is_true(world.send(offer.action, "IsDeploymentAction"))) return offer.action;
    }
    return Value::of(Handle::null);
}

std::vector<Entity*> left_standing(StandIn& world, std::size_t first) {
    std::vector<Entity*> made;
    for (Entity& each : world.entities | std::views::drop(first)) {
        if (!each.is_pending_deletion && each.parent == nullptr && !each.is_a_tool && !each.player_index)
            made.push_back(&each);
    }
    return made;
}

}  // namespace

// The game's scripts fail at once on a hologram that has no class, with no word of the kit. This names it.
bool Server::hold_up_hologram(Client& client, const Attempt& seen) {
    constexpr float one_frame = 0.1F;
    StandIn& far = client.world;
    const Value player = client.actor().object();
    const std::size_t earlier = far.machine.failures.size();
    far.state.aim = seen.place.value();
    far.state.missing_class = ""_w;
    far.send(player, "PlacingStartLocal", {seen.tool->object});
    if (far.state.missing_class == ""_w || far.machine.failures.size() == earlier ||
        far.machine.failures.back().taint != Taint::none) {
        far.send(far.get_field(player, "m_HologramLocal"), "UpdateHologram", {Value::of(one_frame)});
        return true;
    }
    far.machine.failures.resize(earlier);
    far.machine.taints.aftermath = Taint::none;
    const std::string missing(far.program.names[far.state.missing_class]);
    const Type& script = *seen.tool->type->script;
    report_.reason = "there is no class " + missing + " for its hologram";
    report({.rule = rule("no-such-class"),
            .subject = Subject::symptom(missing),
            .where = place_of(script.layers.back()),
            .message = fmt::format("{} can never be placed, since there is no class {} for its hologram",
                                   far.program.names[seen.tool->type->name], missing),
            .fix = "define that class in CfgVehicles, or name another in the kit's projectionTypename"});
    faults.back().may_be_the_games = false;
    return false;
}

bool Server::deploy(Entity& kit, Label label, const PlainAction& action) {
    Actor& player = actor(action.player);
    const Value deploying = deploying_action(world, kit);
    if (deploying.handle() == Handle::null) report_.reason = "it has no action that places it";
    if (things_.contains(label) || deploying.handle() == Handle::null) return false;
    const std::size_t first = world.entities.size();
    const bool is_done = take_unless_held(kit, player) &&
                         perform_with_client(action, {.action = deploying, .tool = &kit, .place = next_place()});
    if (world.machine.marks_coverage && kit.type->entry != nullptr && kit.type->entry->is_judged()) {
        Coverage::Attempted& known = attempts_.kits[std::string(world.program.names[kit.type->name])];
        known = {known.has_run || is_done, is_done ? known.refusal : std::max(known.refusal, last_refusal())};
    }
    if (!is_done) return false;
    end_frame(0);

    std::vector<Entity*> made = left_standing(world, first);
    const auto is_a_structure = [&](const Entity* each) {
        return setup_.content->names().types.find(world.program.names[each->type->name]).has_value();
    };
    report_.structures_made = std::ranges::count_if(made, is_a_structure);
    std::ranges::stable_partition(made, is_a_structure);
    // A container is itself what is placed, and may come with a light or a trigger.
    if (report_.structures_made == 0 && !kit.is_pending_deletion && kit.parent == nullptr) made = {&kit};
    if (!made.empty()) give_label(label, *made.front());
    return true;
}

// Where a mod has a hand in placing the kit, that may be what gives a site its owner. So the kit is placed, with none
// of its conditions asked.
Entity* Server::place_by_kit(const StructureSpec& type, enforce::Vector position) {
    const Name kit_type = world.name(type.kit);
    const EntityClass& wanted = world.config.entity_class(world.name(type.name));
    Type* const script = world.config.entity_class(kit_type).script;
    const Name completion = world.name("OnPlacementComplete");
    const auto is_a_mods = [](const Function* each) { return each->origin.is_in_a_mod(); };
    if (script == nullptr || std::ranges::none_of(world.program.find_functions(script, completion), is_a_mods))
        return world.spawn(wanted.name, nullptr, SlotId::none, position);

    Actor& player = actor(0);
    const std::size_t first = world.entities.size();
    const std::size_t earlier_failures = world.machine.failures.size();
    Entity& kit = *world.spawn(kit_type, nullptr, SlotId::none, position);
    kit.is_a_tool = true;
    const Attempt attempt{.action = deploying_action(world, kit), .tool = &kit, .place = position};
    const std::optional<Actor::Work> meanwhile = std::exchange(player.work, std::nullopt);
    player.make_current(&kit);
    if (player.start(attempt, player.set_up(attempt), false, false)) player.end(true);
    player.work = meanwhile;
    world.mark_for_deletion(kit);
    world.advance(0);

    const std::vector<Entity*> made = left_standing(world, first);
    const auto site = std::ranges::find(made, &wanted, &Entity::type);
    for (Entity* each : made) {
        if (site == made.end() || (each != *site && world.is_a(each->object, "ItemBase")))
            world.mark_for_deletion(*each);
    }
    // The rest of placing needs what a client sends, and is judged by `deploy`.
    std::vector<Failure>& failures = world.machine.failures;
    const auto is_of_the_rest = [&](const Failure& each) {
        return std::ranges::none_of(each.stack, &Frame::is_in_a_mod) ||
               std::ranges::none_of(each.stack, [&](const Frame& frame) { return frame.function->name == completion; });
    };
    const auto since = failures.begin() + static_cast<std::ptrdiff_t>(earlier_failures);
    failures.erase(std::remove_if(since, failures.end(), is_of_the_rest), failures.end());
    if (failures.size() == earlier_failures) world.machine.taints.aftermath = Taint::none;
    if (site != made.end()) return *site;

    Entity* const bare = world.spawn(wanted.name, nullptr, SlotId::none, position);
    if (bare != nullptr) world.taint_unset_members(*bare, "the placing of its kit, which did not make this type");
    return bare;
}

}  // namespace stockade::dayz
