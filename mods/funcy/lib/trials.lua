-- What the scenarios start from.
local ground = require("funcy.lib.ground")
local list = require("core.lib.list")
local open = require("funcy.lib.floor").open
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local senses = require("funcy.lib.senses")
local terrain = require("funcy.lib.terrain")

-- Beasts and humanoids, who leave each other alone.
local CROWD = { "funcy:rat", "funcy:archer", "funcy:bat", "funcy:small_spider", "funcy:ice_wolf", "funcy:forge_guard" }
local CROWD_DEPTH, CROWD_GAP, CROWD_PATIENCE = 4, 6, 10000
local BOSS_GAP = 7

local trials = {}

---@param game Game
---@param plan funcy.FloorPlan
---@return funcy.Floor
local function enter(game, plan)
  game:push("funcy:delve", { plan = plan, one_floor = true })
  return open(game, (select(2, game:scene())))
end

---A boss's floor, with the hero standing in sight of it. Killing it wins.
---@param boss string One of the `bosses` of a theme.
---@param kit? string The hero's. By default, the one with the boss's id.
---@return Scenario
function trials.boss(boss, kit)
  local record = rl.get("funcy:monster", boss)
  return {
    id = boss,
    campaign = "funcy:funcy",
    name = record.name,
    description = record.description,
    sprite = record.sprite,
    start = function(game)
      local theme = list.find(rl.list("funcy:theme"), function(candidate)
        return list.contains(candidate.bosses, boss)
      end) or error(string.format("`%s` is among the `bosses` of no theme", boss))
      local floor = enter(game, { depth = theme.depths[2], kit = kit or boss, boss = boss })
      local data = floor.data
      data.ends_with_boss = true
      local lair = assert(floor:fighter(data.bosses[1]), "the floor has its boss").cell
      local cell = list.best(terrain.grid(data):sight(lair, BOSS_GAP), function(option)
        local is_bare = floor:tile(option).id == "funcy:floor" and not ground.trap(floor, option)
        return is_bare and not floor:fighter_at(option) and floor:distance(lair, option) or nil
      end)
      floor:teleport(floor.hero, cell or floor.hero.cell)
      data.seen = terrain.UNSEEN.symbol:rep(#data.tiles)
      for _, item in pairs(data.items) do
        item.seen = nil
      end
      senses.look(floor)
    end,
  }
end

---A bare hall, with that many monsters hunting a hero who can take it.
---@param count integer
---@return Scenario
function trials.crowd(count)
  return {
    id = "funcy:crowd_" .. count,
    campaign = "funcy:funcy",
    name = "funcy:scenario_crowd_" .. count,
    description = "funcy:scenario_crowd_description",
    sprite = rl.get("funcy:monster", CROWD[1]).sprite,
    start = function(game)
      local width, height = rules.floors.width, rules.floors.height
      local rows, half = table.create(height, "X" .. ("."):rep(width - 2) .. "X"), math.floor(width / 2)
      rows[1], rows[height] = ("X"):rep(width), ("X"):rep(width)
      rows[math.floor(height / 2)] = "X" .. ("."):rep(half - 2) .. "@" .. ("."):rep(width - half - 2) .. ">X"
      local floor = enter(game, { depth = CROWD_DEPTH, kit = "funcy:besieged", rows = rows })
      local near, costs = terrain.grid(floor.data):reach({ from = floor.hero.cell, with_costs = true })
      local ring = list.filter(near, function(cell)
        return costs[cell] >= CROWD_GAP and costs[cell] % 2 == 0
      end)
      for index = 1, math.min(count, #ring) do
        senses.alert(floor:place(CROWD[index % #CROWD + 1], ring[index]), CROWD_PATIENCE)
      end
    end,
  }
end

return trials
