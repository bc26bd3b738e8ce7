-- What lasts from floor to floor: the hero, and the record of the run.
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local pack = require("funcy.lib.pack")
local progress = require("funcy.lib.progress")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local skills = require("funcy.lib.skills")

---@class funcy.Hero: funcy.Actor
---@field level integer
---@field xp integer
---@field str integer
---@field agi integer
---@field int integer
---@field might integer ATK from boons.
---@field gold integer
---@field pack funcy.Item[]
---@field skills funcy.Skill[]
---@field guise? funcy.Guise For a hero who is a guest from another game.
---@field unspent? integer Levels whose choices are still to be offered.
---@field hurried? boolean It has had the extra action of this turn.

---@class funcy.Journey
---@field covers table<string, integer>
---@field known table<string, boolean> Kinds of item that have been identified.
---@field found table<string, boolean> Uniques that have appeared.
---@field quests table<string, "active"|"done"|"failed">
---@field floors integer How many have been entered.
---@field turns integer
---@field deepest integer
---@field kills integer
---@field gold integer Collected, whether or not it was spent.
---@field captive_depth? integer
---@field fast_sight? boolean Walls do not block the player's sight.
---@field unveiled? boolean The whole map is on show,
---@field peeked? boolean or ever was.

local journey = {}

---@param kit_id? string
---@return funcy.Hero
function journey.hero(kit_id)
  local kit = rl.get("funcy:kit", kit_id or rules.hero.kit)
  ---@type funcy.Hero
  local hero = {
    id = 1,
    side = "hero",
    cell = 0,
    hp = kit.hp,
    max_hp = kit.hp,
    level = kit.level,
    xp = progress.threshold(kit.level),
    str = kit.str,
    agi = kit.agi,
    int = kit.int,
    might = 0,
    gold = 0,
    pack = {},
    skills = {},
  }
  for _, id in ipairs(kit.items) do
    local item = { id = id }
    if items.is_gear(item) then
      item.appraised, item.worn = true, not pack.displaced_by(hero, item) or nil
    end
    pack.add(hero, item)
  end
  for _, id in ipairs(kit.skills) do
    skills.learn(hero, id)
  end
  return hero
end

---@param game Game
---@param hero funcy.Hero
---@return funcy.Journey
function journey.begin(game, hero)
  local dice = game:dice("funcy:journey")
  return {
    covers = items.shuffle_covers(dice),
    known = list.to_set(list.map(hero.pack, function(item)
      return item.id
    end)),
    found = {},
    quests = {},
    floors = 0,
    turns = 0,
    deepest = 0,
    kills = 0,
    gold = 0,
    captive_depth = dice:chance(rules.escort.chance) and dice:pick(rules.escort.depths) or nil,
    fast_sight = game.setup.options.sight == "fast" or nil,
  }
end

return journey
