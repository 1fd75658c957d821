// `do`. As in the game, the player's client asks first, and tells the server what it has begun.
#include <algorithm>
#include <array>
#include <utility>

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
    if (world.is_a(world.program.complete(*type), "RecipeBase")) return accepted_if(craft(*type, action));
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
    if (attempt.component == ""_w) return accepted_if(aim_and_perform(action, attempt, with_client));
    return accepted_if(with_client ? perform_with_client(action, attempt) : perform(action, attempt));
}

// `do RecipeClass ITEM ITEM`, of which the first is held.
bool Server::craft(const Type& recipe, const PlainAction& action) {
    const std::vector<Operand>& operands = action.custom->operands;
    if (operands.size() != 2)
        throw InputError({}, fmt::format("the recipe {} takes two items", recipe.name),
                         "write it as `do " + recipe.name + " ITEM ITEM`");
    Actor& player = actor(action.player);
    const std::span<const Value> all = recipes_of(world, player.player());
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

}  // namespace stockade::dayz
