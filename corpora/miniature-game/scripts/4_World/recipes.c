// It turns one item of each of two classes into one of a third.
class RecipeBase
{
	ref array<ref array<string>> m_Ingredients = {};
	string product;

	void AddIngredient(string type)
	{
		array<string> choices = {type};
		m_Ingredients.Insert(choices);
	}

	void AddResult(string type) { product = type; }

	bool CheckRecipe(ItemBase held, ItemBase other, PlayerBase player)
	{
		return m_Ingredients[0].Find(held.GetType()) >= 0 && m_Ingredients[1].Find(other.GetType()) >= 0;
	}

	void PerformRecipe(ItemBase held, ItemBase other, PlayerBase player)
	{
		g_Game.CreateObjectEx(product, player.GetPosition(), 0);
		held.SetQuantity(held.m_VarQuantity - 1);
		other.SetQuantity(other.m_VarQuantity - 1);
	}
}

class PluginRecipesManager
{
	ref array<ref RecipeBase> m_RecipeList = {};

	void PluginRecipesManager() { RegisterRecipies(); }
	void RegisterRecipies() {}
	void RegisterRecipe(RecipeBase recipe) { m_RecipeList.Insert(recipe); }
}
