-- Data stores, which outlast a restart. They hold JSON, answer at once, and have no budgets.
local classes, instances, json, luau = require("classes"), require("instances"), require("json"), require("luau")

local data_stores = {}
local entries

function data_stores.reset() entries, data_stores.is_used = {}, false end

local function key_in(store, key) return store.prefix .. luau.to_text(key) end

local function key_info(entry)
	if not entry then return nil end
	local info = instances.new("DataStoreKeyInfo")
	info.entry = entry
	for name in string.gmatch("CreatedTime UpdatedTime", "%w+") do info.values[name] = 0.0 end
	info.values.Version = tostring(entry.version)
	return info.proxy
end

local function get(store, key)
	local entry = entries[key_in(store, key)]
	return entry and json.decode(entry.value), key_info(entry)
end

local function set(store, key, value, user_ids, metadata)
	local old = entries[key_in(store, key)]
	entries[key_in(store, key)] = { value = json.encode(value, true), version = (old and old.version or 0) + 1,
		user_ids = json.encode(user_ids or {}), metadata = json.encode(metadata or {}) }
	require("work").add("bytes saved", #entries[key_in(store, key)].value)
	return get(store, key)
end

instances.add_methods("DataStoreKeyInfo", {
	GetMetadata = function(info) return json.decode(info.entry.metadata) end,
	GetUserIds = function(info) return json.decode(info.entry.user_ids) end,
})

instances.add_methods("DataStore", {
	GetAsync = get,
	SetAsync = function(store, key, value, user_ids) return select(2, set(store, key, value, user_ids)).Version end,
	IncrementAsync = function(store, key, step) return set(store, key, (get(store, key) or 0) + (step or 1)) end,
	UpdateAsync = function(store, key, change)
		local value, user_ids, metadata = change(get(store, key))
		if value == nil then return nil end
		return set(store, key, value, user_ids, metadata)
	end,
	RemoveAsync = function(store, key)
		local value, info = get(store, key)
		entries[key_in(store, key)] = nil
		return value, info
	end,
})

local function open(_, name, scope)
	local store = instances.new("DataStore", name or "")
	store.prefix, data_stores.is_used = string.format("%q %q ", name or "", scope or "global"), true
	return store.proxy
end

instances.add_methods("DataStoreService", {
	GetDataStore = open, GetGlobalDataStore = open, GetOrderedDataStore = open,
	GetRequestBudgetForRequestType = function() return 1000.0 end,
})
classes.named("DataStoreOptions").methods.SetExperimentalFeatures = function() end

return data_stores
