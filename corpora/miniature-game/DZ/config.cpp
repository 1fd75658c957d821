class CfgPatches { class DZ_Data {}; class DZ_Gear_Camping {}; };
class CfgSlots { class Slot_Material_Nails { name = "Material_Nails"; stackMax = 99; }; };
class CfgVehicles {
    class SurvivorBase {};
    class Inventory_Base {
        class DamageSystem { class GlobalHealth { class Health { hitpoints = 100; }; }; };
    };
    class Nail: Inventory_Base { scope = 2; inventorySlot[] = {"Material_Nails"}; stacks = 1; };
    class Hammer: Inventory_Base { scope = 2; };
    class Hatchet: Inventory_Base { scope = 2; };
    class BaseBuildingBase: Inventory_Base {};
};
