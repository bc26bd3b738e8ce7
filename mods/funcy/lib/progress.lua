-- Experience, levels and the choices that come with them.
local effects = require("funcy.lib.effects")
local list = require("core.lib.list")
local prompts = require("funcy.lib.prompts")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local skills = require("funcy.lib.skills")

local progress = {}

---@param level integer
---@return integer xp The total that reaches it.
function progress.threshold(level)
  local given = rules.levels.thresholds
  if level <= #given + 1 then return given[level - 1] or 0 end
  local total, gap = given[#given], math.max(1, given[#given] - given[#given - 1])
  for _ = #given + 2, level do
    gap = math.round(gap * (100 + rules.levels.growth_percent) / 100)
    total = total + gap
  end
  return total
end

---@param floor funcy.Floor
---@param xp integer
function progress.gain(floor, xp)
  local hero = floor.hero
  hero.xp = hero.xp + xp
  while hero.xp >= progress.threshold(hero.level + 1) do
    hero.level, hero.unspent = hero.level + 1, (hero.unspent or 0) + 1
    hero.max_hp, hero.hp = hero.max_hp + rules.levels.hp, hero.hp + rules.levels.hp
    floor:say("funcy:log_level", { level = hero.level, hp = rules.levels.hp }, "good")
  end
end

---@param attribute boolean
---@return funcy.Option[]
function progress.boons(attribute)
  local boons = list.filter(rl.list("funcy:boon"), function(boon)
    return boon.attribute == attribute
  end)
  table.sort(boons, function(a, b)
    return a.order < b.order or (a.order == b.order and a.id < b.id)
  end)
  return list.map(boons, function(boon)
    local values = effects.values(boon.effects)
    return { name = boon.name, detail = boon.description, values = values, sprite = boon.icon, effects = boon.effects }
  end)
end

---@param hero funcy.Hero
---@return funcy.Option[] options Each skill that has a rank left to learn.
local function lessons(hero)
  return list.map(rl.list("funcy:skill"), function(record)
    local known = skills.learned(hero, record.id)
    local rank = known and known.rank + 1 or 1
    local figures = record.ranks[rank]
    return figures
      and {
        name = known and "funcy:skill_rank" or record.name,
        detail = record.description,
        values = { skill = record.name, rank = rank, power = figures.power, cooldown = figures.cooldown },
        sprite = record.icon,
        effects = { { id = "funcy:learn", params = { skill = record.id } } },
      }
  end)
end

---Asks the choices of one unspent level. Its offers are drawn only now, so they follow the picks before.
---@param floor funcy.Floor
function progress.offer(floor)
  local hero = floor.hero
  if not hero.unspent or floor.data.prompts[1] then return end
  local values = { level = hero.level - hero.unspent + 1 }
  hero.unspent = hero.unspent > 1 and hero.unspent - 1 or nil
  local drawn = floor.game:dice("funcy:offers"):shuffled(list.extend(lessons(hero), progress.boons(false)))
  local offers = table.move(drawn, 1, math.min(#drawn, rules.levels.offers), 1, {})
  local title = "funcy:level_reached"
  prompts.ask(
    floor,
    { title = title, text = "funcy:choose_attribute", values = values, options = progress.boons(true) }
  )
  prompts.ask(floor, { title = title, text = "funcy:choose_boon", values = values, options = offers })
end

return progress
