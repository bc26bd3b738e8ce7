-- Shorthands over `funcy.lib.testing`, with bare ids, and generated floors.
local ground = require("funcy.lib.ground")
local list = require("core.lib.list")
local open = require("funcy.lib.floor").open
local pack = require("funcy.lib.pack")
local rl = require("riftloom")
local senses = require("funcy.lib.senses")
local skills = require("funcy.lib.skills")
local t = require("riftloom.test")
local testing = require("funcy.lib.testing")

local HALL = {
  "..............",
  "..............",
  "..............",
  "..@...........",
  "..............",
  "..............",
  ".............>",
}

-- A run under test. Coordinates count from the first character of the rows given, inside the border.
local Field = {}

function Field:floor()
  return open(self.run.game, self.run:data())
end

function Field:data()
  return self.run:data()
end

function Field:hero()
  return self:data().actors[1]
end

function Field:cell(x, y)
  return (y or 1) * self:data().width + x + 1
end

function Field:at(who)
  local cell, width = (who or self:hero()).cell, self:data().width
  return { (cell - 1) % width, math.floor((cell - 1) / width) }
end

function Field:distance(who)
  return self:floor():distance(who.cell, self:hero().cell)
end

function Field:arrange(change)
  local result
  self.run:arrange(function()
    result = change(self:floor(), self:hero())
  end)
  return result
end

function Field:place(id, x, y, fields)
  return self:arrange(function(floor)
    local who = floor:place("funcy:" .. id, self:cell(x, y))
    for name, value in pairs(fields or {}) do
      who[name] = value
    end
    senses.look(floor)
    return who
  end)
end

-- A monster that sits out every turn.
function Field:dummy(id, x, y, hp)
  return self:place(id, x, y, { owed = 9999, hp = hp, max_hp = hp })
end

function Field:all(id)
  return list.filter(self:data().actors, function(who)
    return who.definition == "funcy:" .. id
  end)
end

-- Returns its slot. It is known unless `unknown` is set.
function Field:give(id, fields)
  local item = table.clone(fields or {})
  item.id, item.unknown = "funcy:" .. id, nil
  pack.add(self:hero(), item)
  if not (fields and fields.unknown) then self:data().journey.known[item.id] = true end
  return list.index_of(self:hero().pack, item) or self:slot(id)
end

function Field:slot(id)
  return (select(2, pack.find(self:hero(), "funcy:" .. id)))
end

function Field:lay(id, x, y)
  return self:arrange(function(floor)
    local item = { id = "funcy:" .. id }
    ground.drop(floor, item, self:cell(x, y))
    return item
  end)
end

function Field:trap(id, x, y, known)
  local trap = { id = "funcy:" .. id, cell = self:cell(x, y), known = known }
  self:data().traps[tostring(trap.cell)] = trap
  return trap
end

function Field:fixture(id)
  local fixture = { id = "funcy:" .. id, cell = self:hero().cell }
  self:data().fixtures[tostring(fixture.cell)] = fixture
  return fixture
end

function Field:learn(id)
  skills.learn(self:hero(), "funcy:" .. id)
  return skills.learned(self:hero(), "funcy:" .. id)
end

function Field:act(type, fields)
  local command = table.clone(fields or {})
  command.type = type
  return self.run:submit(command)
end

function Field:refusal(type, fields)
  local command = table.clone(fields or {})
  command.type = type
  return (self.run.game:check(command))
end

function Field:go(direction, times)
  local events = {}
  for _ = 1, times or 1 do
    list.extend(events, self:act("move", { direction = direction }))
  end
  return events
end

function Field:wait(times)
  local events = {}
  for _ = 1, times or 1 do
    list.extend(events, self:act("wait"))
  end
  return events
end

function Field:use(id, direction)
  return self:act("use", { slot = self:slot(id) or self:give(id), direction = direction })
end

function Field:wear(id, fields)
  return self:act("equip", { slot = self:give(id, fields) })
end

function Field:turns()
  return self:data().journey.turns
end

function Field:tile(x, y)
  return self:floor():tile(self:cell(x, y)).id
end

function Field:has(status, who)
  return list.find((who or self:hero()).statuses or {}, function(held)
    return held.id == "funcy:" .. status
  end) ~= nil
end

-- The row of glyphs that the text front end draws, from its first column inside the border.
function Field:row(y)
  local line = self.run:screen():match("\n%s*" .. (y + 1) .. " ([^\n]*)") .. (" "):rep(120)
  return (line:gsub("(.)..", "%1"):sub(2, self:data().width - 1))
end

function Field:settle()
  while self:data().prompts and self:data().prompts[1] do
    self:act("choose", { option = 1 })
  end
end

-- Clears the floor of monsters, and leaves it by its stairs.
function Field:descend()
  self:settle()
  if self:data().shop and self:data().shop.open then self:act("leave") end
  self:arrange(function(floor, hero)
    for _, who in ipairs(table.clone(floor.data.actors)) do
      if who.side == "monsters" then floor:set_health(who, 0) end
    end
    floor:teleport(hero, floor.data.exit)
    for _, who in ipairs(floor.data.actors) do
      if who.side == "ally" then floor:teleport(who, floor:room_near(who.definition, hero.cell, 1)[1]) end
    end
  end)
  self:settle()
  return self:act("interact")
end

-- The same, passing through any rest floor.
function Field:next_depth()
  self:descend()
  if self:data().shop then self:descend() end
end

local support = {}

-- A drawn floor, where every blow lands and nothing hidden is noticed in passing, unless `fair`.
function support.field(rows, options)
  options = options or {}
  local field = testing.field({
    rows = list.map(rows or HALL, function(row)
      return (row:gsub("@", "1"))
    end),
    party = { { max_hp = options.hp } },
    depth = options.depth,
    seed = options.seed,
    options = options.options,
  })
  if not options.fair then
    field:force(table.create(300, 0))
    field.run:force("funcy:notice", table.create(50, 99))
  end
  return setmetatable({ run = field.run }, { __index = Field })
end

function support.generated(depth, seed, plan)
  plan = table.clone(plan or {})
  plan.depth = depth
  local run = t.start({ scene = "funcy:delve", args = { plan = plan }, seed = seed })
  return setmetatable({ run = run }, { __index = Field })
end

function support.shop(gold, depth, seed)
  local field = support.generated(depth or 3, seed, { resting = true })
  field:hero().gold = gold
  return field
end

function support.monster(id)
  return rl.get("funcy:monster", "funcy:" .. id)
end

function support.count(text, symbol)
  return select(2, text:gsub("[" .. symbol .. "]", ""))
end

function support.holds(condition, what)
  t.equal(not not condition, true, what)
end

-- The blows aimed at the hero.
function support.blows(events)
  return list.filter(t.events(events, "funcy:struck"), function(event)
    return event.is_hero
  end)
end

return support
