-- Loop Echoes: weak copies of a unit, which last for one attack.
local classes = require("emblem.lib.classes")
local list = require("core.lib.list")
local rl = require("riftloom")
local units = require("emblem.lib.units")
local watch = require("emblem_void.lib.watch")

local echoes = {}

---Where this turn's echo appears: on its maker's old cell, or the nearest free one.
---@param battle EmblemBattle
---@param maker Unit
---@param params Params Those of `emblem_void:loop_echo`.
---@return Cell?
---@return string? why_not
function echoes.place(battle, maker, params)
  local past, size = watch.place_at(maker, battle:turn() - params.delay), battle:size()
  for range = 0, size.width + size.height do
    local room = battle:room_near(params.echo, past, range)
    if #room > 0 then return room[1] end
  end
  return nil, "emblem_void:passed_no_echo"
end

---@param battle EmblemBattle
---@param maker Unit
---@param params Params
---@return Unit
function echoes.make(battle, maker, params)
  local echo, stats = units.create(battle.game, { definition = params.echo, side = maker.side }), units.stats(maker)
  for _, stat in ipairs(classes.STATS) do
    echo.gains[stat] = math.floor(stats[stat] * params.percent / 100)
  end
  units.fit_health(echo)
  echo.weapons, echo.worthless = rl.copy(maker.weapons), "emblem_void:only_an_echo"
  return echo
end

---Has it attack the nearest foe that it can reach, if any.
---@param battle EmblemBattle
---@param echo Unit
function echoes.strike(battle, echo)
  units.refresh(echo)
  local attacks = battle:attacks(echo)
  local nearest = list.best(attacks, function(attack)
    return -battle:distance(echo.cell, attack.target.cell)
  end)
  if not nearest then return end
  if nearest.from ~= echo.cell then battle:apply(echo, battle:move_command(echo, nearest.from)) end
  if not battle:check(echo, nearest.command) then battle:apply(echo, nearest.command) end
end

return echoes
