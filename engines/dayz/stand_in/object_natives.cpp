// Making, deleting, placing and showing entities, and the variables that clients get of them.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr std::size_t remembered_names_max = 1024;

/// The engine makes lights, particles and the like from their scripts' class, or from a config of its own.
bool needs_no_config(StandIn& world, Name name) {
    Type* const type = world.program.find_type(name);
    return type != nullptr && !world.is_a(world.program.complete(*type), "ItemBase") && !world.is_a(*type, "House");
}

void bind_lifetime(StandIn& world) {
    Machine& machine = world.machine;
    const auto create = [&](Call& call) {
        const Entity* const made = world.spawn(call[0].string(), nullptr, SlotId::none, call[1].vector());
        if (made == nullptr && needs_no_config(world, call[0].string())) {
            return world.is_a_client() ? Value{Kind::object, call.machine.taints.guess(std::string(undrawn_menu))}
                                       : call.machine.guess(call.function);
        }
        if (made == nullptr) world.state.missing_class = call[0].string();
        // A class that we do not know may be one of an addon that is not loaded.
        if (made != nullptr || world.game->missing_addons.empty()) return StandIn::value_of(made);
        return call.machine.guess(call.function);
    };
    machine.bind("CGame.CreateObject", create);
    machine.bind("CGame.CreateObjectEx", create);
    machine.bind("CGame.ObjectDelete", [&](Call& call) {
        // A client cannot delete what the server has.
        Entity* const entity = world.entity_of(call[0]);
        if (entity != nullptr && (!world.state.is_client || entity->network_id == 0)) world.mark_for_deletion(*entity);
        return Value();
    });
    for (const char* name : {"CGame.ObjectGetType", "CGame.ObjectGetDisplayName"}) {
        machine.bind(name, [&](Call& call) {
            if (const Entity* const entity = world.entity_of(call[0])) call[1] = Value::of(entity->type->name);
            return Value();
        });
    }
    for (const char* name : {"Object.ToDelete", "Object.IsPendingDeletion"}) {
        bind_entity(world, name, [](Entity& entity, Call&) { return Value::of(entity.is_pending_deletion); });
    }
    for (const auto& [name, member] :
         {std::pair("Lifetime", &Entity::lifetime), std::pair("LifetimeMax", &Entity::lifetime_max)}) {
        bind_entity(world, std::string("EntityAI.Get") + name,
                    [of = member](Entity& entity, Call&) { return Value::of(entity.*of); });
        bind_entity(world, std::string("EntityAI.Set") + name, [of = member](Entity& entity, Call& call) {
            entity.*of = call[0].real();
            return Value();
        });
    }
    bind_entity(world, "EntityAI.GetHierarchyParent",
                [](Entity& entity, Call&) { return StandIn::value_of(entity.parent); });
    bind_entity(world, "IEntity.GetParent", [](Entity& entity, Call&) { return StandIn::value_of(entity.parent); });
    bind_entity(world, "EntityAI.GetHierarchyRoot", [](Entity& entity, Call&) { return entity.root().object; });
    bind_entity(world, "EntityAI.GetHierarchyRootPlayer", [&](Entity& entity, Call&) {
        Entity& root = entity.root();
        return StandIn::value_of(world.is_a(root.object, "Man") ? &root : nullptr);
    });
}

Value list_objects_near(StandIn& world, Call& call) {
    const enforce::Vector centre = call[0].vector();
    call.machine.charge_steps(world.entities.size());
    for (const Entity& entity : world.entities) {
        const bool is_in_the_world = entity.parent == nullptr && !entity.is_gone && !entity.is_a_tool &&
                                     (!entity.player_index || entity.has_joined);
        const float distance = std::hypot(entity.position[0] - centre[0], entity.position[2] - centre[2]);
        if (is_in_the_world && distance <= call[1].real()) append_to(call.machine, call[2], entity.object);
    }
    return {};
}

// Everything faces north, and a model has no extent.
void bind_space(StandIn& world) {
    // Things that would stand apart share a spot here, so a distance of 0 is no fault of the script that divides by it.
    const Taint spot = world.machine.taints.if_used("the one spot on which the stand-in puts everything");
    for (const char* name :
         {"Object.GetPosition", "Object.GetWorldPosition", "Object.ModelToWorld", "IEntity.GetOrigin"}) {
        bind_entity(world, name,
                    [=](Entity& entity, Call&) { return Value::of(entity.root().position).tainted(spot); });
    }
    world.machine.bind("CGame.ObjectModelToWorld", [&world, spot](Call& call) {
        Entity* const entity = world.entity_of(call[0]);
        return entity == nullptr ? call[1] : Value::of(entity->root().position).tainted(spot);
    });
    for (const char* name : {"CGame.GetObjectsAtPosition", "CGame.GetObjectsAtPosition3D"})
        world.machine.bind(name, [&](Call& call) { return list_objects_near(world, call); });
    const auto store_transform = [](Call& call, enforce::Vector position) {
        const std::array<enforce::Vector, 4> matrix = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, position}};
        const Object* const rows = call.machine.heap.find(call.passed(0));
        for (std::size_t at = 0; rows != nullptr && at < std::min(rows->items.size(), matrix.size()); ++at)
            rows->items[at] = Value::of(matrix.at(at));
        return Value();
    };
    bind_entity(world, "IEntity.GetTransform",
                [=](Entity& entity, Call& call) { return store_transform(call, entity.root().position); });
    bind_pure(world.machine, "EntityAI.PlaceOnSurfaceRotated",
              [=](Call& call) { return store_transform(call, call[1].vector()); });
    bind_entity(world, "Object.SetPosition", [](Entity& entity, Call& call) {
        entity.position = call[0].vector();
        return Value();
    });
    // A model mostly has the points that its scripts ask for, so that is the first guess.
    bind_pure(world.machine, "Object.MemoryPointExists", [](Call& call) {
        const Value guess = call.machine.guess(call.function);
        return Value::of(guess.integer() == 0).tainted(guess.taint);
    });
    world.machine.bind("Object.GetDirection", [](Call&) { return Value::of(enforce::Vector{0, 0, 1}); });
    bind_entity(world, "Entity.GetAnimationPhase",
                [&](Entity& entity, Call& call) { return Value::of(world.phase_of(entity, call[0].string())); });
    bind_entity(world, "Entity.SetAnimationPhase", [&](Entity& entity, Call& call) {
        const Name animation = call[0].string();
        const float phase = call[1].real();
        if (std::exchange(world.phase_of(entity, animation), phase) == phase || world.is_a_client()) return Value();
        std::erase_if(entity.phases_set, [&](const auto& each) { return each.first == animation; });
        entity.phases_set.emplace_back(animation, phase);
        entity.has_new_phases = true;
        return Value();
    });
    // The index of the component that a player aims at is the number of its name.
    const auto component = [&](const Value& index) {
        return Value::of(index.first < world.program.names.size() ? static_cast<Name>(index.first) : ""_w);
    };
    world.machine.bind("Object.GetActionComponentName", [=](Call& call) { return component(call[0]); });
    world.machine.bind("Object.GetActionComponentNameList", [=](Call& call) {
        append_to(call.machine, call[1], component(call[0]));
        return Value::of(1);
    });
}

void bind_sync(StandIn& world) {
    for (const std::string kind : {"Bool", "BoolSignal", "Int", "Float", "Object"}) {
        bind_entity(world, "EntityAI.RegisterNetSyncVariable" + kind,
                    [is_a_signal = kind == "BoolSignal"](Entity& entity, Call& call) {
                        if (entity.synced.size() == remembered_names_max) throw OutOfMemory();
                        entity.synced.push_back(
                            {call[0].string(), call[1].real(), call[2].real(), call.machine.caller(), is_a_signal});
                        return Value();
                    });
    }
    bind_entity(world, "EntityAI.SetSynchDirty", [](Entity& entity, Call& call) {
        if (!std::exchange(entity.is_dirty, true)) count_work(call.machine, Meter::syncs, 1);
        return Value();
    });
}

}  // namespace

// An animation takes no time.
float& StandIn::phase_of(Entity& entity, Name animation) {
    const Animation place = config.animation_of(*entity.type, animation);
    if (place.index >= remembered_names_max) throw OutOfMemory();
    if (place.index >= entity.animation_phases.size()) entity.animation_phases.resize(place.index + 1);
    std::optional<float>& phase = entity.animation_phases[place.index];
    return phase ? *phase : phase.emplace(place.first_phase);
}

void bind_objects(StandIn& world) {
    bind_lifetime(world);
    bind_space(world);
    bind_sync(world);
}

}  // namespace stockade::dayz
