// Every name of the game's scripts that we call, read or write. A game that has renamed one is refused, since play on
// it would go wrong and a mod would get the blame. Code that spells a name which is not listed here does not compile.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engines/dayz/script_types.hpp"

namespace stockade::dayz {

/// A game must have each of these, unless its name ends in `?`.
inline constexpr auto game_classes = std::to_array<std::string_view>({
    // clang-format off
    "ActionBase", "ActionBuildPart", "ActionContinuousBase", "ActionManagerClient?", "ActionManagerServer",
    "ActionTarget", "BaseBuildingBase", "CargoBase", "CGame", "CombinationLock?", "Construction",
    "ConstructionActionData?", "DayZPlayerInventory?", "EntityAI", "GameInventory", "House?", "HumanInventory",
    "InventoryLocation", "ItemBase", "Man", "PlayerIdentity", "RecipeBase?", "ScriptModule?", "Serializer",
    "ShelterBase?", "SurvivorBase", "TentBase?", "Timer?", "TotalDamageResult", "Weapon?", "Widget?",
    // clang-format on
});

/// A game that has the class must have the member, unless its name ends in `?`.
inline constexpr auto game_members = std::to_array<std::string_view>({
    // clang-format off
    "ActionBase.m_ConditionItem", "ActionBase.m_ConditionTarget",
    "ActionData.m_ActionComponent", "ActionData.m_WasExecuted",
    "ActionManagerBase.m_CurrentActionData", "ActionManagerServer.m_PendingActionReciveData",
    "ActionReciveData.m_Target",
    "BarbedWire.m_IsMounted",
    "BaseBuildingBase.m_Construction", "BaseBuildingBase.m_ConstructionKitHealth", "BaseBuildingBase.m_SyncParts01",
    "BaseBuildingBase.m_SyncParts02", "BaseBuildingBase.m_SyncParts03",
    "BuildPartActionData.m_PartType",
    "CGame.GameScript",
    "CombinationLock.m_Combination", "CombinationLock.m_CombinationLocked", "CombinationLock.m_DialIndex",
    "CombinationLock.m_LockDigits",
    "Construction.m_ConstructionParts",
    "ConstructionPart.m_IsBuilt",
    "DayZGame.m_timerQueue",
    "DayZPlayerConstants.STANCEIDX_CROUCH", "DayZPlayerConstants.STANCEIDX_ERECT", "DayZPlayerConstants.STANCEIDX_PRONE",
    "DayZPlayerImplement.m_dT",
    "DayZPlayerInstanceType.INSTANCETYPE_CLIENT", "DayZPlayerInstanceType.INSTANCETYPE_REMOTE",
    "DayZPlayerInstanceType.INSTANCETYPE_SERVER",
    "ErrorExSeverity.ERROR",
    "Fence.m_IsOpened",
    "FindInventoryLocationType.ATTACHMENT", "FindInventoryLocationType.CARGO", "FindInventoryLocationType.HANDS",
    "HumanMovementState.m_iStanceIdx",
    "ItemBase.m_CanThisBeSplit", "ItemBase.m_InputActionMap", "ItemBase.m_VarQuantity",
    "MountBarbedWireActionData.m_SlotName?",
    "PlaceObjectActionData.m_Position",
    "PlayerBase.m_ActionManager", "PlayerBase.m_ConstructionActionData", "PlayerBase.m_HologramLocal",
    "PlayerBase.m_HologramServer", "PlayerBase.m_InputActionMapControled", "PlayerBase.m_MovementState",
    "PluginRecipesManager.m_RecipeList",
    "PlayerBase.m_ModuleRecipesManager",
    "RecipeBase.m_Ingredients",
    "RepairPartActionData.m_ComponentIndex",
    "Timer.m_function", "Timer.m_loop", "Timer.m_target",
    "UIScriptedMenu.layoutRoot",
    // clang-format on
});

/// As for members. Of a method with overloads, the brackets give the type of the first parameter.
inline constexpr auto game_methods = std::to_array<std::string_view>({
    // clang-format off
    "ActionBase.ActionCondition", "ActionBase.End", "ActionBase.GetText", "ActionBase.HasProgress",
    "ActionBase.HasTarget", "ActionBase.IsUsingProxies",
    "ActionBase.IsDeploymentAction", "ActionBase.IsInstant", "ActionBase.IsLocal", "ActionBase.OnUpdate",
    "ActionBase.ReadFromContext", "ActionBase.SetupAction", "ActionBase.Start", "ActionBase.WriteToContext",
    "ActionContinuousBase.ActionConditionContinue", "ActionContinuousBase.OnEndAnimationLoop",
    "ActionContinuousBase.OnFinishProgress", "ActionContinuousBase.OnStartAnimationLoop",
    "AnimatedActionBase.OnExecute", "AnimatedActionBase.OnExecuteClient", "AnimatedActionBase.OnExecuteServer",
    "BaseBuildingBase.DestroyConstruction", "BaseBuildingBase.GetConstructionKitType",
    "BaseBuildingBase.OnSetSlotLock",
    "CABase.Cancel", "CABase.Execute", "CABase.GetProgress",
    "CCIBase.Can", "CCTBase.Can",
    "CGame.LoadVersion", "CGame.OnAfterCreate", "CGame.OnRPC",
    "CombinationLock.SetCombination",
    "EntityAI.AfterStoreLoad", "EntityAI.CanDetachAttachment", "EntityAI.CanDisplayAttachmentCategory",
    "EntityAI.CanDisplayAttachmentSlot(int)", "EntityAI.CanDisplayCargo", "EntityAI.CanPutAsAttachment",
    "EntityAI.CanPutInCargo", "EntityAI.CanPutIntoHands", "EntityAI.CanReceiveAttachment",
    "EntityAI.CanReceiveItemIntoCargo", "EntityAI.CanReceiveItemIntoHands", "EntityAI.CanReleaseAttachment",
    "EntityAI.CanReleaseCargo", "EntityAI.CanRemoveFromCargo", "EntityAI.CanRemoveFromHands", "EntityAI.EECargoIn",
    "EntityAI.EECargoOut", "EntityAI.EEDelete", "EntityAI.EEHealthLevelChanged", "EntityAI.EEHitBy", "EntityAI.EEInit",
    "EntityAI.EEItemAttached", "EntityAI.EEItemDetached", "EntityAI.EEItemLocationChanged", "EntityAI.EEKilled",
    "EntityAI.EEOnAfterLoad", "EntityAI.EEOnDamageCalculated?", "EntityAI.IsTakeable", "EntityAI.OnCreatePhysics",
    "EntityAI.OnPlacementComplete", "EntityAI.OnStoreLoad", "EntityAI.OnStoreSave", "EntityAI.OnVariablesSynchronized",
    "GameInventory.DropEntity", "GameInventory.Init", "GameInventory.LocalDestroyEntity",
    "GameInventory.ReplaceItemWithNew",
    "Hologram.UpdateHologram",
    "ItemBase.GetTargetQuantityMax", "ItemBase.InitializeActions", "ItemBase.SetQuantity",
    "Mission.OnInit", "Mission.OnMissionFinish", "Mission.OnMissionLoaded?", "Mission.OnMissionStart", "Mission.OnUpdate",
    "MissionServer.InvokeOnConnect", "MissionServer.InvokeOnDisconnect", "MissionServer.OnClientPrepareEvent",
    "MissionServer.OnClientReadyEvent",
    "PlayerBase.EEItemIntoHands", "PlayerBase.EEItemOutOfHands", "PlayerBase.OnInputUserDataProcess",
    "PlayerBase.OnSelectPlayer", "PlayerBase.PlacingCancelLocal", "PlayerBase.PlacingStartLocal",
    "RecipeBase.CheckRecipe", "RecipeBase.PerformRecipe",
    "TimerBase.Stop", "TimerQueue.Tick",
    // clang-format on
});

/// An entry of one of those tables, taken apart.
struct GameNameEntry {
    constexpr explicit GameNameEntry(std::string_view text) : is_optional(text.ends_with('?')) {
        text.remove_suffix(is_optional ? 1 : 0);
        if (const std::size_t bracket = text.find('('); bracket != std::string_view::npos) {
            first_parameter = text.substr(bracket + 1, text.size() - bracket - 2);
            text = text.substr(0, bracket);
        }
        const std::size_t dot = text.find('.');
        qualified = text;
        owner = text.substr(0, dot);
        name = dot == std::string_view::npos ? text : text.substr(dot + 1);
    }

    std::string_view qualified;
    std::string_view owner;
    std::string_view name;
    std::string_view first_parameter;
    bool is_optional = false;
};

/// A place in one of those tables. The class may be left out where only one has a member of that name.
template <const auto& Table>
struct GameName {
    consteval GameName(const char* text) {
        std::size_t matches = 0;
        for (std::size_t at = 0; at < Table.size(); ++at) {
            const GameNameEntry entry(Table[at]);
            if (entry.qualified != text && entry.name != text) continue;
            index = at;
            ++matches;
        }
        if (matches != 1) throw "the name must match exactly one entry of its table";
    }

    std::size_t index = 0;
};

using GameClass = GameName<game_classes>;
using GameMember = GameName<game_members>;
using GameMethod = GameName<game_methods>;

/// The tables, resolved against one program.
class GameNames {
public:
    explicit GameNames(enforce::Program& program);

    /// Null for an optional class that this game lacks.
    Type* operator[](GameClass name) const { return classes_[name.index]; }
    Name member(GameMember name) const { return members_[name.index]; }
    /// Null unless the member is a static, or a constant of an enumeration.
    enforce::Variable* as_static(GameMember name) const { return statics_[name.index]; }
    /// As its class has it; null if the game lacks that class.
    Function* declared(GameMethod name) const { return methods_[name.index]; }
    /// The object's override of the game's method; null if it has none.
    Function* method_of(const Object& object, GameMethod name, Machine& machine) const;

    /// The first name that the game lacks, as a phrase; empty if it has them all.
    const std::string& missing() const { return missing_; }

private:
    void note_missing(std::string_view what, const GameNameEntry& entry);

    std::vector<Type*> classes_;
    std::vector<Name> members_;
    std::vector<enforce::Variable*> statics_;
    std::vector<Function*> methods_;
    std::string missing_;
};

}  // namespace stockade::dayz
