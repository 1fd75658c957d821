// Types that take the rules where the stock content does not.
#define HAMMERED build_action_type = 2; dismantle_action_type = 2;
#define USES(NAME, COUNT) class NAME { type = "Nail"; slot_name = "Material_Nails"; quantity = COUNT; };
#define PART(NAME, ID, REQUIRED) class NAME { id = ID; required_parts[] = REQUIRED; HAMMERED };
#define BASE class base { id = 1; is_base = 1; HAMMERED };
#define ZONE(NAME, COMPONENT) class NAME { class Health { hitpoints = 100; }; componentNames[] = {COMPONENT}; };
#define TYPE(NAME, PARTS, ZONES) class NAME: BaseBuildingBase { \
    scope = 2; attachments[] = {"Material_Nails", "Att_CombinationLock"}; \
    class Construction { class main { PARTS }; }; class DamageSystem { class DamageZones { ZONES }; }; };

class CfgVehicles
{
    class BaseBuildingBase;

    TYPE(Numbered, BASE PART(p31, 31, {}) PART(p32, 32, {}) PART(p62, 62, {}) PART(p63, 63, {}) PART(p93, 93, {})
         PART(p94, 94, {}) PART(p0, 0, {}), )
    TYPE(Twins, BASE PART(left, 2, {}) PART(right, 2, {}), )
    TYPE(Tangled, BASE PART(hen, 2, {"egg"}) PART(egg, 3, {"hen"}) PART(orphan, 4, {"Base"})
         class shy { id = 5; conflicted_parts[] = {"bold"}; HAMMERED }; PART(bold, 6, {}), )
    TYPE(Costly, BASE
         class twice { id = 2; HAMMERED class Materials { USES(A, 10) USES(B, 10) }; };
         class all { id = 3; HAMMERED class Materials { USES(A, -1) }; };
         class free { id = 4; HAMMERED class Materials { USES(A, 0) }; };
         class ten { id = 5; HAMMERED class Materials { USES(A, 10) }; };,
         ZONE(ten, "ten"))
    TYPE(Misnamed, BASE PART(Panel, 2, {}) PART(lid, 3, {}), ZONE(Panel, "Panel") ZONE(Cover, "LID"))
    TYPE(TwoFooted, BASE class other { id = 2; is_base = 1; HAMMERED };, )
    TYPE(LooseGate, BASE PART(wall_base_down, 2, {}) PART(post, 3, {})
         class door { id = 4; is_gate = 1; required_parts[] = {"post"}; HAMMERED };,
         ZONE(wall_base_down, "wall_base_down") ZONE(post, "post"))

    class Watchtower;
    class SharedNails: Watchtower
    {
        scope = 2;
        class GUIInventoryAttachmentsProps
        {
            class Level_2_Floor { attachmentSlots[] = {"Material_L1_Nails"}; };
            class Level_1_Floor { attachmentSlots[] = {"Material_L1_Nails"}; };
        };
    };

    class Graded: BaseBuildingBase
    {
        scope = 2;
        attachments[] = {"Material_Nails"};
        class Construction { class main { class slab { id = 1; show_on_init = 1; HAMMERED class Materials { USES(A, 20) }; }; }; };
        class DamageSystem { class DamageZones { class slab {
            class Health {
                hitpoints = 100;
                healthLevels[] = {{1, {}}, {0.89999998, {}}, {0.8, {}}, {0.1, {}}, {0, {}}};
            };
            componentNames[] = {"slab"};
        }; }; };
    };
};
