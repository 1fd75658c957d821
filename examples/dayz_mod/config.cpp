// A hen coop of two parts. Its script has one bug, on purpose.
class CfgPatches
{
	class CoopMod { requiredAddons[] = {"DZ_Data", "DZ_Gear_Camping"}; };
};

class CfgVehicles
{
	class BaseBuildingBase;
	class Inventory_Base;
	class CoopKit: Inventory_Base { scope = 2; };
	class CoopKitPlacing: CoopKit { scope = 1; };

	class Coop: BaseBuildingBase
	{
		scope = 2;
		attachments[] = {"Material_Nails"};
		class DamageSystem
		{
			class DamageZones
			{
				class floor { class Health { hitpoints = 100; }; componentNames[] = {"floor"}; };
				class roof { class Health { hitpoints = 100; }; componentNames[] = {"roof"}; };
			};
		};
		class Construction
		{
			class main
			{
				class floor
				{
					name = "floor";
					id = 1;
					is_base = 1;
					required_parts[] = {};
					collision_data[] = {"floor_min", "floor_max"};
					build_action_type = 2;
					dismantle_action_type = 2;
					class Materials
					{
						class Nails { type = "Nail"; slot_name = "Material_Nails"; quantity = 2; };
					};
				};
				class roof
				{
					name = "roof";
					id = 2;
					is_base = 0;
					required_parts[] = {"floor"};
					collision_data[] = {"roof_min", "roof_max"};
					build_action_type = 2;
					dismantle_action_type = 2;
					class Materials
					{
						class Nails { type = "Nail"; slot_name = "Material_Nails"; quantity = 2; };
					};
				};
			};
		};
	};
};
