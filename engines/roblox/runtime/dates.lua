-- Dates on the virtual clock. Roblox's servers keep UTC.
local scheduler, userdata = require("scheduler"), require("userdata")

--- When every game starts, in Unix time.
local EPOCH = 1750000000.0

local dates = {}

function dates.now() return EPOCH + scheduler.now end

--- As `os.date`.
function dates.format(form, time)
	local told = os.date("!" .. string.gsub(form or "%c", "^!", ""), math.floor(time or dates.now()))
	if type(told) ~= "table" then return told end
	for field, value in pairs(told) do told[field] = type(value) == "number" and value + 0.0 or value end
	return told
end

--- As `os.time`. Years are counted from March, which puts the leap day last.
function dates.time(date)
	if not date then return dates.now() // 1 end
	local months = date.year * 12 + date.month - 3
	local year = months // 12
	local days = year * 365 + year // 4 - year // 100 + year // 400 + (153 * (months % 12) + 2) // 5 + date.day - 719469
	return ((days * 24 + (date.hour or 12)) * 60 + (date.min or 0)) * 60 + (date.sec or 0) + 0.0
end

local moment, _, getters, methods = userdata.record("DateTime", "UnixTimestampMillis")
function getters.UnixTimestamp(value) return value[1] // 1000 end
function methods.ToIsoDate(value) return dates.format("%Y-%m-%dT%H:%M:%SZ", value.UnixTimestamp) end

dates.DateTime = {
	fromUnixTimestamp = function(seconds) return moment(seconds * 1000 // 1) end,
	fromUnixTimestampMillis = function(milliseconds) return moment(milliseconds // 1) end,
	now = function() return moment(dates.now() * 1000 // 1) end,
}

return dates
