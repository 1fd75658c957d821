// A hologram goes where the player aims, on open ground. Only the game's own measuring is left out, so a mod's
// overrides of it still run.
#include <array>

#include "enforce/vm/library.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr auto never_true_of_a_hologram = std::to_array<const char*>({
    // clang-format off
    "Hologram.IsCollidingBBox", "Hologram.IsCollidingGeometryProxy", "Hologram.IsClippingRoof",
    "Hologram.IsCollidingAngle", "Hologram.IsUnderwater", "Hologram.IsInTerrain", "Hologram.IsRestrictedFromAdvancedPlacing",
    "Hologram.CreateTrigger", "Hologram.RefreshTrigger", "Hologram.RefreshVisual", "Hologram.AlignProjectionOnTerrain",
    "Hologram.SetAnimations",
    // clang-format on
});

}  // namespace

void bind_holograms(StandIn& world) {
    bind_to_zero(world.machine, never_true_of_a_hologram);
    for (const char* name : {"Hologram.IsBaseViable", "Hologram.HeightPlacementCheck"})
        bind_pure(world.machine, name, [](Call&) { return Value::of(true); });
    world.machine.bind("Hologram.GetProjectionEntityPosition", [&](Call&) { return Value::of(world.state.aim); });
}

}  // namespace stockade::dayz
