class CfgPatches {
    class DZ_Animals {}; class DZ_Characters {}; class DZ_Characters_Zombies {}; class DZ_Gear_Consumables {};
    class DZ_Gear_Food {}; class DZ_Gear_Tools {}; class DZ_Structures {}; class DZ_Vehicles_Wheeled {};
    class DZ_Weapons_Firearms {}; class DZ_Weapons_Melee {}; class DZ_Sounds_Effects {};
};
class CfgSoundSets { class Thud_SoundSet {}; class Coop_Door_SoundSet {}; };
