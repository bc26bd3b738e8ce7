-- The army hub: the squad editor with its undo and redo, and the use of goods.
local armies = require("tinker.lib.run.armies")
local edits = require("tinker.lib.run.edits")
local list = require("core.lib.list")
local rl = require("riftloom")
local screen = require("tinker.lib.hub.layout")
local units = require("tinker.lib.units")

local MOST_UNDOS = 40

---@param army Army
---@return table
local function snapshot(army)
  return rl.copy({ squads = army.squads, bench = army.bench, artifacts = army.artifacts })
end

---@param from "undos"|"redos"
---@param to "undos"|"redos"
---@return CommandRule
local function travel(from, to)
  return {
    check = function(_, data)
      return #data[from] == 0 and "tinker:no_" .. from or nil
    end,
    apply = function(game, data)
      local army, kept = armies.of(game), table.remove(data[from])
      table.insert(data[to], snapshot(army))
      army.squads, army.bench, army.artifacts = kept.squads, kept.bench, kept.artifacts
      for _, unit in ipairs(armies.units(army)) do
        units.refit(unit)
      end
    end,
  }
end

---@param army Army
---@param command {goods: string, squad: integer?}
---@return SquadUnit[]
local function patients(army, command)
  local squad = army.squads[command.squad or 0]
  return rl.get("tinker:goods", command.goods).whole_army and armies.units(army) or squad and squad.units or {}
end

---@type table<string, CommandRule>
local commands = {
  undo = travel("undos", "redos"),
  redo = travel("redos", "undos"),
  use = {
    fields = { goods = "string", squad = "integer?" },
    list = function(game)
      local army, found = armies.of(game), {}
      for id in pairs(army.goods) do
        for _, squad in ipairs(army.squads) do
          found[#found + 1] = { type = "use", goods = id, squad = squad.id }
        end
      end
      return found
    end,
    check = function(game, _, command)
      local army = armies.of(game)
      if not army.goods[command.goods] then return "core:no_such_choice" end
      local goods = rl.get("tinker:goods", command.goods)
      if goods.mana and army.mana < army.max_mana then return nil end
      local hurt = goods.heals
        and list.find(patients(army, command), function(unit)
          return unit.hp < unit.max_hp
        end)
      return not hurt and (goods.heals and "core:nobody_hurt" or "tinker:mana_full") or nil
    end,
    apply = function(game, data, command)
      local army, goods = armies.of(game), rl.get("tinker:goods", command.goods)
      army.goods[goods.id] = army.goods[goods.id] > 1 and army.goods[goods.id] - 1 or nil
      armies.restore_mana(army, goods.mana or 0)
      for _, unit in ipairs(patients(army, command)) do
        units.heal(unit, goods.heals or 0)
      end
      game:emit({ type = "tinker:goods_used", goods = goods.id })
      -- Going back past this would undo the healing and keep the cost.
      data.undos, data.redos = {}, {}
    end,
  },
  leave = {
    apply = function(game)
      game:pop({})
    end,
  },
}

for type, edit in pairs(edits) do
  commands[type] = {
    fields = edit.fields,
    list = function(game)
      return list.map(edit.list(armies.of(game)), function(command)
        command.type = type
        return command
      end)
    end,
    check = function(game, _, command)
      return edit.check(armies.of(game), command)
    end,
    apply = function(game, data, command)
      table.insert(data.undos, snapshot(armies.of(game)))
      if #data.undos > MOST_UNDOS then table.remove(data.undos, 1) end
      data.redos = {}
      edit.apply(armies.of(game), command)
    end,
  }
end

return rl.scenes:define({
  commands = commands,
  start = function(_, data)
    data.undos, data.redos = {}, {}
  end,
  view = function(game, _, ui)
    return screen.draw(game, ui)
  end,
  input = function(game, _, ui, action)
    return screen.input(game, ui, action)
  end,
})
