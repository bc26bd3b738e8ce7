-- On terrain tagged "null", a unit's own skills do not work. Those of the weapon in its hand still do.
local list = require("core.lib.list")
local rl = require("riftloom")

local LAST = 100

---@type table<string, boolean>
local IS_NULL = {}
for _, tile in ipairs(rl.list("emblem:terrain")) do
  IS_NULL[tile.id] = list.contains(tile.tags, "null")
end

rl.on("emblem:active_skills", function(skills, battle, _, cell)
  if not IS_NULL[battle.data.map.tiles[cell]] then return nil end
  return list.filter(skills, function(skill)
    return skill["emblem_void:beyond_null"]
  end)
end, { order = LAST })
