local audit = require("funcy.lib.map.audit")
local figures = require("funcy.lib.figures")
local grid = require("riftloom.grid")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local loot = require("funcy.lib.loot")
local rl = require("riftloom")
local support = require("funcy.tests.support")
local t = require("riftloom.test")
local terrain = require("funcy.lib.terrain")

local holds = support.holds
local SEEDS = 6

-- Totals over a few floors of one depth.
local function survey(depth)
  local totals = { tiles = "", traps = 0, clouds = 0, monsters = {}, rooms = {}, mushrooms = 0 }
  for seed = 1, SEEDS do
    local data = support.generated(depth, seed):data()
    totals.tiles = totals.tiles .. data.tiles
    list.extend(totals.rooms, data.rooms)
    for _, trap in pairs(data.traps) do
      local sort = trap.id == "funcy:spore_cloud" and "clouds" or "traps"
      totals[sort] = totals[sort] + 1
    end
    for _, item in pairs(data.items) do
      if items.record(item).category == "funcy:mushroom" then totals.mushrooms = totals.mushrooms + 1 end
    end
    for _, who in ipairs(data.actors) do
      totals.monsters[who.definition or ""] = true
    end
  end
  return totals
end

local function corridor_share(totals)
  return support.count(totals.tiles, ",") / support.count(totals.tiles, ".")
end

local function share_of_loot(depth, category)
  local field, count = support.field(nil, { depth = depth }), 0
  field:arrange(function(floor)
    for _ = 1, 400 do
      if items.record(loot.roll(floor, floor.game:dice("test"))).category == category then count = count + 1 end
    end
  end)
  return count
end

for _, theme in ipairs(rl.list("funcy:theme")) do
  t.case(theme.id .. ": rooms are apart and joined, the exit is clear and in reach, and nothing is stacked", function()
    for seed = 1, 24 do
      t.equal(audit.check(support.generated(theme.depths[1] + seed % 3, seed):data()), nil, "seed " .. seed)
    end
  end)
end

t.case("a grove whose stalks wall off a pool is built again", function()
  t.equal(audit.check(support.generated(7, 420):data()), nil)
end)

t.case("the audit notices an exit behind lava, and an item on the exit", function()
  t.equal(audit.check(support.field({ "@.*.>" }):data()), "the exit cannot be reached")
  local data = support.field({ "@...>" }):data()
  data.items[tostring(data.exit)] = { id = "funcy:bomb", cell = data.exit }
  t.equal(audit.check(data), "something is on the exit")
end)

t.case("a dropped item goes to the nearest free tile that is not the exit", function()
  local field = support.field({ "@>.." })
  local first, second, third = field:lay("bomb", 2), field:lay("bomb", 2), field:lay("bomb", 2)
  t.equal({ field:at(first)[1], field:at(second)[1], field:at(third)[1] }, { 1, 3, 4 })
end)

t.case("stairs lead one depth down, where monsters are tougher", function()
  local field = support.generated(1, 1)
  field:next_depth()
  t.equal(field:data().depth, 2)
  local function archer(depth)
    local who = support.field(nil, { depth = depth }):place("archer", 9, 1)
    return { who.max_hp, figures.attack(who), figures.xp(who) }
  end
  local record = support.monster("archer")
  t.equal(archer(2), { record.hp, record.attack, record.xp })
  t.equal(archer(12), { record.hp * 2, record.attack + 5, record.xp * 2 })
  holds(#support.generated(14, 1):data().actors > #support.generated(1, 1):data().actors, "more monsters")
end)

t.case("depth picks the theme, with its glyphs, monsters and favoured items", function()
  local rows = { [1] = "@.#", [4] = "@,%", [7] = '@"&', [10] = "@_=", [13] = "@:#" }
  for depth, row in pairs(rows) do
    t.equal(support.field({ "@.#" }, { depth = depth }):row(1), row)
    for id in pairs(survey(depth).monsters) do
      local depths = id ~= "" and rl.get("funcy:monster", id).depths
      holds(not depths or (depth >= depths[1] and depth <= depths[2]), id)
    end
  end
  holds(share_of_loot(3, "funcy:scroll") > share_of_loot(4, "funcy:scroll") * 1.3, "scrolls in the catacombs")
end)

t.case("catacombs have narrow rooms, long corridors, skeletons and the most traps", function()
  local catacombs = survey(2)
  for _, room in ipairs(catacombs.rooms) do
    t.equal(math.min(room.right - room.left, room.bottom - room.top), 2)
  end
  holds(catacombs.monsters["funcy:skeleton"])
  for _, depth in ipairs({ 5, 8, 11, 14 }) do
    local other = survey(depth)
    holds(catacombs.traps > other.traps)
    holds(corridor_share(catacombs) > corridor_share(other), "corridors against depth " .. depth)
  end
end)

t.case("caves have no rooms or plain doors, but lakes, slimes and bats", function()
  local caves = survey(5)
  t.equal({ #caves.rooms, support.count(caves.tiles, "+") }, { 0, 0 })
  holds(support.count(caves.tiles, "~") > 20 * SEEDS)
  holds(caves.monsters["funcy:slime"] and caves.monsters["funcy:bat"])
end)

t.case("ice halls are wide and slick", function()
  local halls = survey(11)
  for _, room in ipairs(halls.rooms) do
    holds(room.right - room.left >= 9)
  end
  holds(support.count(halls.tiles, "-") > 40 * SEEDS)
end)

t.case("fungal groves have spore clouds and mushrooms", function()
  local groves = survey(8)
  holds(groves.clouds >= 5 * SEEDS and groves.mushrooms >= 2 * SEEDS)
end)

t.case("the forge has lava, iron walls, golems and more weapons", function()
  local forge = survey(14)
  holds(support.count(forge.tiles, "*") > 10 * SEEDS and forge.tiles:find("I") and forge.monsters["funcy:golem"])
  holds(share_of_loot(13, "funcy:weapon") > share_of_loot(12, "funcy:weapon") * 1.5)
end)

t.case("some secret doors, and every locked one, have treasure behind them", function()
  local behind = { S = 0, L = 0 }
  for seed = 1, 12 do
    local data = support.generated(1, seed):data()
    local safe = terrain.grid(data):distances({ to = { data.exit } })
    for _, fixture in pairs(data.fixtures) do
      for _, near in ipairs(safe[fixture.cell] and {} or grid.area(data, fixture.cell, { type = "square", radius = 3 })) do
        local symbol = data.tiles:sub(near, near)
        behind[symbol] = behind[symbol] and behind[symbol] + 1
      end
    end
    behind.L = behind.L - support.count(data.tiles, "L")
  end
  holds(behind.S >= 3 and behind.L >= 0)
end)

t.case("every third depth has a boss, who seals the stairs until it dies", function()
  for depth = 1, 15 do
    local field = support.generated(depth, 1)
    t.equal(#field:data().bosses, depth % 3 == 0 and 1 or 0, "depth " .. depth)
  end
  local field = support.generated(3, 1)
  field:arrange(function(floor, hero)
    floor:teleport(hero, floor.data.exit)
  end)
  t.equal(field:refusal("interact"), "funcy:sealed")
  field:arrange(function(floor)
    floor:set_health(field:all("bone_warden")[1], 0)
  end)
  t.equal(field:refusal("interact"), nil)
end)

t.case("a seed gives the same maps whatever was done before, and another seed does not", function()
  local busy = support.generated(1, 7)
  busy.run:play("funcy:skilled", 30)
  while busy:data().depth < 3 or busy:data().shop do
    busy:descend()
  end
  local fresh = support.generated(3, 7):data()
  t.equal({ busy:data().tiles, busy:data().traps }, { fresh.tiles, fresh.traps })
  holds(support.generated(3, 8):data().tiles ~= fresh.tiles)
end)
