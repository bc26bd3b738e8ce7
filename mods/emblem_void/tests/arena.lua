-- The Chronophage's scenario, under a test's control.
local cells = require("core.lib.cells")
local list = require("core.lib.list")
local open = require("emblem.lib.battle").open
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local Arena = {}

function Arena:battle()
  return open(self.run.game, self.run:data())
end

function Arena:boss()
  return (list.find(self.run:data().units, units.is_boss))
end

function Arena:hero(number)
  return self:battle():side("player")[number]
end

function Arena:cell(x, y)
  return cells.at(self.run:data().map, x, y)
end

function Arena:arrange(change)
  return self.run:arrange(function()
    change(self:battle())
  end)
end

function Arena:put(unit, x, y)
  self:arrange(function()
    unit.cell = self:cell(x, y)
  end)
end

function Arena:clear_servants()
  self:arrange(function(battle)
    for _, enemy in ipairs(battle:side("enemy")) do
      if not units.is_boss(enemy) and not units.is_object(enemy) then battle:remove(enemy) end
    end
  end)
end

-- Hurts the boss down to a share of its HP, and has a unit act so that the phase is looked at.
function Arena:wound(percent)
  self:arrange(function(battle)
    battle:set_health(self:boss(), self:boss().max_hp * percent / 100)
    units.refresh(self:hero(6))
  end)
  return self.run:submit({ type = "wait", unit = self:hero(6).id })
end

-- Past the Rewind, to a share of its HP.
function Arena:wear_down(percent)
  self:wound(60)
  return self:wound(percent)
end

-- Every strike hits, and nothing of under 50% comes up.
function Arena:attack(unit, target)
  self.run:force("emblem:combat", table.create(16, 49))
  return self.run:submit({ type = "attack", unit = unit.id, target = target.id, weapon = 1 })
end

function Arena:end_turn()
  return self.run:submit({ type = "end_turn" })
end

-- Gives a hero one weapon, and more STR.
function Arena:arm(unit, weapon, strength)
  self:arrange(function()
    unit.weapons, unit.gains.str = { { id = weapon } }, strength or 0
  end)
end

local arena = {}

function arena.as_written(difficulty)
  local run = t.start({ scenario = "emblem_void:chronophage", difficulty = difficulty })
  return setmetatable({ run = run }, { __index = Arena })
end

-- The Chronophage alone, against a party that can take its blows and cannot answer them.
function arena.bare(options)
  options = options or {}
  local self = arena.as_written(options.difficulty)
  self:clear_servants()
  self:arrange(function(battle)
    for _, unit in ipairs(battle:side("player")) do
      unit.gains.hp, unit.weapons = 900, {}
      units.raise(unit, {})
    end
    local map = battle.data.map
    map.tiles = table.clone(map.tiles)
    for _, enemy in ipairs(options.voids and {} or list.filter(battle:side("enemy"), units.is_object)) do
      map.tiles[enemy.cell] = "emblem_void:void_floor"
      battle:remove(enemy)
    end
  end)
  return self
end

-- The names of what was announced among some events.
function arena.announced(events)
  return list.map(t.events(events, "core:announced"), function(event)
    return (event.name:gsub("^emblem_void:", ""))
  end)
end

return arena
