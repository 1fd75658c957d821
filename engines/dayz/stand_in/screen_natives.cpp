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
    "UIManager.IsDialogVisible", "UIManager.IsCursorVisible", "UIManager.ShowUICursor", "UIScriptedMenu.LockControls",
    "UIScriptedMenu.UnlockControls", "MissionGameplay.PlayerControlDisable", "MissionGameplay.PlayerControlEnable",
    "MissionGameplay.AddActiveInputExcludes", "MissionGameplay.RemoveActiveInputExcludes",
    "MissionGameplay.AddActiveInputRestriction", "MissionGameplay.RemoveActiveInputRestriction",
    "Input.LocalPress", "Input.LocalRelease", "Input.LocalHold", "Input.LocalValue", "UAInput.LocalPress",
    "UAInput.LocalRelease", "UAInput.LocalHold", "UAInput.LocalHoldBegin", "UAInput.LocalClick",
    "UAInput.LocalDoubleClick", "UAInput.LocalValue", "KeyState",
    // clang-format on
});

bool is_of_the_screen(const Function& native) {
    if (native.origin.script->file.ends_with("idgets.c")) return true;
    const std::string_view owner = native.owner == nullptr ? "" : std::string_view(native.owner->name);
    return owner.ends_with("Widget") || owner.starts_with("UI");
}

}  // namespace

void bind_screen(StandIn& world) {
    bind_to_zero(world.machine, left_out_of_a_client);
    bind_pure(world.machine, "EffectSound.SoundPlayEx", [](Call&) { return Value::of(true); });
    const Taint undrawn = world.machine.taints.if_used(std::string(undrawn_menu));
    // The head-up display is one whose methods do nothing.
    for (const char* name : {"CGame.GetWorkspace", "CGame.GetLoadingWorkspace", "MissionGameplay.GetHud",
                             "UAInputAPI.GetInputByID", "UAInputAPI.GetInputByName"}) {
        bind_pure(world.machine, name, [&world, undrawn](Call& call) {
            return Value{Kind::object, undrawn, world.is_a_client() ? world.singleton(*call.function.result).first : 0};
        });
    }
    world.machine.reason_for_guess = [](const Function& native) {
        return is_of_the_screen(native) ? undrawn_menu : "";
    };
    bind_widgets(world);
    bind_menus(world);
}

}  // namespace stockade::dayz
