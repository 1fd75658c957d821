class CfgPatches { class Coop { requiredAddons[] = {"DZ_Data", "Farmyard"}; }; };
class CfgVehicles { class Inventory_Base; class Coop_Kit: Inventory_Base {}; };
