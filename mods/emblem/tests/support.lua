-- Shorthands over `emblem.lib.testing`: Emblem's ids can be bare, and a fighter is `{ x, y, str = 5, left = 1 }`.
local classes = require("emblem.lib.classes")
local forecasts = require("emblem.lib.forecasts")
local list = require("core.lib.list")
local t = require("riftloom.test")
local testing = require("emblem.lib.testing")

local function full(id)
  return id:find(":", 1, true) and id or "emblem:" .. id
end

local function fighter(short)
  local spec = { at = { short[1], short[2] }, hp = short.left, level = short.level, boss = short.boss, stats = {} }
  for _, stat in ipairs(short.unit and {} or classes.GROWING) do
    spec.stats[stat] = short[stat]
  end
  for _, name in ipairs({ "unit", "class", "tactic" }) do
    spec[name] = short[name] and full(short[name])
  end
  for _, name in ipairs({ "weapons", "skills", "items", "accessories" }) do
    spec[name] = short[name] and list.map(short[name], full)
  end
  return spec
end

local Field = {}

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

function Field:can_reach(number, x, y)
  return not self:refusal(number, "move", { to = self:cell(x, y) })
end

function Field:forecast(number, target)
  return forecasts.of(self:battle(), self:unit(number), self:unit(target), 1)
end

function Field:outcome()
  return self.run:data().outcome
end

local support = {}

-- An enemy that never does anything.
function support.dummy(x, y)
  return { x, y, weapons = {}, tactic = "hold_post" }
end

function support.field(short)
  local spec = table.clone(short)
  spec.rows, spec.params = short.rows or { "............" }, nil
  spec.objective = { id = full(short.objective or "survive"), params = short.params }
  for _, group in ipairs({ "party", "enemies", "neutrals" }) do
    spec[group] = list.map(short[group] or {}, fighter)
  end
  local field = testing.field(spec)
  local attack = field.attack
  -- Without `rolls`, every strike hits and nothing of under 50% comes up.
  function field:attack(number, target, rolls)
    self:force(rolls or table.create(24, 50))
    return attack(self, number, target)
  end
  field.unit = field.fighter
  return setmetatable(field, { __index = Field })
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
