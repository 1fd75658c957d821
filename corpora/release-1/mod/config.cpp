// An example mod with two mistakes that real mods make. `stockade check corpora/mods/palisade` finds both.
class CfgPatches
{
    class Palisade { requiredAddons[] = {"DZ_Gear_Camping"}; };
};

#define HAMMERED build_action_type = 2; dismantle_action_type = 2; material_type = 2;
#define PLANKS(COUNT) class Materials { class Planks { type = "WoodenPlank"; slot_name = "Material_WoodenPlanks"; quantity = COUNT; }; };
#define BOX(PART) collision_data[] = {PART##_min, PART##_max};
#define ZONE(PART, POINTS) class PART { class Health { hitpoints = POINTS; }; componentNames[] = {#PART}; };

class CfgVehicles
{
    class BaseBuildingBase;

    class Palisade: BaseBuildingBase
    {
        scope = 2;
        attachments[] = {"Material_WoodenPlanks"};
        class Construction
        {
            class wall
            {
                class base    { id = 1; is_base = 1; HAMMERED PLANKS(2) BOX(base) };
                class posts   { id = 2; required_parts[] = {"base"}; HAMMERED PLANKS(4) BOX(posts) };
                class walkway { id = 3; required_parts[] = {"posts"}; HAMMERED PLANKS(4) BOX(walkway) };
                // It rests on the posts too, but does not say so.
                class railing { id = 4; required_parts[] = {"walkway"}; HAMMERED PLANKS(2) BOX(railing) };
                // A gate, on a type that has no part called wall_base_down.
                class door    { id = 5; is_gate = 1; required_parts[] = {"posts"}; HAMMERED PLANKS(3) BOX(door) };
            };
        };
        class DamageSystem
        {
            class DamageZones { ZONE(posts, 800) ZONE(walkway, 400) ZONE(railing, 200) ZONE(door, 600) };
        };
    };
};
