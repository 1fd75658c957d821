#include "engines/dayz/actor.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"
#include "core/construction/families.hpp"
#include "engines/dayz/action_classes.hpp"

namespace stockade::dayz {
namespace {

/// The conditions on an action's target that any object in reach meets.
constexpr auto conditions_for_any_object =
    std::to_array<std::string_view>({"CCTNone", "CCTCursor", "CCTCursorNoRuinCheck", "CCTCursorParent",
                                     "CCTCursorInherited", "CCTNonRuined", "CCTObject", "CCTParent", "CCTDummy"});

bool has_a_usable_tool(StandIn& world, Value player, const Attempt& attempt) {
    return world.asks(world.get_field(attempt.action, "m_ConditionItem"), "Can",
                      {player, StandIn::value_of(attempt.tool)});
}

bool is_within_height(const Pose& pose, Call& call) {
    const std::string_view floor = call.text(1);
    const std::int32_t storey = floor.empty() || !is_digit(floor.back()) ? 0 : floor.back() - '1';
    return pose.height == right_height ||
           static_cast<float>(storey * watchtower_storey_height - pose.height) <= call[0].real() * 1000;
}

struct MeasuringMethod {
    std::string_view name;
    bool (*answer)(const Pose&, Call&);
};

/// The player stands where the scenario says, and is always in reach.
constexpr auto measuring_methods = std::to_array<MeasuringMethod>({
    {"IsPlayerInside", [](const Pose& pose, Call&) { return pose.side == Side::inside; }},
    {"IsFacingPlayer", [](const Pose&, Call&) { return false; }},
    {"IsFacingCamera", [](const Pose&, Call&) { return false; }},
    {"HasProperDistance", [](const Pose&, Call&) { return true; }},
    {"IsInReach", [](const Pose&, Call&) { return true; }},
    {"CheckMemoryPointVerticalDistance", is_within_height},
});

}  // namespace

bool measures_a_model(std::string_view method) {
    return std::ranges::count(measuring_methods, method, &MeasuringMethod::name) > 0;
}

void bind_actors(StandIn& world) {
    Machine& machine = world.machine;
    for (const MeasuringMethod& method : measuring_methods) {
        machine.bind("*." + std::string(method.name), [&world, answer = method.answer](Call& call) {
            return Value::of(answer(world.state.pose, call));
        });
    }
    machine.bind("PlayerBase.FindQuickBarEntityIndex", [](Call&) { return Value::of(-1); });
    machine.bind("MiscGameplayFunctions.GetHeadBonePos", [](Call&) { return Value(); });
}

// The game lists a class's actions when it is first asked, which takes longer than a whole run.
void prepare_for_actors(StandIn& world, const ContentSpec& content) {
    world.machine.reset_step_budget();
    Actor first(world);
    for (const ToolSpec& spec : content.tools) {
        world.machine.reset_step_budget();
        if (const Entity* const tool = first.tool(world.name(spec.name))) first.actions_of(*tool, Verb::build, true);
    }
}

Actor::Actor(StandIn& world) : world_(world), entity_(world.construct(world.name("SurvivorBase"), true)) {
    if (entity_ == nullptr) {
        throw InputError({}, "the game has no class SurvivorBase in both its config and its scripts",
                         "give --game a whole copy of the game's scripts/ and DZ/");
    }
    world_.set_field(object(), "m_MovementState", world_.create("HumanMovementState"));
    world_.set_field(object(), "m_ConstructionActionData", world_.create("ConstructionActionData"));
    world_.set_field(object(), "m_ActionManager", world_.create("ActionManagerServer", {object()}));
    run_constructors_of_mods();
    // A real player has none of these either, unless they are placing something.
    for (const GameMember field : {GameMember("m_HologramServer"), GameMember("m_HologramLocal")})
        world_.set_field(object(), field, Value::of(Handle::null));
}

// A mod's constructor mostly just finds the mod's own objects. What it does is kept only if it needed no guess.
void Actor::run_constructors_of_mods() {
    Machine& machine = world_.machine;
    const std::span<Value> fields = machine.heap.objects()[object().first].fields;
    std::vector<Function*> constructors;
    for (const Type* type = entity_->type->script; type != nullptr; type = type->parent) {
        constructors.insert(constructors.begin(), type->constructors.begin(), type->constructors.end());
    }
    for (Function* each : constructors) {
        if (!each->origin.is_in_a_mod()) continue;
        const std::vector<Value> before(fields.begin(), fields.end());
        for (const Value& kept : before) machine.lifetimes.pin(kept);
        if (world_.run_isolated(unconstructed_player, [&] { machine.run(*each, object(), {}); }) != Taint::none)
            std::ranges::copy(before, fields.begin());
    }
}

Entity* Actor::spare_tool(Name type) {
    if (type == ""_w) return nullptr;
    Entity*& spare = spares_[type];
    if (spare == nullptr || spare->is_pending_deletion) spare = world_.spawn(type);
    if (spare == nullptr) return nullptr;
    spare->is_a_tool = true;
    spare->health[0] = spare->type->zones[0].health;
    return spare;
}

Entity* Actor::tool(Name type) {
    return type == held_type && held_ != nullptr && !held_->is_pending_deletion ? held_ : spare_tool(type);
}

void Actor::hold(Name type, std::int32_t health) {
    held_ = spare_tool(type);
    held_type = type;
    spares_.erase(type);
    if (held_ != nullptr && health != full_health) held_->health[0] = std::min(held_->health[0], health * hit_point);
}

void Actor::take_pose(Pose wanted) {
    pose = wanted;
    constexpr std::array names = {"STANCEIDX_ERECT", "STANCEIDX_CROUCH", "STANCEIDX_PRONE"};
    Type* const constants = world_.game_names["DayZPlayerConstants"];
    if (constants == nullptr) return;
    const Name name = world_.name(names.at(static_cast<std::size_t>(pose.stance)));
    if (enforce::Variable* const stance = world_.program.find_variable(&world_.program.complete(*constants), name)) {
        world_.set_field(world_.get_field(object(), "m_MovementState"), "m_iStanceIdx",
                         world_.machine.static_value(*stance));
    }
}

void Actor::make_current() {
    world_.state.player = object();
    world_.state.pose = pose;
}

void Actor::put_in_hands(Entity* item) {
    make_current();
    Entity* const held = entity_->attachment_in(SlotId::hands);
    if (held == item) return;
    if (held != nullptr) world_.move(*held, nullptr, SlotId::none);
    if (item != nullptr) world_.move(*item, entity_, SlotId::hands);
}

// Which of the two an action is for follows from the key that starts it.
std::vector<Value> Actor::actions_of(const Entity& item, std::optional<Verb> verb, bool is_held) {
    world_.send(item.object, "InitializeActions");
    std::vector<Value> actions;
    Machine& machine = world_.machine;
    const Object* const by_input = machine.heap.find(world_.get_field(item.object, "m_InputActionMap"));
    for (std::size_t at = 0; by_input != nullptr && at + 1 < by_input->items.size(); at += 2) {
        const Type* const input = machine.type_in(by_input->items[at]);
        const Object* const list = machine.heap.find(by_input->items[at + 1]);
        if (input == nullptr || list == nullptr || (input->name.find("Interact") == std::string::npos) != is_held)
            continue;
        for (const Value& each : list->items) {
            const Object* const action = machine.heap.find(each);
            if (action != nullptr && (!verb || stands_for(*action->type, *verb))) actions.push_back(each);
        }
    }
    return actions;
}

Value Actor::target_of(const Attempt& attempt) {
    STOCKADE_ASSERT(attempt.target != nullptr);
    return world_.create("ActionTarget", {attempt.target->object, StandIn::value_of(attempt.target->parent),
                                          Value::of(static_cast<std::int32_t>(attempt.component)),
                                          Value::of(attempt.target->position), Value::of(0.0F)});
}

bool Actor::takes_a_structure(Value action) {
    const Object* const condition = world_.machine.heap.find(world_.get_field(action, "m_ConditionTarget"));
    return world_.asks(action, "HasTarget") &&
           (condition == nullptr || std::ranges::count(conditions_for_any_object, condition->type->name) > 0);
}

// Many of a mod's actions say yes on the server, and rely on the client to have looked.
bool Actor::is_offered_by_client(const Attempt& attempt, const Type& type) {
    bool is_offered = true;
    const auto ask = [&] {
        is_offered = world_.asks(attempt.action, "ActionCondition",
                                 {object(), target_of(attempt), StandIn::value_of(attempt.tool)});
    };
    Taint taint = world_.as_client(ask);
    if (has_client_side(type)) taint = world_.machine.taints.guess("the client's side of " + type.name);
    if (is_offered) world_.machine.taints.escape(taint);
    return is_offered;
}

// The action's conditions on distance and on the player's body are taken to be met.
bool Actor::is_allowed(const Attempt& attempt) {
    const Object* const action = world_.machine.heap.find(attempt.action);
    if (action == nullptr) return false;
    const Type& type = *action->type;  // scripts may delete the action itself
    put_in_hands(attempt.tool);
    const Value tool = StandIn::value_of(attempt.tool);
    const bool is_custom = stands_for(type, Verb::use) && is_declared_by_a_mod(type);
    if (is_custom && !takes_a_structure(attempt.action)) return false;
    return has_a_usable_tool(world_, object(), attempt) &&
           world_.asks(attempt.action, "ActionCondition", {object(), target_of(attempt), tool}) &&
           (!is_custom || is_offered_by_client(attempt, type));
}

bool Actor::begin(const Attempt& attempt, bool takes_time) {
    STOCKADE_ASSERT(!is_busy());
    Function* const set_up = world_.method_of(attempt.action, "SetupAction");
    std::array arguments = {object(), target_of(attempt), StandIn::value_of(attempt.tool), Value::of(Handle::null)};
    if (set_up == nullptr || !world_.machine.is_true(world_.machine.run(*set_up, attempt.action, arguments)))
        return false;
    const Value data = arguments.back();
    // What the client would have sent.
    world_.set_field(data, "m_PartType", Value::of(attempt.choice));
    world_.set_field(data, "m_SlotName", Value::of(attempt.choice));
    world_.set_field(data, "m_ComponentIndex", Value::of(static_cast<std::int32_t>(attempt.component)));
    for (const GameMember field : {GameMember("m_Callback"), GameMember("m_ActionComponent")}) {
        world_.set_field(data, field,
                         {Kind::object, world_.machine.taints.guess("an action's animation, which we do not run")});
    }
    if (world_.is_a(attempt.action, "ActionContinuousBase") &&
        !world_.asks(attempt.action, "ActionConditionContinue", {data}))
        return false;
    work_ = {attempt, data, takes_time};
    world_.send(attempt.action, "OnStartServer", {data});
    return true;
}

bool Actor::end(bool completes) {
    STOCKADE_ASSERT(is_busy());
    const auto [attempt, data, took_time] = *std::exchange(work_, std::nullopt);
    // What the game does when the target goes from under a progress bar is unknown.
    if (attempt.target->is_gone || (attempt.tool != nullptr && attempt.tool->is_gone)) return false;
    put_in_hands(attempt.tool);
    const bool is_continuous = world_.is_a(attempt.action, "ActionContinuousBase");
    const auto may_continue = [&] {
        return has_a_usable_tool(world_, object(), attempt) &&
               world_.asks(attempt.action, "ActionConditionContinue", {data});
    };
    completes = completes && (!is_continuous || !took_time || may_continue());
    if (completes) {
        world_.send(attempt.action, "OnExecuteServer", {data});
        if (is_continuous) world_.send(attempt.action, "OnFinishProgressServer", {data});
    }
    world_.send(attempt.action, "OnEndServer", {data});
    put_in_hands(nullptr);
    return completes;
}

}  // namespace stockade::dayz
