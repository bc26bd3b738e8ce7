-- Void Shatter halves the seven combat stats, after all else that changes them.
local rl = require("riftloom")
local statuses = require("core.lib.statuses")

local HALVED = { "str", "mag", "skl", "spd", "def", "res", "lck" }
local LAST = 100

rl.on("emblem:stats", function(stats, unit)
  if not (unit.statuses and statuses.find(unit, "emblem_void:void_shatter")) then return end
  for _, stat in ipairs(HALVED) do
    stats[stat] = math.floor(stats[stat] / 2)
  end
end, { order = LAST, scope = "emblem:altered" })
