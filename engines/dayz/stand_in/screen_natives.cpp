// A client has no screen, speakers or keyboard. Only the game's own scripts for those are left out, so a mod's
// overrides of them still run.
#include <array>

#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr auto left_out_of_a_client = std::to_array<const char*>({
    // clang-format off
    "MissionGameplay.OnInit", "MissionGameplay.OnMissionStart", "MissionGameplay.OnUpdate", "IngameHud.RefreshQuickbar",
    "GameplayEffectWidgets.GameplayEffectWidgets", "GameplayEffectWidgets.RegisterGameplayEffectData",
    "Input.UpdateConnectedInputDeviceList", "SEffectManager.Cleanup", "EffectSound.SoundStop",
    "BleedingSourcesManagerRemote.Init", "PlayerSoundManagerClient.Update", "DayZGame.IsLoading",
    "UIManager.IsMenuOpen", "UIManager.CloseMenu", "UIManager.CloseAll", "UIManager.HideScriptedMenu",
    "UIManager.IsDialogVisible", "UIManager.IsCursorVisible",
    // clang-format on
});

/// Each gives null in place of something on the screen.
constexpr auto not_drawn = std::to_array<const char*>({
    "UIManager.EnterScriptedMenu",
    "UIManager.CreateScriptedMenu",
    "UIManager.ShowScriptedMenu",
    "UIManager.GetMenu",
    "UIManager.FindMenu",
    "CGame.GetWorkspace",
    "CGame.GetLoadingWorkspace",
    "MissionGameplay.GetHud",
});

}  // namespace

void bind_screen(StandIn& world) {
    bind_to_zero(world.machine, left_out_of_a_client);
    bind_pure(world.machine, "EffectSound.SoundPlayEx", [](Call&) { return Value::of(true); });
    const Taint taint = world.machine.taints.if_used(std::string(undrawn_menu));
    for (const char* name : not_drawn)
        bind_pure(world.machine, name, [=](Call&) { return Value{Kind::object, taint}; });
}

}  // namespace stockade::dayz
