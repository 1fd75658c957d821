#include "engines/dayz/stand_in/stand_in.hpp"

#include "base/assert.hpp"
#include "enforce/syntax/assignments.hpp"
#include "enforce/vm/library.hpp"

namespace stockade::dayz {

StandIn::StandIn(std::shared_ptr<const enforce::Game> loaded)
    : game(std::move(loaded)),
      program(game->syntax),
      machine(program),
      config(game->config.root(), machine),
      game_names(program) {
    bind_library(machine);
    for (const auto bind :
         {bind_config, bind_objects, bind_damage, bind_inventory, bind_clock, bind_storage, bind_files, bind_server}) {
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
    const std::string start_up = "start-up, of which the stand-in runs only a part";
    try {
        run_isolated(start_up, [&] {
            start_mission();
            prepare(*this);
        });
    } catch (const OutOfMemory&) {
        machine.give_up_for_memory();
    }
    // What start-up put in the world is no part of a run.
    for (const Entity& entity : entities) machine.heap.objects()[entity.object.first].peer = 0;
    state.pending_deletions.clear();
    machine.taint_all_nulls(machine.taints.if_used(start_up), enforce::names_that_mods_may_set(game->syntax));
    started_image_ = machine.image();
    started_state_ = state;
}

void StandIn::start_mission() {
    const auto run_global = [&](std::string_view function, std::vector<Value> arguments) {
        machine.reset_step_budget();
        const std::vector<Function*> found = program.find_functions(nullptr, name(function));
        return found.empty() ? Value::of(Handle::null) : machine.run(*found.back(), {}, arguments);
    };
    const std::vector<Function*> load_time_code = program.load_time_code();
    const auto load_modules = [&](bool after_the_game) {
        for (Function* each : load_time_code) {
            if (each->origin.script->loads_after_the_game_is_made() == after_the_game) machine.run_at_load(*each);
        }
    };
    load_modules(false);
    state.game_object = run_global(game->entry, {});
    set_field(state.game_object, "GameScript", create("ScriptModule"));
    load_modules(true);
    send(state.game_object, "OnAfterCreate");
    state.mission = run_global("CreateMission", {machine.string("mission")});
    for (const GameMethod stage : {GameMethod("OnInit"), GameMethod("OnMissionStart")}) {
        machine.reset_step_budget();
        send(state.mission, stage);
    }
    machine.reset_step_budget();
    advance(1000);
    // A server's housekeeping has nothing to do with building, and would run in every wait.
    std::erase_if(state.calls, [](const PendingCall& call) { return call.period >= 0; });
}

void StandIn::reset() {
    STOCKADE_ASSERT(!started_image_.heap.objects.empty());
    machine.restore(started_image_);
    state = started_state_;
    entities.clear();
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
    const Value answer = machine.taints.rely_on(send(object, method, arguments));
    return answer.kind == Kind::any || machine.is_true(answer);
}

Value StandIn::create(GameClass type, std::initializer_list<Value> arguments) {
    Type* const found = game_names[type];
    return found == nullptr ? Value::of(Handle::null) : machine.create(*found, arguments);
}

Value StandIn::unconstructed(Type& type, const std::string& what) {
    Object& object = machine.allocate(type);
    const Taint taint = machine.taints.guess(what);
    for (Value& field : object.fields) field.taint = field.kind == Kind::object ? taint : machine.taints.if_used(what);
    machine.initialise_fields(object);
    return machine.value_of(object);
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
    const Type* const ancestor = game_names[type];
    return found != nullptr && ancestor != nullptr && found->type->is_a(*ancestor);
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

void StandIn::on_client_copy(const std::function<void()>& step) {
    const Taint taint = as_client(step);
    if (state.client_control_taint == Taint::none) state.client_control_taint = taint;
}

void append_to(Machine& machine, const Value& array, Value element) {
    Object* const found = machine.heap.find(array);
    if (found == nullptr || found->type->element == nullptr) return;
    machine.charge_steps(1);
    machine.heap.append(*found, machine.convert(element, found->type->element->kind));
}

}  // namespace stockade::dayz
