-- A shallow copy of a table, with no metatable. Nil gives an empty one.
return function(original)
	local copy = {}
	for key, value in next, original or {} do copy[key] = value end
	return copy
end
