#include "engines/dayz/stand_in/stand_in.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "enforce/syntax/assignments.hpp"
#include "enforce/vm/library.hpp"

namespace stockade::dayz {

namespace {

void stop_timers_of_the_game(StandIn& world) {
    for (const Value& timer : world.running_timers()) {
        const Object* const target = world.machine.heap.find(world.get_field(timer, "m_target"));
        const Function* const method =
            target == nullptr ? nullptr
                              : world.machine.method_of(*target, world.get_field(timer, "m_function").string(), 0);
        if (method == nullptr || !method->origin.is_judged()) world.send(timer, "Stop");
    }
}

}  // namespace

StandIn::StandIn(std::shared_ptr<const enforce::Game> loaded, bool is_a_client)
    : game(std::move(loaded)),
      program(game->syntax_of(is_a_client ? enforce::Build::client : enforce::Build::server)),
      machine(program),
      config(game->config.root(), machine),
      game_names(program) {
    bind_library(machine);
    state.is_client = is_a_client;
    for (const auto bind :
         {bind_config, bind_objects, bind_damage, bind_inventory, bind_cargo, bind_players, bind_network,
          bind_holograms, bind_screen, bind_messages, bind_clock, bind_storage, bind_files, bind_server}) {
        bind(*this);
    }
    machine.lifetimes.pinned_class = game_names["CGame"];
    machine.may_delete = [this](Object& object) {
        Entity* const entity = entity_of(machine.value_of(object));
        if (entity != nullptr) mark_for_deletion(*entity);
        return entity == nullptr;
    };
}

void StandIn::start(const std::function<void(StandIn&)>& prepare) {
    STOCKADE_ASSERT(started_image_.heap.objects.empty());
    try {
        give_stances_their_values(*this);
        start_mission();
        start_stage([&] { prepare(*this); });
        start_stage([&] { advance(1000); });
    } catch (const OutOfMemory&) {
        machine.give_up_for_memory();
    }
    // A server's housekeeping has nothing to do with building, and would run in every wait.
    std::erase_if(state.calls, [&](const PendingCall& call) {
        const Function* const function = function_of(call);
        return call.period >= 0 && (function == nullptr || !function->origin.is_judged());
    });
    stop_timers_of_the_game(*this);
    // What a client sends as it starts, such as a request for settings, goes out each time that it joins.
    if (!is_a_client()) state.outbox.clear();
    const Taint taint = machine.taints.if_used("start-up, of which the stand-in runs only a part");
    machine.taint_all_nulls(taint, enforce::names_that_mods_may_set(game->syntax));
    // Players go through all that they do in the game, so what a mod leaves null on one is null there too.
    for (const auto& [index, each] : state.players) {
        for_each_member_of_a_mod(machine, each->object, [&](const enforce::Variable&, Value& value) {
            if (value.taint == taint) value.taint = Taint::none;
        });
        for (const GameMember field : {GameMember("m_HologramServer"), GameMember("m_HologramLocal")})
            set_field(each->object, field, Value::of(Handle::null));
    }
    started_image_ = machine.image();
    started_state_ = state;
    started_entities_.assign(entities.begin(), entities.end());
}

// A guess in one stage seldom bears on the next, and there is no second start-up in which to try its other answer.
void StandIn::start_stage(const std::function<void()>& stage) {
    const std::size_t earlier = machine.failures.size();
    machine.reset_step_budget();
    machine.taints.start_game(taint_at_start());
    stage();
    for (Failure& failure : std::span(machine.failures).subspan(earlier)) {
        if (failure.taint == Taint::none && !machine.taints.open_truths().empty())
            failure.taint = machine.taints.guess(*machine.taints.open_truths().begin());
    }
}

void StandIn::start_mission() {
    const auto run_global = [&](std::string_view function, std::vector<Value> arguments, Type* owner = nullptr) {
        const std::vector<Function*> found = program.find_functions(owner, name(function));
        Value result = Value::of(Handle::null);
        if (!found.empty()) start_stage([&] { result = machine.run(*found.back(), {}, arguments); });
        return Value::of(result.handle());
    };
    const std::vector<Function*> load_time_code = program.load_time_code();
    const auto load_modules = [&](bool after_the_game) {
        for (Function* each : load_time_code) {
            if (each->origin.script->loads_after_the_game_is_made() == after_the_game)
                start_stage([&] { machine.run_at_load(*each); });
        }
    };
    load_modules(false);
    state.game_object = run_global(game->entry, {});
    set_field(state.game_object, "GameScript", create("ScriptModule"));
    load_modules(true);
    start_stage([&] { send(state.game_object, "OnAfterCreate"); });
    // The game's own part in this is all about animations.
    const Type* const item_callbacks = program.find_type("ModItemRegisterCallbacks");
    Type* const player_type = program.find_type("DayZPlayerType");
    if (item_callbacks != nullptr && item_callbacks->layers.size() > 1 && player_type != nullptr)
        run_global("DayZPlayerTypeRegisterItems", {singleton(*player_type)});
    if (Type* const notices = is_a_client() ? program.find_type("NotificationSystem") : nullptr)
        run_global("InitInstance", {}, &program.complete(*notices));
    state.mission = run_global("CreateMission", {machine.string("mission")});
    for (const GameMethod stage : {GameMethod("OnInit"), GameMethod("OnMissionStart"), GameMethod("OnMissionLoaded")})
        start_stage([&] { send(state.mission, stage); });
}

void StandIn::reset() {
    STOCKADE_ASSERT(!started_image_.heap.objects.empty());
    machine.restore(started_image_);
    state = started_state_;
    // Entities point to one another, so those of start-up must stay where they are.
    entities.resize(started_entities_.size());
    std::ranges::copy(started_entities_, entities.begin());
}

Function* StandIn::method_of(Value object, GameMethod method) {
    const Object* const receiver = machine.heap.find(object);
    return receiver == nullptr ? nullptr : game_names.method_of(*receiver, method, machine);
}

Value StandIn::send(Value object, GameMethod method, std::initializer_list<Value> arguments) {
    Function* const function = method_of(object, method);
    std::vector<Value> given(arguments);
    return function == nullptr ? Value() : machine.run(*function, object, given);
}

bool StandIn::asks(Value object, GameMethod method, std::initializer_list<Value> arguments) {
    machine.last_return = {};
    return is_yes(send(object, method, arguments));
}

bool StandIn::is_yes(const Value& answer) {
    if (machine.taints.rely_on(answer).kind == Kind::any || machine.is_true(answer)) {
        ++state.conditions_met;
        return true;
    }
    const auto progress = [](const Refusal& each) { return std::pair(each.conditions_met, each.frame.line); };
    state.refusal = std::ranges::max(state.refusal, {state.conditions_met, machine.last_return}, {}, progress);
    return false;
}

Value StandIn::create(GameClass type, std::initializer_list<Value> arguments) {
    Type* const found = game_names[type];
    return found == nullptr ? Value::of(Handle::null) : machine.create(*found, arguments);
}

Value StandIn::singleton(Type& type) {
    const auto [known, is_new] = state.singletons.try_emplace(&type);
    if (!is_new) return known->second;
    const std::string what = "the stand-in's " + type.name;
    Object& object = machine.allocate(type);
    const Taint taint = machine.taints.guess(what);
    for (Value& field : object.fields) field.taint = field.kind == Kind::object ? taint : machine.taints.if_used(what);
    machine.initialise_fields(object);
    // The game's may be of a class further down, so a cast that fails is no fault.
    return known->second = machine.value_of(object).tainted(machine.taints.if_used(what));
}

void StandIn::set_field(Value object, GameMember field, Value value) {
    machine.lifetimes.pin(value);
    if (Value* const place = machine.field(object, game_names.member(field)))
        *place = machine.convert(value, place->kind);
}

Value StandIn::get_field(Value object, GameMember field) {
    const Value* const place = machine.field(object, game_names.member(field));
    return place == nullptr ? Value() : machine.taints.rely_on(*place);
}

bool StandIn::is_a(Value object, GameClass type) {
    const Object* const found = machine.heap.find(object);
    return found != nullptr && is_a(*found->type, type);
}

Value StandIn::constant(GameMember name) {
    enforce::Variable* const variable = game_names.as_static(name);
    return variable == nullptr ? Value::of(0) : machine.static_value(*variable);
}

void StandIn::taint_unset_members(const Entity& entity, const std::string& reason) {
    for_each_member_of_a_mod(machine, entity.object, [&](const enforce::Variable&, Value& value) {
        if (value.kind == Kind::object && value.handle() == Handle::null) value.taint = machine.taints.if_used(reason);
    });
}

// The first build of 1.26 has this member, and no method that tells it.
bool StandIn::is_stackable(const Entity& item) { return get_field(item.object, "m_CanThisBeSplit").integer() != 0; }

std::int64_t StandIn::count_of(const Entity& item) {
    return is_stackable(item) ? get_field(item.object, "m_VarQuantity").integer() : 1;
}

Taint StandIn::run_isolated(std::string_view setting, const std::function<void()>& step) {
    const std::size_t earlier = machine.failures.size();
    const Taint control_taint = machine.taints.isolate(step);
    STOCKADE_ASSERT(machine.failures.size() >= earlier);
    for (Failure& failure : std::span(machine.failures).subspan(earlier)) {
        if (failure.taint == Taint::none) failure.taint = machine.taints.guess(std::string(setting));
    }
    return control_taint;
}

Taint StandIn::as_client(const std::function<void()>& step) {
    const bool was_client = std::exchange(state.is_client, true);
    const Taint taint = run_isolated("a client, for which the stand-in runs the server's scripts", step);
    state.is_client = was_client;
    return taint;
}

void bind_to_zero(Machine& machine, std::span<const char* const> names) {
    for (const char* name : names)
        bind_pure(machine, name, [](Call& call) { return Value{call.function.result->kind}; });
}

void append_to(Machine& machine, const Value& array, Value element) {
    Object* const found = machine.heap.find(array);
    if (found == nullptr || found->type->element == nullptr) return;
    machine.charge_steps(1);
    machine.heap.append(*found, machine.convert(element, found->type->element->kind));
}

}  // namespace stockade::dayz
