// `do` and `deploy`. As in the game, the player's client asks first, and tells the server what it has begun.
#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

/// Null unless `offerer` offers an action of that class to one who holds it, or else to one who aims at it.
Value offered_action(StandIn& world, std::string_view name, const Entity* offerer, bool is_held) {
    for (const Offer& offer : offerer == nullptr ? std::vector<Offer>() : offers_of(world, *offerer)) {
        if (offer.type->name == name && (offer.is_for_its_holder == is_held || offerer->player_index))
            return offer.action;
    }
    return Value::of(Handle::null);
}

Value offered_for(StandIn& world, std::string_view name, const Attempt& attempt, const Actor& player) {
    Value action = offered_action(world, name, attempt.tool, true);
    if (action.handle() == Handle::null) action = offered_action(world, name, attempt.target, false);
    return action.handle() != Handle::null ? action : offered_action(world, name, &player.player(), true);
}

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

Entity* Server::tool_for(const Operand& operand, Actor& player) {
    if (!operand.has_label) return player.tool(class_named(operand.text));
    Entity* const item = entity_named(operand);
    return item != nullptr && take_unless_held(*item, player) ? item : nullptr;
}

std::optional<Attempt> Server::attempt_named_by(const CustomVerb& verb, Actor& player) {
    const auto& [name, operands] = verb;
    const bool has_target = !operands.empty() && operands.front().has_label;
    if (operands.size() > (has_target ? 2U : 1U))
        throw InputError({}, "`do " + name + "` has too many words", "write it as `do " + name + " [TARGET] [TOOL]`");

    Attempt attempt{.tool = player.carried(), .asks_about_the_target = true};
    current_type_ = nullptr;
    if (has_target) {
        attempt.target = entity_named(operands.front());
        if (attempt.target == nullptr) {
            attempt.target = entity_named(label_operand(operands.front().label));
            attempt.component =
                world.name(std::string_view(operands.front().text).substr(operands.front().text.empty() ? 0 : 1));
        }
        if (attempt.target == nullptr) return std::nullopt;
    }
    const Operand* tool = operands.size() > (has_target ? 1U : 0U) ? &operands.back() : nullptr;
    // An action with no target is about the item in the player's hands.
    if (const Value own = has_target && tool == nullptr ? offered_action(world, name, attempt.target, true) : Value();
        own.handle() != Handle::null && !world.machine.is_true(world.send(own, "HasTarget"))) {
        tool = &operands.front();
        attempt.target = nullptr;
    }
    if (tool != nullptr) attempt.tool = tool_for(*tool, player);
    if (tool != nullptr && attempt.tool == nullptr) return std::nullopt;
    return attempt;
}

// `do ActionClass [TARGET] [TOOL]`
Outcome Server::perform_named_action(const PlainAction& action) {
    STOCKADE_ASSERT(action.custom);
    const std::string& name = action.custom->name;
    Type* const type = world.program.find_type(name);
    if (type == nullptr)
        throw InputError({}, "neither the game nor a mod that was given has the action " + name,
                         "write the name of its class");
    if (world.game_names["RecipeBase"] != nullptr &&
        world.program.complete(*type).is_a(*world.game_names["RecipeBase"]))
        return craft(*type, action) ? Outcome::accepted : Outcome::refused;
    Actor& player = actor(action.player);
    std::optional<Attempt> named = attempt_named_by(*action.custom, player);
    if (!named) return Outcome::refused;
    Attempt& attempt = *named;
    attempt.action = offered_for(world, name, attempt, player);
    if (attempt.action.handle() == Handle::null) {
        report_.reason = "neither the tool, the target nor the player offers it";
        return Outcome::refused;
    }
    const bool with_client = !action_classes_.needs_a_choice(*type);
    if (with_client && client_of(action.player) == nullptr) return Outcome::skipped;
    if (!with_client) attempt.choice = attempt.component;
    const bool is_done = attempt.component == ""_w ? aim_and_perform(action, attempt, with_client)
                         : with_client             ? perform_with_client(action, attempt)
                                                   : perform(action, attempt);
    return is_done ? Outcome::accepted : Outcome::refused;
}

// `do RecipeClass ITEM ITEM`, of which the first is held.
bool Server::craft(const Type& recipe, const PlainAction& action) {
    const std::vector<Operand>& operands = action.custom->operands;
    if (operands.size() != 2)
        throw InputError({}, fmt::format("the recipe {} takes two items", recipe.name),
                         "write it as `do " + recipe.name + " ITEM ITEM`");
    Actor& player = actor(action.player);
    const Value manager = world.get_field(player.object(), "m_ModuleRecipesManager");
    const Object* const recipes = world.machine.heap.find(world.get_field(manager, "m_RecipeList"));
    const std::span<const Value> all = recipes == nullptr ? std::span<Value>() : recipes->items;
    const auto known = std::ranges::find_if(all, [&](const Value& each) {
        const Object* const object = world.machine.heap.find(each);
        return object != nullptr && object->type == &recipe;
    });
    if (known == all.end()) report_.reason = "no mod registers it";
    Entity* const held = entity_named(operands[0]);
    Entity* const other = entity_named(operands[1]);
    if (known == all.end() || held == nullptr || other == nullptr || held == other) return false;
    if (!take_unless_held(*held, player)) return false;
    player.make_current(other);
    if (!world.asks(*known, "CheckRecipe", {held->object, other->object, player.object()})) return false;
    world.send(*known, "PerformRecipe", {held->object, other->object, player.object()});
    return true;
}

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
            .where = {script.layers.back().script->file, script.layers.back().node->line},
            .message = fmt::format("{} can never be placed, since there is no class {} for its hologram",
                                   far.program.names[seen.tool->type->name], missing),
            .fix = "define that class in CfgVehicles, or name another in the kit's projectionTypename"});
    faults.back().may_be_the_games = false;
    return false;
}

Attempt Server::step_up_on_client(Client& client, Actor& player, const Attempt& attempt, const Type& kind) {
    player.make_current(attempt.target != nullptr ? attempt.target : attempt.tool);
    if (attempt.place) player.player().position = {(*attempt.place)[0], 0, (*attempt.place)[2] - 2};
    exchange(0);

    Actor& self = client.actor();
    Attempt seen = attempt;
    seen.target = client.from_server(attempt.target);
    seen.tool = client.from_server(attempt.tool);
    seen.component = client.from_server(attempt.component);
    seen.action = offered_for(client.world, kind.name, seen, self);
    self.pose = player.pose;
    self.make_current(seen.target);
    return seen;
}

// Work on a part is played on the server, since a client picks the part from a list on its screen. But a mod may forbid
// it on the client alone, so a certain no from a mod's patch of the game's action counts.
bool Server::is_forbidden_by_client(const PlainAction& action, const Attempt& attempt, const Type& kind) {
    const Function* const condition = world.method_of(attempt.action, "ActionCondition");
    const bool is_patched =
        condition != nullptr && condition->origin.is_in_a_mod() && !is_declared_by_a_mod(*condition->owner);
    Client* const client = is_patched && attempt.target != nullptr ? client_of(action.player) : nullptr;
    if (client == nullptr) return false;
    StandIn& far = client->world;
    const Attempt seen = step_up_on_client(*client, actor(action.player), attempt, kind);
    const std::span<const Value> parts = seen.target == nullptr ? std::span<Value>() : parts_of(far, *seen.target);
    const auto part = std::ranges::find(parts, client->from_server(attempt.choice), &Value::string);
    if (attempt.choice != ""_w && part != parts.end()) far.state.chosen_part = *std::next(part);
    const std::size_t earlier = far.machine.failures.size();
    bool is_allowed = true;
    const Taint taint = far.run_isolated(undrawn_menu, [&] { is_allowed = client->actor().is_allowed(seen); });
    far.state.chosen_part = Value::of(Handle::null);
    client->actor().put_tool_away();
    const Frame& refusal = far.state.refusal.frame;
    return !is_allowed && taint == Taint::none && far.machine.failures.size() == earlier &&
           refusal.function != nullptr && refusal.is_in_a_mod();
}

bool Server::perform_with_client(const PlainAction& action, const Attempt& attempt) {
    Actor& player = actor(action.player);
    Client* const client = client_of(action.player);
    const Object* const object = world.machine.heap.find(attempt.action);
    if (client == nullptr || object == nullptr) return false;
    const Type& kind = *object->type;
    StandIn& far = client->world;
    Actor& self = client->actor();
    const Attempt seen = step_up_on_client(*client, player, attempt, kind);
    if (seen.tool != nullptr && !seen.tool->is_a_tool && seen.tool != self.carried()) {
        report_.reason = "a script takes it out of the player's hands";
        return false;
    }
    const bool is_ready = !attempt.place || (seen.tool != nullptr && hold_up_hologram(*client, seen));
    const Value data = is_ready && self.is_allowed(seen) ? self.set_up(seen) : Value::of(Handle::null);
    bool is_done = data.handle() != Handle::null;
    if (is_done) {
        for (const GameMethod shown : {GameMethod("GetText"), GameMethod("HasProgress"), GameMethod("IsUsingProxies")})
            far.send(seen.action, shown);
        is_done = far.machine.is_true(far.send(seen.action, "IsLocal"))
                      ? self.start(seen, data, false) && self.end(true)
                      : perform_as_asked(player, *client, attempt, seen, data);
    }
    if (attempt.place) far.send(self.object(), "PlacingCancelLocal");
    self.put_tool_away();
    note_attempt(kind, is_done);
    return is_done;
}

bool Server::perform_as_asked(Actor& player, Client& client, const Attempt& attempt, const Attempt& seen, Value data) {
    StandIn& far = client.world;
    const Value request = far.open_stream({});
    const Stream& written = far.state.streams.back();
    far.send(seen.action, "WriteToContext", {request, data});
    // The server would never have been asked had the client's guesses gone another way.
    world.machine.taints.escape(client.to_server(far.machine.taints.of_path()));

    std::array arguments = {world.open_stream({.values = client.to_server(written.values), .is_a_call = true}),
                            Value::of(Handle::null)};
    Function* const read = world.method_of(attempt.action, "ReadFromContext");
    if (read != nullptr && !world.is_yes(world.machine.run(*read, attempt.action, arguments))) return false;
    // The engine's numbers for the parts of a model are not ours, so the target is told by the way.
    world.set_field(arguments.back(), "ActionReciveData.m_Target", player.target_of(attempt));
    const Value manager = world.get_field(player.object(), "m_ActionManager");
    const std::optional<Actor::Work> meanwhile = std::exchange(player.work, std::nullopt);
    world.set_field(manager, "m_PendingActionReciveData", arguments.back());
    const bool has_begun = player.is_allowed(attempt) && player.begin(attempt, false);
    world.set_field(manager, "m_PendingActionReciveData", Value::of(Handle::null));
    if (has_begun) client.actor().start(seen, data, false, false);
    const bool is_done = has_begun && finish(player);
    if (has_begun) client.actor().end(is_done);
    player.work = meanwhile;
    return is_done;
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
