string Show(array<int> items)
{
	string text;
	foreach (int item: items) text += item.ToString();
	return text;
}

void main()
{
	array<int> items = {1, 2, 3};
	Print(items.Insert(4)); // expect: 3
	Print(items.InsertAt(9, 1)); // expect: 5
	Print(items.Find(3)); // expect: 3
	Print(items.Find(7)); // expect: -1
	items.Remove(0);
	Print(Show(items)); // expect: 4923
	items.RemoveOrdered(0);
	Print(Show(items)); // expect: 923
	items.Resize(4);
	items.Reserve(50);
	Print(Show(items)); // expect: 9230
	items.Sort(true);
	Print(Show(items)); // expect: 9320

	array<int> other = {7};
	other.Swap(items);
	Print(Show(items)); // expect: 7
	Print(items.Copy(other)); // expect: 4
	int fixed[2] = {5, 6};
	items.Init(fixed);
	Print(Show(items)); // expect: 56
	items.Clear();
	Print(items.Count()); // expect: 0
}
