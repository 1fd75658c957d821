class CfgPatches { class Coop { requiredAddons[] = {"DZ_Data"}; }; };
class CfgSlots { class Slot_Perch { name = "Perch"; }; };
class CfgSoundShaders { class Coop_Creak_SoundShader {}; };
class CfgSoundSets { class Coop_Creak_SoundSet { soundShaders[] = {"Coop_Creak_SoundShader"}; }; };
class CfgVehicles {
    class Inventory_Base;
    class Coop_Kit: Inventory_Base {};
    class Coop: Inventory_Base {
        attachments[] = {"Perch"};
        class AnimationSources { class Hatch {}; };
        class DamageSystem { class DamageZones { class Roof {}; }; };
    };
    class Shed: Inventory_Base {};
    class BigCoop: Coop { class AnimationSources { class Ramp {}; }; };
};
