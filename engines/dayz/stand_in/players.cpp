// Players, who are made by the game's own constructors. They stand still, and their animations take no time.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

/// Of a player's body, voice and screen, nothing is kept.
constexpr auto absent_from_a_player = std::to_array<const char*>({
    // clang-format off
    "DayZPlayerInventory.Init", "HumanInventory.RedirectToHandEvent", "PlayerBase.OnPlayerLoaded",
    "PlayerBase.OnSelectPlayer", "PlayerBase.OnConnect", "PlayerBase.OnDisconnect", "PlayerBase.OnItemInHandsChanged",
    "MissionServer.OnClientPrepareEvent", "MissionServer.OnClientReadyEvent", "MissionServer.OnUpdate",
    "MissionServer.OnMissionFinish", "Human.GetCommand_Vehicle", "Human.GetCommand_Ladder", "Human.GetCommand_Swim",
    "Human.GetCommand_Climb", "Human.GetCommand_Fall", "Human.GetCommand_Move", "Human.GetCommand_Action",
    "Human.GetCommandModifier_Action", "Human.GetCommand_Unconscious", "Human.GetBoneIndexByName",
    "DayZPlayerImplement.GetSlidePoseAngle", "PlayerBase.SetDefaultHitPosition",
    "ActionBase.PlayActionSound", "HumanInputController.CameraIsFreeLook",
    // clang-format on
});

void bind_identities(StandIn& world) {
    const auto answer = [&](const char* method, auto of_number) {
        for (const std::string owner : {"PlayerIdentity.", "PlayerIdentityBase."}) {
            bind_entity(world, owner + method, [&world, of_number](Entity& player, Call& call) {
                world.state.has_read_an_identity |= is_called_by_a_mod(call.machine);
                return of_number(player.player_index.value_or(0) + 1, call.machine);
            });
        }
    };
    for (const char* method : {"GetName", "GetPlainName", "GetFullName"}) {
        answer(method, [](std::size_t number, Machine& machine) {
            return machine.string(number == 1 ? "Survivor" : fmt::format("Survivor ({})", number));
        });
    }
    answer("GetId",
           [](std::size_t number, Machine& machine) { return machine.string(fmt::format("{:A>43}=", number)); });
    answer("GetPlainId",
           [](std::size_t number, Machine& machine) { return machine.string(fmt::format("7{:016}", number)); });
    answer("GetPlayerId",
           [](std::size_t number, Machine&) { return enforce::count_value(number - 1 + first_player_id); });
    for (const std::string owner : {"PlayerIdentity.", "PlayerIdentityBase."})
        bind_entity(world, owner + "GetPlayer", [](Entity& player, Call&) { return player.object; });
    bind_entity(world, "Man.GetIdentity", [](Entity& player, Call&) { return player.identity; });
    const auto lister = [&](const char* name, Value Entity::* face) {
        world.machine.bind(name, [&world, face](Call& call) {
            for (const auto& [index, player] : world.state.players) {
                if (player->has_joined) append_to(call.machine, call[0], player->*face);
            }
            return Value();
        });
    };
    lister("CGame.GetPlayers", &Entity::object);
    lister("CGame.GetPlayerIndentities", &Entity::identity);
}

void bind_bodies(StandIn& world) {
    Machine& machine = world.machine;
    bind_to_zero(machine, absent_from_a_player);
    bind_entity(world, "DayZPlayer.GetInstanceType", [&](Entity& player, Call&) {
        if (!world.state.is_client) return world.constant("INSTANCETYPE_SERVER");
        const bool is_own = player.object.first == world.state.player.first;
        return is_own ? world.constant("INSTANCETYPE_CLIENT") : world.constant("INSTANCETYPE_REMOTE");
    });
    machine.bind("DayZPlayer.IsPlayerInStance",
                 [&](Call& call) { return Value::of((call[0].first >> world.stance().first % 32 & 1U) != 0); });
    machine.bind("Human.GetMovementState", [&](Call& call) {
        world.set_field(call[0], "m_iStanceIdx", world.stance());
        return Value();
    });
    for (const char* name : {"Object.GetBonePositionWS", "MiscGameplayFunctions.GetHeadBonePos"}) {
        machine.bind(name, [&](Call& call) {
            Entity* const body = world.entity_of(call.function.is_static ? call[0] : call.self());
            const Value position = body == nullptr ? Value{Kind::vector} : Value::of(body->root().position);
            return call.function.is_static ? call[1] = position : position;
        });
    }
    // The callback of an action's animation.
    for (const char* name : {"Human.StartCommand_Action", "Human.AddCommandModifier_Action"}) {
        machine.bind(name, [&](Call& call) {
            Type* const callback = call.machine.type_in(call[1]);
            return callback == nullptr ? Value::of(Handle::null) : call.machine.create(*callback);
        });
    }
    machine.bind("PlayerBase.FindQuickBarEntityIndex", [](Call&) { return Value::of(-1); });
}

/// The game sends these through a state machine that waits for animations. Here they are done at once, as they are for
/// any other inventory.
void bind_hands(StandIn& world) {
    const auto as_for_any_inventory = [&](const char* name, GameMethod plain) {
        world.machine.bind(name, [&world, plain](Call& call) {
            std::vector<Value> arguments(call.from(0).begin(), call.from(0).end());
            Function* const method = world.game_names.declared(plain);
            return method == nullptr ? Value() : call.machine.run(*method, call.self(), arguments);
        });
    };
    as_for_any_inventory("HumanInventory.DropEntity", "DropEntity");
    as_for_any_inventory("HumanInventory.LocalDestroyEntity", "LocalDestroyEntity");
    for (const char* name : {"HumanInventory.ReplaceItemWithNew", "HumanInventory.ReplaceItemInHandsWithNew",
                             "HumanInventory.ReplaceItemElsewhereWithNewInHands"})
        as_for_any_inventory(name, "ReplaceItemWithNew");
    world.machine.bind("DayZPlayerInventory.HandEvent", [](Call& call) {
        call.machine.taints.escape(call.machine.taints.guess("a move of a player's hands that the stand-in lacks"));
        return Value::of(false);
    });
    world.machine.bind("PlayerBase.JunctureDeleteItem", [&](Call& call) {
        if (Entity* const item = world.entity_of(call[0]); item != nullptr && !world.state.is_client)
            world.mark_for_deletion(*item);
        return Value();
    });
}

}  // namespace

Entity& StandIn::player(std::size_t index) {
    if (const auto known = state.players.find(index); known != state.players.end()) return *known->second;
    Entity* const made = construct(name("SurvivorBase"), index);
    if (made == nullptr) {
        throw InputError({}, "the game has no class SurvivorBase in both its config and its scripts",
                         "give --game a whole copy of the game's scripts/ and DZ/");
    }
    send(made->object, "EEInit");
    // The rest of what the game does when a player is selected is about their body.
    if (!state.is_client || state.player.first == made->object.first) {
        const GameClass manager = state.is_client ? GameClass("ActionManagerClient") : GameClass("ActionManagerServer");
        set_field(made->object, "m_ActionManager", create(manager, {made->object}));
        set_field(made->object, "m_ConstructionActionData", create("ConstructionActionData"));
    }
    return *made;
}

// The scripts declare these with no values, and use them as indices and as bits.
void give_stances_their_values(StandIn& world) {
    Type* const constants = world.program.find_type("DayZPlayerConstants");
    const auto set = [&](const std::string& name, std::int32_t value) {
        enforce::Variable* const variable =
            world.program.find_variable(&world.program.complete(*constants), world.name(name));
        if (variable != nullptr && variable->is_static) world.machine.static_value(*variable) = Value::of(value);
    };
    if (constants == nullptr) return;
    const std::array<std::string, 6> stances = {"ERECT",       "CROUCH",       "PRONE",
                                                "RAISEDERECT", "RAISEDCROUCH", "RAISEDPRONE"};
    for (std::int32_t index = 0; index < std::ssize(stances); ++index) set("STANCEIDX_" + stances.at(index), index);
    set("STANCEIDX_RAISED", 3);
    for (std::int32_t index = 0; index < std::ssize(stances); ++index)
        set("STANCEMASK_" + stances.at(index), 1 << index);
    set("STANCEMASK_ALL", (1 << stances.size()) - 1);
}

Value StandIn::stance() {
    const std::array<GameMember, 3> names = {"STANCEIDX_ERECT", "STANCEIDX_CROUCH", "STANCEIDX_PRONE"};
    return constant(names.at(static_cast<std::size_t>(state.pose.stance)));
}

void bind_players(StandIn& world) {
    bind_identities(world);
    bind_bodies(world);
    bind_hands(world);
}

}  // namespace stockade::dayz
