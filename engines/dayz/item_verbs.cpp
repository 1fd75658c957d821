// The verbs that only scripts play, for things of any class.
#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

/// A word of `call`, as the parameter takes it. A player is given by number.
Value argument_for(const Type& parameter, const std::string& word, StandIn& world,
                   const std::function<Entity*(std::size_t)>& player) {
    if (parameter.kind == Kind::string || parameter.kind == Kind::any) return world.machine.string(word);
    if (parameter.kind == Kind::real) return Value::of(static_cast<float>(number_in(word)));
    if (parameter.kind == Kind::vector) return world.machine.convert(world.machine.string(word), Kind::vector);
    const bool is_a_number =
        !word.empty() && word.find_first_not_of("-0123456789") == std::string::npos && word.size() < 12;
    const auto number = is_a_number ? static_cast<std::int64_t>(number_in(word)) : 0;
    if (parameter.kind == Kind::integer && (is_a_number || word == "true" || word == "false"))
        return Value::of(static_cast<std::int32_t>(word == "true" ? 1 : number));
    if (parameter.kind == Kind::object && word == "null") return Value::of(Handle::null);
    if (parameter.kind == Kind::object && number >= 1 && std::cmp_less_equal(number, player_limit)) {
        const Entity& body = *player(number - 1);
        return parameter.name.starts_with("PlayerIdentity") ? body.identity : body.object;
    }
    throw InputError(
        {}, fmt::format("`call` cannot give \"{}\" as a parameter of the type {}", word, parameter.name),
        parameter.kind == Kind::object ? "give a label, a player's number or null" : "give a number, true or false");
}

}  // namespace

Entity* Server::entity_named(const Operand& operand) {
    if (!operand.has_label)
        throw InputError({}, fmt::format("no earlier line names the label \"{}\"", operand.text), "`spawn` it first");
    const auto thing = things_.find(operand.label);
    if (thing == things_.end() || thing->second.entity == nullptr || world.deletion_time(*thing->second.entity))
        return nullptr;
    if (thing->second.type != nullptr) current_type_ = thing->second.type;
    if (operand.text.empty()) return thing->second.entity;
    const SlotId slot = world.config.slot_named(world.name(std::string_view(operand.text).substr(1)));
    return slot == SlotId::none ? nullptr : thing->second.entity->attachment_in(slot);
}

Name Server::class_named(std::string_view name) {
    if (!can_place(name))
        throw InputError({}, fmt::format("neither the game nor a mod that was given has the item {}", name),
                         "write the name of its class");
    return world.name(name);
}

Outcome Server::play(const ScriptAction& script, const PlainAction& action) {
    STOCKADE_ASSERT(script.verb != ScriptVerb::update);
    const std::vector<Operand>& operands = script.operands;
    const auto count = [&] {
        return static_cast<std::int64_t>(std::clamp<double>(number_in(operands[2].text), 1, number_max));
    };
    current_type_ = nullptr;
    if (script.verb == ScriptVerb::click || script.verb == ScriptVerb::type)
        return accepted_if(use_menu(script, action.player));
    Entity* const entity = script.verb == ScriptVerb::spawn ? nullptr : entity_named(operands[0]);
    if (entity == nullptr && script.verb != ScriptVerb::spawn) return Outcome::refused;

    bool is_done = false;
    switch (script.verb) {
        case ScriptVerb::spawn: is_done = spawn(operands[0].label, class_named(operands[1].text), count()); break;
        case ScriptVerb::deploy:
            if (client_of(action.player) == nullptr) return Outcome::skipped;
            is_done = deploy(*entity, operands[1].label, action);
            break;
        case ScriptVerb::take: is_done = take(*entity, actor(action.player)); break;
        case ScriptVerb::put: {
            Entity* const container = entity_named(operands[1]);
            is_done = container != nullptr && put(*entity, *container, actor(action.player));
            break;
        }
        case ScriptVerb::attach:
            if (world.config.slot_named(world.name(operands[1].text)) == SlotId::none)
                throw InputError({}, "neither the game nor a mod that was given has the slot " + operands[1].text,
                                 "write its name as CfgSlots has it");
            is_done =
                attach({entity, operands[0].text.empty() ? current_type_ : nullptr},
                       {.verb = Verb::attach, .name = operands[1].text, .amount = count(), .player = action.player},
                       script.option.empty() ? ""_w : class_named(script.option));
            break;
        case ScriptVerb::damage:
            is_done = raid(*entity, operands[1].text, std::max<Health>(health_from(number_in(operands[2].text)), 0),
                           world.name(script.option), action.player);
            break;
        default: return call(*entity, script);
    }
    return accepted_if(is_done);
}

std::vector<Control> Server::controls_before(std::size_t player) {
    const auto connection = connections_.find(player);
    return connection == connections_.end() ? std::vector<Control>() : controls_of(connection->second.client->world);
}

bool Server::use_menu(const ScriptAction& script, std::size_t player) {
    std::vector<Control> controls = controls_before(player);
    if (script.verb == ScriptVerb::type) std::erase_if(controls, std::not_fn(&Control::takes_text));
    const auto control = std::ranges::find_if(
        controls, [&](const Control& each) { return equals_ignoring_case(each.name, script.operands[0].text); });
    if (control == controls.end()) {
        std::vector<std::string> names(controls.size());
        std::ranges::transform(controls, names.begin(), &Control::name);
        report_.reason =
            names.empty() ? "no open menu shows such a widget" : "the open menu shows only " + listed(names);
        return false;
    }
    StandIn& far = connections_.at(player).client->world;
    script.verb == ScriptVerb::click ? click(far, *control) : type_into(far, *control, script.operands[1].text);
    return true;
}

bool Server::spawn(Label label, Name type, std::int64_t count) {
    if (things_.contains(label)) return false;
    Entity& item = *world.spawn(type, nullptr, SlotId::none, next_place());
    give_label(label, item);
    if (count != 1 || world.is_stackable(item))
        world.send(item.object, "SetQuantity", {Value::of(static_cast<float>(count))});
    return true;
}

bool Server::is_oversized(const Entity& item) {
    const std::int64_t count = world.count_of(item);
    return count > 1 && count > world.send(item.object, "GetTargetQuantityMax", {slot_value(SlotId::none)}).integer();
}

// What the player held goes on the ground.
bool Server::take(Entity& item, Actor& player) {
    Entity& body = player.player();
    player.put_tool_away();
    player.make_current(&item);
    Entity* const held = player.carried();
    const bool is_too_large = is_oversized(item);
    if (is_too_large) report_.reason = "it is more than a hand holds";
    if (held == &item || is_too_large || (item.root().player_index && &item.root() != &body)) return false;
    if (held != nullptr) world.place(*held, nullptr, SlotId::none);
    const bool may =
        world.asks(item.object, "IsTakeable") && world.may_leave(item) && world.may_enter(item, body, SlotId::hands);
    if (held != nullptr) world.place(*held, &body, SlotId::hands);
    if (!may || (held != nullptr && !world.may_leave(*held))) return false;
    if (held != nullptr) world.move(*held, nullptr, SlotId::none);
    world.move(item, &body, SlotId::hands);
    report_.has_picked_up = true;
    return true;
}

bool Server::put(Entity& item, Entity& container, Actor& player) {
    player.put_tool_away();
    player.make_current(&container);
    if (container.type->cargo_cells == 0) report_.reason = "it has no cargo";
    if (item.parent == &container || is_oversized(item) || container.type->cargo_cells == 0 || !world.may_leave(item))
        return false;
    bool is_shown = true;
    const Taint taint = world.as_client([&] { is_shown = world.asks(container.object, "CanDisplayCargo"); });
    if ((!is_shown && taint == Taint::none) || !world.may_enter(item, container, SlotId::cargo)) return false;
    world.move(item, &container, SlotId::cargo);
    return true;
}

// The game asks some of its questions only on a server, where what the answer needs may well be there.
void Server::doubt_unless_a_server_fails(std::span<Failure> failures, StandIn& client, const Entity& entity,
                                         std::string_view question) {
    if (failures.empty()) return;
    const std::size_t earlier = world.machine.failures.size();
    world.machine.send(entity.object, world.name(question));
    if (world.machine.failures.size() > earlier) return;
    for (Failure& each : failures) {
        if (each.taint == Taint::none)
            each.taint = client.machine.taints.guess("a question that the game may ask only on a server");
    }
}

Outcome Server::call(Entity& entity, const ScriptAction& script) {
    const bool is_on_a_client = !script.option.empty();
    const auto number = static_cast<std::size_t>(std::clamp<double>(number_in(script.option), 1, client_limit));
    Client* const client = is_on_a_client ? client_of(number - 1) : nullptr;
    if (is_on_a_client && client == nullptr) return Outcome::skipped;
    StandIn& machine = is_on_a_client ? client->world : world;
    const auto there = [&](Entity* original) { return is_on_a_client ? client->from_server(original) : original; };
    const Object* const object = machine.machine.heap.find(StandIn::value_of(there(&entity)));
    if (object == nullptr) return Outcome::refused;

    const std::string& name = script.operands[1].text;
    const std::span<const Operand> words = std::span(script.operands).subspan(2);
    Function* const method = machine.machine.method_of(*object, machine.name(name), words.size());
    const auto needs_a_word = [](const enforce::Parameter& each) { return each.node->children[0] == nullptr; };
    if (method == nullptr || method->parameters.size() < words.size() ||
        std::ranges::any_of(std::span(method->parameters).subspan(words.size()), needs_a_word)) {
        throw InputError({},
                         fmt::format("{} has no method {} that takes {}{}", object->type->name, name,
                                     counted(words.size(), "argument"), is_on_a_client ? " on a client" : ""),
                         "write it as its script does");
    }
    std::vector<Value> arguments;
    arguments.reserve(words.size());
    for (const Operand& word : words) {
        arguments.push_back(word.has_label
                                ? StandIn::value_of(there(entity_named(word)))
                                : argument_for(*method->parameters[arguments.size()].type, word.text, machine,
                                               [&](std::size_t index) { return there(&actor(index).player()); }));
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Object* const given = machine.machine.heap.find(arguments[at]);
        const Type& wanted = *method->parameters[at].type;
        if (given != nullptr && wanted.kind != Kind::any && &wanted != machine.program.builtin.object &&
            !given->type->is_a(wanted))
            throw InputError({}, fmt::format("{} takes a {}, and is given a {}", name, wanted.name, given->type->name),
                             "name a thing of that class");
    }
    const std::size_t earlier = machine.machine.failures.size();
    machine.machine.run(*method, machine.machine.value_of(*object), arguments);
    if (is_on_a_client && words.empty() && method->overridden != nullptr && method->result->kind != Kind::any)
        doubt_unless_a_server_fails(std::span(machine.machine.failures).subspan(earlier), machine, entity, name);
    return Outcome::accepted;
}

}  // namespace stockade::dayz
