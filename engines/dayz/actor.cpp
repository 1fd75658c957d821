#include "engines/dayz/actor.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/construction/families.hpp"

namespace stockade::dayz {
namespace {

bool has_a_usable_tool(StandIn& world, Value player, const Attempt& attempt) {
    return world.asks(world.get_field(attempt.action, "m_ConditionItem"), "CCIBase.Can",
                      {player, StandIn::value_of(attempt.tool)});
}

bool is_facing(StandIn::State& state, Call& /*call*/) {
    state.has_asked_the_facing = true;
    return state.has_turned;
}

bool is_within_height(StandIn::State& state, Call& call) {
    const Pose& pose = state.pose;
    const std::string_view floor = call.text(1);
    const std::int32_t storey = floor.empty() || !is_digit(floor.back()) ? 0 : floor.back() - '1';
    return pose.height == right_height ||
           static_cast<float>(storey * watchtower_storey_height - pose.height) <= call[0].real() * 1000;
}

struct MeasuringMethod {
    std::string_view name;
    bool (*answer)(StandIn::State&, Call&);
};

/// The player stands where the scenario says, and is always in reach.
constexpr auto measuring_methods = std::to_array<MeasuringMethod>({
    {"IsPlayerInside", [](StandIn::State& state, Call&) { return state.pose.side == Side::inside; }},
    {"IsFacingPlayer", is_facing},
    {"IsFacingCamera", is_facing},
    {"HasProperDistance", [](StandIn::State&, Call&) { return true; }},
    {"IsInReach", [](StandIn::State&, Call&) { return true; }},
    {"CheckMemoryPointVerticalDistance", is_within_height},
});

}  // namespace

bool measures_a_model(std::string_view method) {
    return std::ranges::count(measuring_methods, method, &MeasuringMethod::name) > 0;
}

void bind_measures(StandIn& world) {
    for (const MeasuringMethod& method : measuring_methods) {
        world.machine.bind("*." + std::string(method.name), [&world, answer = method.answer](Call& call) {
            // What a mod's own version answers rests on the model, but a failure in it need not.
            if (call.function.origin.is_judged()) call.machine.taints.isolate([&] { call.machine.run_replaced(call); });
            return Value::of(answer(world.state, call));
        });
    }
    // A client learns these from what the player aims at, frame by frame. The server checks the same again.
    world.machine.bind("MiscGameplayFunctions.ComplexBuildCollideCheckClient", [](Call&) { return Value::of(true); });
    for (const char* name :
         {"ConstructionActionData.GetBuildPartAtIndex", "ConstructionActionData.GetCurrentBuildPart"}) {
        world.machine.bind(name, [&](Call& call) {
            return world.state.chosen_part.handle() != Handle::null ? world.state.chosen_part
                                                                    : call.machine.run_replaced(call);
        });
    }
}

// Whom an action is for follows from the key that starts it.
std::vector<Offer> offers_of(StandIn& world, const Entity& entity) {
    const GameMember list =
        entity.player_index ? GameMember("m_InputActionMapControled") : GameMember("m_InputActionMap");
    Machine& machine = world.machine;
    if (machine.heap.find(world.get_field(entity.object, list)) == nullptr)
        world.send(entity.object, "InitializeActions");
    std::vector<Offer> offers;
    const Object* const by_input = machine.heap.find(world.get_field(entity.object, list));
    for (std::size_t at = 0; by_input != nullptr && at + 1 < by_input->items.size(); at += 2) {
        const Type* const input = machine.type_in(by_input->items[at]);
        const Object* const actions = machine.heap.find(by_input->items[at + 1]);
        if (input == nullptr || actions == nullptr) continue;
        for (const Value& each : actions->items) {
            if (const Object* const action = machine.heap.find(each))
                offers.push_back({each, action->type, input->name.find("Interact") == std::string::npos});
        }
    }
    return offers;
}

std::span<const Value> recipes_of(StandIn& world, const Entity& player) {
    const Value manager = world.get_field(player.object, "m_ModuleRecipesManager");
    return items_in(world.machine, world.get_field(manager, "m_RecipeList"));
}

Entity* Actor::spare_tool(Name type) {
    if (type == ""_w) return nullptr;
    Entity*& spare = spares_[type];
    if (spare == nullptr || spare->is_pending_deletion || !spare->is_a_tool) spare = world_.spawn(type);
    if (spare == nullptr) return nullptr;
    spare->is_a_tool = true;
    spare->health[0] = spare->type->zones[0].health;
    return spare;
}

Entity* Actor::tool(Name type) {
    const bool is_held = type == held_type && held_ != nullptr && !held_->is_pending_deletion && held_->is_a_tool;
    return is_held ? held_ : spare_tool(type);
}

void Actor::hold(Name type, std::int32_t health) {
    held_ = spare_tool(type);
    held_type = type;
    spares_.erase(type);
    if (held_ != nullptr && health != full_health) held_->health[0] = std::min(held_->health[0], health * hit_point);
}

void Actor::make_current(Entity* thing) {
    constexpr float arms_length = 0.5F;
    world_.state.player = object();
    world_.state.pose = pose;
    world_.state.has_turned = has_turned_;
    if (thing != nullptr && &thing->root() != &player_) {
        player_.position = thing->root().position;
        player_.position[2] -= arms_length;
    }
    world_.set_field(world_.get_field(object(), "m_MovementState"), "m_iStanceIdx", world_.stance());
}

Entity* Actor::carried() const {
    Entity* const held = player_.attachment_in(SlotId::hands);
    return held != nullptr && !held->is_a_tool ? held : set_aside_;
}

// A tool comes and goes with no events, as if the player had held it all along.
void Actor::put_in_hands(Entity* item) {
    Entity* const held = player_.attachment_in(SlotId::hands);
    if (held == item || (item == nullptr && !held->is_a_tool)) return;
    if (held != nullptr) world_.place(*held, nullptr, SlotId::none);
    if (held != nullptr && !held->is_a_tool) set_aside_ = held;
    if (item == nullptr || item == set_aside_) item = std::exchange(set_aside_, nullptr);
    if (item != nullptr && !item->is_gone) world_.place(*item, &player_, SlotId::hands);
}

Value Actor::target_of(const Attempt& attempt) {
    Entity* const target = attempt.target;
    // What a player aims at on a tent is a piece of its model, whose parent is the tent.
    Entity* const parent = target == nullptr                                                      ? nullptr
                           : target->parent == nullptr && world_.is_a(target->object, "TentBase") ? target
                                                                                                  : target->parent;
    return world_.create("ActionTarget",
                         {StandIn::value_of(target), StandIn::value_of(parent),
                          Value::of(target == nullptr ? -1 : static_cast<std::int32_t>(attempt.component)),
                          Value::of((target == nullptr ? player_ : target->root()).position), Value::of(0.0F)});
}

// A player stands as the game's own actions want, and turns round for a mod's that wants the other way.
bool Actor::is_allowed(const Attempt& attempt) {
    const Object* const action = world_.machine.heap.find(attempt.action);
    if (action == nullptr) return false;
    const bool may_turn = is_declared_by_a_mod(*action->type);
    has_turned_ = world_.state.has_asked_the_facing = false;
    if (meets_conditions(attempt)) return true;
    if (!may_turn || !world_.state.has_asked_the_facing) return false;
    has_turned_ = true;
    if (!meets_conditions(attempt)) has_turned_ = false;
    return has_turned_;
}

// Conditions on the player's body are taken to be met.
bool Actor::meets_conditions(const Attempt& attempt) {
    make_current(attempt.target);
    put_in_hands(attempt.tool);
    world_.state.conditions_met = 0;
    const Value target = target_of(attempt);
    const auto has_a_target = [&] { return world_.machine.is_true(world_.send(attempt.action, "HasTarget")); };
    return (!attempt.asks_about_the_target || !has_a_target() ||
            world_.asks(world_.get_field(attempt.action, "m_ConditionTarget"), "CCTBase.Can", {object(), target})) &&
           has_a_usable_tool(world_, object(), attempt) &&
           world_.asks(attempt.action, "ActionCondition", {object(), target, StandIn::value_of(attempt.tool)});
}

Value Actor::set_up(const Attempt& attempt) {
    make_current(attempt.target);
    put_in_hands(attempt.tool);
    Function* const method = world_.method_of(attempt.action, "SetupAction");
    std::array arguments = {object(), target_of(attempt), StandIn::value_of(attempt.tool), Value::of(Handle::null)};
    if (method == nullptr || !world_.is_yes(world_.machine.run(*method, attempt.action, arguments)))
        return Value::of(Handle::null);
    const Value data = arguments.back();
    // What a client would have sent.
    if (attempt.choice != ""_w) {
        world_.set_field(data, "m_PartType", Value::of(attempt.choice));
        world_.set_field(data, "m_SlotName", Value::of(attempt.choice));
        world_.set_field(data, "m_ComponentIndex", Value::of(static_cast<std::int32_t>(attempt.component)));
    }
    if (attempt.place) world_.set_field(data, "m_Position", Value::of(*attempt.place));
    return data;
}

void Actor::make_running(Value data) {
    world_.set_field(world_.get_field(object(), "m_ActionManager"), "m_CurrentActionData", data);
}

bool Actor::start(const Attempt& attempt, Value data, bool takes_time, bool may_refuse) {
    STOCKADE_ASSERT(!work);
    if (data.handle() == Handle::null) return false;
    const auto may_continue = [&] {
        return !may_refuse || !world_.is_a(attempt.action, "ActionContinuousBase") ||
               world_.asks(attempt.action, "ActionConditionContinue", {data});
    };
    // A hologram is made at the start, and is what the conditions are then about.
    if (!attempt.place && !may_continue()) return false;
    work = {attempt, data, takes_time};
    make_running(data);
    world_.send(attempt.action, "Start", {data});
    return !attempt.place || may_continue() || end(false);
}

bool Actor::reads_its_component(const Attempt& attempt) {
    const Object* const action = world_.machine.heap.find(attempt.action);
    for (const Type* type = action == nullptr ? nullptr : action->type; type != nullptr; type = type->parent) {
        const auto reads_it = [](const enforce::Origin& layer) {
            return layer.is_in_a_mod() && layer.script->text.find("GetACData") != std::string_view::npos;
        };
        if (std::ranges::any_of(type->layers, reads_it)) return true;
    }
    return false;
}

// A component may do some of the action's work, or leave a result for it. It runs until it stops, or until the progress
// bar has filled once. One that only counts the time takes hundreds of frames, so it is left out unless it is read.
bool Actor::run_component(const Attempt& attempt, Value data) {
    constexpr std::int32_t processing = 2;  // the scripts' UA_PROCESSING
    constexpr float seconds_of_a_frame = 0.25F;
    constexpr std::size_t frames_max = 2400;
    const Value component = world_.get_field(data, "m_ActionComponent");
    const Function* const execute = world_.method_of(component, "Execute");
    if (execute == nullptr) return false;
    const std::string& kind = execute->owner->name;
    const bool only_counts = kind == "CAContinuousTime" || kind == "CAContinuousRepeat";
    if (kind == "CABase" || kind == "CADummy" || (only_counts && !reads_its_component(attempt))) return false;
    world_.set_field(object(), "m_dT", Value::of(seconds_of_a_frame));
    world_.set_field(data, "m_WasExecuted", Value::of(true));
    for (std::size_t frame = 0; frame < frames_max && world_.get_field(data, "m_WasExecuted").integer() != 0; ++frame) {
        if (world_.machine.taints.rely_on(world_.send(component, "Execute", {data})).integer() != processing)
            return true;
        if (world_.is_a_client()) world_.send(component, "GetProgress");
    }
    world_.send(component, "Cancel", {data});
    return true;
}

void Actor::take_effect(const Attempt& attempt, Value data) {
    const auto send = [&](GameMethod method) { world_.send(attempt.action, method, {data}); };
    if (world_.machine.is_true(world_.send(attempt.action, "IsInstant"))) return;
    const bool is_continuous = world_.is_a(attempt.action, "ActionContinuousBase");
    send("ActionBase.OnUpdate");
    if (is_continuous) send("OnStartAnimationLoop");
    send("OnExecute");
    send(world_.state.is_client ? GameMethod("OnExecuteClient") : GameMethod("OnExecuteServer"));
    if (!is_continuous) return;
    if (!run_component(attempt, data)) send("OnFinishProgress");
    send("OnEndAnimationLoop");
}

bool Actor::end(bool completes) {
    STOCKADE_ASSERT(work);
    const auto [attempt, data, took_time] = *std::exchange(work, std::nullopt);
    // What the game does when the target goes from under a progress bar is unknown.
    const auto is_gone = [](const Entity* entity) { return entity != nullptr && entity->is_gone; };
    const bool can_end = !is_gone(attempt.target) && !is_gone(attempt.tool);
    if (can_end && took_time) {
        make_current(attempt.target);
        put_in_hands(attempt.tool);
        make_running(data);
        completes = completes && (!world_.is_a(attempt.action, "ActionContinuousBase") ||
                                  (has_a_usable_tool(world_, object(), attempt) &&
                                   world_.asks(attempt.action, "ActionConditionContinue", {data})));
    }
    if (can_end && completes) take_effect(attempt, data);
    if (can_end) world_.send(attempt.action, "End", {data});
    make_running(Value::of(Handle::null));
    put_tool_away();
    has_turned_ = world_.state.has_turned = false;
    return can_end && completes;
}

}  // namespace stockade::dayz
