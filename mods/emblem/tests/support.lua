-- Small battles for tests. Unless a test says otherwise, a unit has 30 HP, 10 STR and MAG, 0 in the other stats,
-- and a weapon that it cannot miss with, so that only forced rolls matter.
local cells = require("core.lib.cells")
local classes = require("emblem.lib.classes")
local forecasts = require("emblem.lib.forecasts")
local open = require("emblem.lib.battle").open
local rl = require("riftloom")
local t = require("riftloom.test")
local units = require("emblem.lib.units")

local LEGEND = {
  ["."] = "emblem:plain",
  f = "emblem:forest",
  ["^"] = "emblem:mountain",
  n = "emblem:fort",
  h = "emblem:throne",
  ["#"] = "emblem:wall",
  ["~"] = "emblem:water",
  ["!"] = "emblem:banner",
  [">"] = "emblem:exit",
}
local STATS = { hp = 30, str = 10, mag = 10, skl = 0, spd = 0, def = 0, res = 0, lck = 0 }

local function full(id)
  return id:find(":", 1, true) and id or "emblem:" .. id
end

local function all_full(ids)
  local found = {}
  for index, id in ipairs(ids) do
    found[index] = full(id)
  end
  return found
end

local function make(game, map, spec, side)
  local unit = units.create(game, {
    definition = spec.unit and full(spec.unit),
    class = not spec.unit and full(spec.class or "mercenary") or nil,
    weapons = (spec.weapons or not spec.unit) and all_full(spec.weapons or { "iron_sword" }) or nil,
    side = side,
  })
  unit.level = spec.level or unit.level
  local stats = units.stats(unit)
  for _, stat in ipairs(spec.unit and {} or classes.GROWING) do
    unit.gains[stat] = (spec[stat] or STATS[stat]) - stats[stat]
  end
  units.raise(unit, {})
  unit.hp = spec.left or unit.hp
  unit.cell = cells.at(map, spec[1], spec[2] or 1)
  unit.skills = spec.skills and all_full(spec.skills)
  for _, bag in ipairs({ "items", "accessories" }) do
    for _, id in ipairs(all_full(spec[bag] or {})) do
      table.insert(unit[bag], { id = id })
    end
  end
  unit.tactic, unit.boss = spec.tactic and full(spec.tactic), spec.boss
  return unit
end

local Field = {}

function Field:battle()
  return open(self.run.game, self.run:data())
end

-- Units are numbered from 1: the party, then the enemies.
function Field:unit(number)
  return self:battle():unit(self.ids[number])
end

function Field:cell(x, y)
  return cells.at(self.run:data().map, x, y or 1)
end

function Field:command(number, type, fields)
  local command = table.clone(fields or {})
  command.type, command.unit, command.target = type, self.ids[number], command.target and self.ids[command.target]
  return command
end

function Field:order(number, type, fields)
  return self.run:submit(self:command(number, type, fields))
end

function Field:refusal(number, type, fields)
  return (self.run.game:check(self:command(number, type, fields)))
end

function Field:move(number, x, y)
  return self:order(number, "move", { to = self:cell(x, y) })
end

function Field:can_reach(number, x, y)
  return not self:refusal(number, "move", { to = self:cell(x, y) })
end

-- Without `rolls`, every strike hits and nothing of under 50% comes up.
function Field:attack(number, target, rolls)
  self.run:force("emblem:combat", rolls or table.create(24, 50))
  return self:order(number, "attack", { target = target, weapon = 1 })
end

function Field:forecast(number, target)
  return forecasts.of(self:battle(), self:unit(number), self:unit(target), 1)
end

function Field:end_turn(times)
  local events
  for _ = 1, times or 1 do
    events = self.run:submit({ type = "end_turn" })
  end
  return events
end

function Field:outcome()
  return self.run:data().outcome
end

function Field:arrange(change)
  return self.run:arrange(function(game, data)
    change(open(game, data))
  end)
end

local support = {}

-- An enemy that never does anything.
function support.dummy(x, y)
  return { x, y, weapons = {}, tactic = "hold_post" }
end

function support.field(spec)
  local legend = table.clone(LEGEND)
  for character, tile in pairs(spec.legend or {}) do
    legend[character] = tile
  end
  local run = t.start({ scenario = "emblem:ford", difficulty = spec.difficulty })
  local ids = {}
  run:arrange(function(game)
    local map, placed = cells.parse(spec.rows or { "............" }, legend), {}
    for _, group in ipairs({ { spec.party, "player" }, { spec.enemies, "enemy" }, { spec.neutrals or {}, "neutral" } }) do
      for _, member in ipairs(group[1]) do
        placed[#placed + 1] = make(game, map, member, group[2])
        ids[#placed] = placed[#placed].id
      end
    end
    local objective = { id = full(spec.objective or "survive"), params = spec.params }
    game:push(
      "emblem:battle",
      rl.copy({
        name = "emblem:campaign",
        map = map,
        units = placed,
        objective = objective,
        fog = spec.fog,
        rewinds = spec.rewinds,
        boon = spec.boon,
        starts = spec.starts,
      })
    )
  end)
  return setmetatable({ run = run, ids = ids }, { __index = Field })
end

-- Unit 1 beside enemy 2, with a bystander, 3, who keeps the player's phase from ending.
function support.duel(mine, theirs, difficulty)
  mine[1], theirs[1] = 1, theirs[1] or 2
  local field = support.field({ party = { mine, { 12 } }, enemies = { theirs }, difficulty = difficulty })
  field.ids[2], field.ids[3] = field.ids[3], field.ids[2]
  return field
end

-- Gives what `body(game)` returns, in a run that is otherwise idle.
function support.with_game(difficulty, body)
  local result
  t.start({ scenario = "emblem:ford", difficulty = full(difficulty) }):arrange(function(game)
    result = body(game)
  end)
  return result
end

-- The strikes among events, as "a5 d- a5": attacker or defender, and the damage or a miss.
function support.strikes(events)
  local found = {}
  for index, event in ipairs(t.events(events, "emblem:struck")) do
    found[index] = (event.side == "enemy" and "a" or "d") .. (event.damage or "-")
  end
  return table.concat(found, " ")
end

return support
