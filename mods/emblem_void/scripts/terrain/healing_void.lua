-- Each cell of it holds a `body` that can be attacked. While that stands, the enemies near it are healed.
local effects = require("emblem.lib.effects")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local resolve = require("core.lib.params").resolve
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local terrain = require("emblem.lib.terrain")
local units = require("emblem.lib.units")

---@param battle EmblemBattle
---@param cells Cell[]
---@param params Params
local function embody(battle, cells, params)
  for _, cell in ipairs(cells) do
    if not battle:unit_at(cell) then
      local body = units.create(battle.game, { definition = params.body, side = "enemy" })
      body.cell, body.post = cell, cell
      table.insert(battle.data.units, body)
    end
  end
end

---@param battle EmblemBattle
---@param cells Cell[]
---@param params Params
local function heal(battle, cells, params)
  for _, enemy in ipairs(battle:side("enemy")) do
    local source = not units.is_object(enemy)
      and list.find(cells, function(cell)
        return battle:distance(cell, enemy.cell) <= params.range
      end)
    if source then battle:heal(enemy, rules.share(enemy.max_hp, params.percent), battle:terrain(source).name) end
  end
end

---@type TerrainEffect
local effect = {
  params = { body = "emblem_void:healing_void", range = 2, percent = 10, leaves = "emblem_void:void_floor" },
  on_phase_start = function(battle, cells, params, side)
    embody(battle, cells, params)
    if side == "enemy" then heal(battle, cells, params) end
  end,
}

rl.on("emblem:died", function(battle, unit)
  local use = battle:terrain(unit.cell).effect
  if not use or use.id ~= "emblem_void:healing_void" then return end
  local _, params = resolve(effects.terrain, use)
  terrain.change(battle, { unit.cell }, params.leaves)
  for _, enemy in ipairs(battle:side("enemy")) do
    mind.react(battle, enemy, "on_void_destroyed")
  end
end)

return effects.terrain:define(effect)
