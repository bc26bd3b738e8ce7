-- The numbers of a hero or a monster, derived from content so that they follow a reload.
local items = require("funcy.lib.items")
local rl = require("riftloom")
local rules = require("funcy.lib.rules")

local figures = {}

---@param who funcy.Actor Anyone but the hero.
---@return any record A `funcy:monster`.
function figures.record(who)
  return rl.get("funcy:monster", who.definition --[[@as string]])
end

---@param who funcy.Actor
---@return integer depths How far it is below its kind's first depth.
local function seniority(who)
  local depths = figures.record(who).depths
  return depths and math.max(0, who.depth - depths[1]) or 0
end

---@param who funcy.Actor
---@param field "hp"|"xp"
---@return number
local function grown(who, field)
  local percent = 100 + rules.monsters.growth_percent * seniority(who)
  return math.floor(figures.record(who)[field] * percent / 100) / (who.halved and 2 or 1)
end

---@param hero any
---@param figure "attack"|"armour"|"accuracy"
---@return integer
function figures.gear(hero, figure)
  local total = 0
  for _, item in ipairs(hero.pack) do
    if item.worn then total = total + items.figure(item, figure) end
  end
  return total
end

---@param monster funcy.Actor
---@return integer
function figures.max_hp(monster)
  return math.ceil(grown(monster, "hp"))
end

---@param monster funcy.Actor
---@return integer
function figures.xp(monster)
  return monster.worthless and 0 or math.floor(grown(monster, "xp"))
end

---@param who any
---@return integer
function figures.attack(who)
  if who.pack then return rules.hero.attack + who.str + who.might + figures.gear(who, "attack") end
  local growth = math.floor(seniority(who) / rules.monsters.depths_per_attack)
  return figures.record(who).attack + growth - (who.halved and 1 or 0)
end

---@param who any
---@return integer
function figures.armour(who)
  return who.pack and figures.gear(who, "armour") or figures.record(who).armour
end

---@param who any
---@return integer
function figures.agility(who)
  return who.agi or figures.record(who).agi
end

---@param attacker any
---@param target any
---@return integer percent
function figures.hit_chance(attacker, target)
  local combat = rules.combat
  local edge = figures.agility(attacker) - figures.agility(target)
  local chance = combat.hit + combat.hit_per_agi * edge + (attacker.pack and figures.gear(attacker, "accuracy") or 0)
  return math.clamp(chance, combat.least_hit, combat.most_hit)
end

---What is left of some damage after armour, weaknesses and immunities.
---@param target any
---@param amount integer
---@param element? string Physical by default.
---@return integer
function figures.damage(target, amount, element)
  element = element or "funcy:physical"
  if rl.get("funcy:element", element).armoured then amount = math.max(1, amount - figures.armour(target)) end
  local percent = not target.pack and figures.record(target).takes[element] or 100
  return math.floor(amount * percent / 100)
end

---@param hero funcy.Hero
---@return integer
function figures.perception(hero)
  return 1 + math.floor((hero.agi + hero.int) / 2)
end

---@param hero funcy.Hero
---@return integer percent
function figures.notice_chance(hero)
  return math.min(rules.search.most_chance, rules.search.chance_per_perception * figures.perception(hero))
end

---@param hero funcy.Hero
---@return integer percent
function figures.force_chance(hero)
  return math.min(100, rules.locks.chance + rules.locks.chance_per_str * hero.str)
end

---@param who funcy.Actor
---@return boolean
function figures.is_boss(who)
  return who.definition ~= nil and figures.record(who).mind.boss ~= nil
end

---That field of the first status that has it, such as `roots`.
---@param who funcy.Actor
---@param field string
---@return any value
---@return string? status
function figures.condition(who, field)
  if not who.statuses then return nil, nil end
  for _, status in ipairs(who.statuses) do
    local value = rl.get("funcy:status", status.id)[field]
    if value then return value, status.id end
  end
  return nil, nil
end

return figures
