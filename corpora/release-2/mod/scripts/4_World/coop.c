class CoopKit: KitBase {}
class Coop: BaseBuildingBase
{
	override void AfterStoreLoad()
	{
		super.AfterStoreLoad();
		Object nobody;
		nobody.GetType();
	}
}
