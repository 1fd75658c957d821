// The answers of a quiet dedicated server, with healthy players standing on flat, dry ground. Any native that is bound
// nowhere gives a guess.
#include <algorithm>
#include <array>
#include <limits>

#include "base/text.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

/// Natives that give 0, false, nothing or null, and change nothing that building depends on.
constexpr auto answered_with_zero = std::to_array<const char*>({
    "CGame.IsDebug",
    "CGame.CommandlineGetParam",
    "CGame.ServerConfigGetInt",
    "IsCLIParam",
    "GetCLIParam",
    "CGame.IsBoxColliding",
    "CGame.IsBoxCollidingGeometry",
    "CGame.SurfaceY",
    "CGame.SurfaceIsSea",
    "CGame.SurfaceIsPond",
    "Object.GetOrientation",
    "IEntity.GetName",
    "Object.GetMemoryPointPos",
    "GameInventory.HasInventoryReservation",
    "DumpStack",
    "InventoryInputUserData.SendServerMove",
    "dBodyIsDynamic",
    "CEApi.GetCEGlobalInt",
    "DayZPhysics.RaycastRVProxy",
    "DayZPhysics.RaycastRV",
});

/// Natives that give null, as they can in the game. The null is tainted only if it is used without a test.
constexpr auto answered_with_none = std::to_array<const char*>({"EntityAI.GetEconomyProfile", "IEntity.GetChildren"});

/// The game's own scripts for sound and crafting, which cost much and have no part in building. They give 0 or null.
constexpr auto left_out = std::to_array<const char*>({
    "PluginRecipesManager.GenerateRecipeCache",
    "InventoryItemType.SetAttachSoundEvent",
    "InventoryItemType.SetDetachSoundEvent",
    "Object.PlaySoundSet",
    "Object.PlaySoundSetLoop",
    "Object.StopSoundSet",
});

constexpr auto answered_with_true = std::to_array<const char*>({
    "CGame.IsMultiplayer",
    "GameInventory.PrepareDropEntityPos",
    "ScriptInputUserData.CanStoreInputUserData",
    "IEntity.IsFlagSet",
    "DayZPlayerUtils.PlayerCanChangeStance",
    "GameInventory.LocationCanRemoveEntity",
});

/// Each gives an object that is always there, and whose own natives are guesses.
constexpr auto answered_with_an_object = std::to_array<const char*>({
    "CGame.GetWorld",
    "CGame.GetWeather",
    "CGame.GetNoiseSystem",
    "CGame.GetInput",
    "CGame.GetUIManager",
    "GetUApi",
    "Human.GetInputController",
    "DayZPlayer.GetDayZPlayerType",
    "GetCEApi",
    "InventoryItem.GetInventoryItemType",
    "Weather.GetRain",
    "Weather.GetFog",
    "Weather.GetOvercast",
    "Weather.GetSnowfall",
    "Weather.GetWindMagnitude",
    "Weather.GetWindDirection",
});

// Every run gets the same numbers, so that a scenario replays.
std::uint32_t next_random(StandIn& world) {
    world.state.random = world.state.random * 1'664'525U + 1'013'904'223U;
    return world.state.random >> 8;
}

// The engine knows the game object while its constructor is still running.
Value game_object_of(StandIn& world) {
    if (world.state.game_object.kind == Kind::object) return world.state.game_object;
    for (const Frame& frame : world.machine.stack()) {
        if (world.is_a(Value::of(frame.self), "CGame")) return world.state.game_object = Value::of(frame.self);
    }
    return Value::of(Handle::null);
}

// It is always noon on the first of June.
void bind_calendar(Machine& machine) {
    const auto answer = [&](const std::string& name, const std::vector<std::int32_t>& numbers) {
        machine.bind(name, [numbers](Call& call) {
            for (std::size_t at = 0; at < numbers.size(); ++at) call[at] = Value::of(numbers[at]);
            return Value();
        });
    };
    answer("World.GetDate", {2020, 6, 1, 12, 0});
    for (const std::string zone : {"", "UTC"}) {
        answer("GetYearMonthDay" + zone, {2020, 6, 1});
        answer("GetHourMinuteSecond" + zone, {12, 0, 0});
    }
}

std::optional<Value> constant_of(StandIn& world, const enforce::Code& code) {
    const std::string_view name = world.program.names[code.sign];
    if (code.index == 1 && name != "COUNT")
        return Value::of(static_cast<std::int32_t>(world.config.slot_named(code.sign)));
    if (code.type->kind == Kind::object) return world.singleton(*code.type);
    if (name == "FLT_MAX") return Value::of(std::numeric_limits<float>::max());
    if (name == "FLT_MIN") return Value::of(std::numeric_limits<float>::min());
    // These have the numbers of the scripts' own DamageType.
    constexpr auto damage_types =
        std::to_array<std::string_view>({"DT_CLOSE_COMBAT", "DT_FIRE_ARM", "DT_EXPLOSION", "DT_STUN", "DT_CUSTOM"});
    if (const auto* const type = std::ranges::find(damage_types, name); type != damage_types.end())
        return enforce::count_value(type - damage_types.begin());
    // These only go back to natives.
    if (name.starts_with("ObjIntersect") || name.ends_with("_FROM_SCRIPT")) return Value::of(0);
    return std::nullopt;
}

}  // namespace

void bind_server(StandIn& world) {
    Machine& machine = world.machine;
    bind_to_zero(machine, answered_with_zero);
    bind_to_zero(machine, left_out);
    for (const char* name : answered_with_none) {
        const Taint taint = machine.taints.if_used(std::string("the native ") + name);
        machine.bind(name, [=](Call&) { return Value{Kind::object, taint}; });
    }
    for (const char* name : answered_with_true) bind_pure(machine, name, [](Call&) { return Value::of(true); });
    for (const char* name : answered_with_an_object) {
        machine.bind(name, [&](Call& call) { return world.singleton(*call.function.result); });
    }
    for (const char* name : {"CGame.IsServer", "CGame.IsDedicatedServer"}) {
        machine.bind(name, [&](Call&) { return Value::of(!world.state.is_client); });
    }
    machine.bind("CGame.GetPlayer",
                 [&](Call&) { return world.state.is_client ? world.state.player : Value::of(Handle::null); });
    machine.bind("CGame.IsClient", [&](Call&) { return Value::of(world.state.is_client); });
    bind_calendar(machine);
    // The game only logs it, but a mod may take it apart.
    bind_pure(machine, "DumpStackString", [](Call& call) {
        if (is_called_by_a_mod(call.machine)) call.passed(0).taint = call.machine.guess(call.function).taint;
        return Value();
    });
    for (const std::string level : {"", "Min", "Max"})
        machine.bind("CGame.SurfaceGetSeaLevel" + level, [](Call&) { return Value::of(-100.0F); });
    machine.bind("GetGame", [&](Call&) { return game_object_of(world); });
    bind_pure(machine, "Widget.TranslateString", [](Call& call) { return call[0]; });
    machine.bind("CGame.GetWorldName", [](Call& call) { return call[0] = call.machine.string("chernarusplus"); });
    for (const char* name :
         {"HumanInventory.FindUserReservedLocationIndex", "HumanInventory.FindCollidingUserReservedLocationIndex"})
        machine.bind(name, [](Call&) { return Value::of(-1); });
    for (const auto& [name, type] : {std::pair("CGame.SurfaceGetType", 2), std::pair("CGame.SurfaceGetType3D", 3)}) {
        bind_pure(machine, name, [at = type](Call& call) {
            call.passed(at) = call.machine.string("cp_grass");
            return Value::of(0.0F);
        });
    }
    machine.bind("CGame.GetMission", [&](Call&) { return world.state.mission; });
    machine.bind("Math.Randomize", [&](Call& call) {
        if (call[0].integer() != -1) world.state.random = call[0].first;
        return Value::of(static_cast<std::int32_t>(world.state.random));
    });
    machine.bind("Math.RandomInt", [&](Call& call) {
        const std::int64_t span = std::max(std::int64_t{call[1].integer()} - call[0].integer(), std::int64_t{1});
        return Value::of(static_cast<std::int32_t>(call[0].integer() + next_random(world) % span));
    });
    machine.bind("Math.RandomFloat", [&](Call& call) {
        return Value::of(call[0].real() +
                         (call[1].real() - call[0].real()) * static_cast<float>(next_random(world)) * 0x1p-24F);
    });
    machine.engine_constant = [&](const enforce::Code& code) { return constant_of(world, code); };
}

}  // namespace stockade::dayz
