-- Raises a stat for good.
local classes = require("emblem.lib.classes")
local effects = require("emblem.lib.effects")
local list = require("core.lib.list")
local rl = require("riftloom")
local units = require("emblem.lib.units")

---@type ItemEffect
local effect = {
  params = { stat = "str", amount = 2 },
  check = function() end,
  apply = function(unit, item, params, battle)
    units.improve(unit, { stats = { [params.stat] = params.amount } })
    if battle then battle:report(unit, { type = "emblem:boosted", item = item.name }) end
  end,
}

rl.check("emblem:item", function(item)
  local stat = item.effect and item.effect.id == "emblem:boost" and (item.effect.params or {}).stat
  if not stat or list.contains(classes.STATS, stat) then return nil end
  return string.format("there is no stat `%s`%s", stat, rl.suggest(stat, list.to_set(classes.STATS))), "effect"
end)

return effects.items:define(effect)
