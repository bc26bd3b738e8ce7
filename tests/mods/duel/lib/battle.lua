local battle = require("core.lib.battle")
local cells = require("core.lib.cells")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local mind = require("core.lib.mind")
local rl = require("riftloom")
local statuses = require("core.lib.statuses")

local SIZE = { width = 7, height = 5 }

local function beast(who)
  return rl.get("duel:beast", who.beast)
end

local Duel = {}

function Duel.size()
  return SIZE
end

function Duel:fighters()
  return self.data.fighters
end

function Duel.name(_, who)
  return beast(who).name
end

function Duel.health(_, who)
  return who.hp, beast(who).hp
end

function Duel.mind(_, who)
  return beast(who).mind
end

function Duel:foes(who)
  return list.filter(self:fighters(), function(other)
    return other.side ~= who.side
  end)
end

function Duel.distance(_, a, b)
  local ax, ay = cells.position(SIZE, a)
  local bx, by = cells.position(SIZE, b)
  return math.max(math.abs(ax - bx), math.abs(ay - by))
end

function Duel:reachable(who)
  return list.extend({ who.cell }, self:room_near(who, who.cell, 1))
end

function Duel.walking_distances(_, _, goals)
  return grid.new({ width = SIZE.width, height = SIZE.height, diagonal = true }):distances({ to = goals })
end

function Duel:can_stand(_, cell)
  return not self:fighter_at(cell)
end

function Duel:attacks(who)
  return list.map(self:foes_within(who, beast(who).range), function(foe)
    return { from = who.cell, target = foe, score = -foe.hp, command = { type = "bite", target = foe.id } }
  end)
end

function Duel.move_command(_, _, to)
  return { type = "step", to = to }
end

function Duel:check(who, command)
  if command.type == "step" then
    return not list.contains(self:room_near(who, who.cell, 1), command.to) and "duel:cannot_step" or nil
  end
  local in_reach = list.contains(self:foes_within(who, beast(who).range), self:fighter(command.target))
  return command.type == "bite" and not in_reach and "duel:cannot_bite" or nil
end

function Duel:apply(who, command)
  self:spend(who)
  if command.type == "step" then
    self:teleport(who, command.to)
  elseif command.type == "bite" then
    local target = self:fighter(command.target)
    self:set_health(target, target.hp - beast(who).bite - self.game:dice("duel:bites"):roll(0, 1), who)
  end
end

function Duel.spend(_, who)
  who.spent = true
end

function Duel:spawn(definition, cell, side)
  self.data.spawned = self.data.spawned + 1
  local hp = rl.get("duel:beast", definition).hp
  local who = { id = self.data.spawned, beast = definition, cell = cell, side = side, hp = hp, max = hp, spent = true }
  table.insert(self.data.fighters, who)
  return who
end

function Duel:remove(who)
  list.remove(self.data.fighters, who)
end

function Duel:teleport(who, to)
  who.cell = to
  self.game:emit({ type = "duel:moved", fighter = who.id, to = to })
end

function Duel:set_health(who, hp, source)
  who.hp = math.clamp(hp, 0, beast(who).hp)
  self.game:emit({ type = "duel:hurt", fighter = who.id, hp = who.hp })
  mind.react(self, who, who.hp > 0 and "on_damaged" or "on_death", { source = source })
  if who.hp > 0 then return end
  self:remove(who)
  if who.side == "hero" or #self:fighters() == 1 then self.game:finish(who.side == "hero" and "defeat" or "victory") end
end

function Duel.afflict(_, who, status, turns)
  statuses.add(who, status, turns)
end

function Duel.is_player(_, side)
  return side == "hero"
end

function Duel:next_actor(side)
  return (
    list.find(self:fighters(), function(who)
      return who.side == side and not who.spent and not self:is_player(side)
    end)
  )
end

function Duel:open_turn(side)
  for _, who in ipairs(self:fighters()) do
    if who.side == side then who.spent = false end
  end
end

function Duel:close_turn(side)
  for _, who in ipairs(self:fighters()) do
    if who.side == side then statuses.count_down(who) end
  end
end

function Duel:is_over()
  return self.game:outcome() ~= nil
end

return battle.implement("duel:battle", Duel)
