-- Blows, wounds and deaths.
local figures = require("funcy.lib.figures")
local grid = require("riftloom.grid")
local ground = require("funcy.lib.ground")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local loot = require("funcy.lib.loot")
local mind = require("core.lib.mind")
local pack = require("funcy.lib.pack")
local progress = require("funcy.lib.progress")
local quests = require("funcy.lib.quests")
local rl = require("riftloom")
local roster = require("funcy.lib.roster")
local rules = require("funcy.lib.rules")
local senses = require("funcy.lib.senses")
local skills = require("funcy.lib.skills")
local statuses = require("core.lib.statuses")

---@class funcy.Harm
---@field source? funcy.Actor
---@field cause? string A locale key, if it is not the source's own blow.
---@field quiet? boolean It has been logged already.

---@class funcy.Blow
---@field percent? integer Of the attacker's ATK.
---@field parting? boolean At a hero who steps away.
---@field sure? boolean It cannot miss.

local combat = {}

---`function(floor, monster, killer)`: after its rewards.
local died = rl.hook("funcy:died")

---@param floor funcy.Floor
---@param monster funcy.Actor
local function reward(floor, monster)
  local xp = figures.xp(monster)
  floor.journey.kills = floor.journey.kills + 1
  floor.game:count("funcy:kills")
  if figures.is_boss(monster) then
    floor:gain_gold(xp * rules.monsters.boss_gold)
  elseif floor.game:dice("funcy:spoils"):chance(rules.monsters.gold_chance) then
    floor:gain_gold(xp)
  end
  progress.gain(floor, xp)
end

---@param floor funcy.Floor
---@param monster funcy.Actor
local function leave_belongings(floor, monster)
  local record, stolen = figures.record(monster), monster.loot
  monster.loot = nil
  if stolen then ground.drop(floor, stolen, monster.cell) end
  if record.drops then ground.drop(floor, { id = record.drops }, monster.cell) end
  if record.hoards and not floor.data.climbing then
    ground.drop(floor, loot.roll(floor, floor.game:dice("funcy:spoils")), monster.cell)
  end
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@param harm funcy.Harm
local function kill(floor, who, harm)
  local is_mine = harm.source == floor.hero
  local xp = is_mine and who.definition and figures.xp(who) or nil
  floor:report(who, { type = "funcy:died", xp = xp, is_boss = figures.is_boss(who) })
  if who == floor.hero then
    floor.game:count("losses")
    floor.data.ending = { way = "death", cause = harm.cause or (harm.source and floor:name(harm.source)) }
    return
  end
  roster.remove(floor.data, who)
  leave_belongings(floor, who)
  if is_mine and who.side == "monsters" and not who.worthless then reward(floor, who) end
  if who.quest then quests.finish(floor, who.quest) end
  if who.side == "ally" then quests.fail(floor, quests.ESCORT) end
  floor:unseal()
  mind.react(floor, who, "on_death", { source = harm.source })
  died:fire(floor, who, harm.source)
end

---Takes hit points, with nothing to soften it.
---@param floor funcy.Floor
---@param who funcy.Actor
---@param amount integer
---@param harm funcy.Harm
function combat.wound(floor, who, amount, harm)
  if who.hp == 0 or amount <= 0 or who.side == "bystander" then return end
  who.hp = math.max(0, who.hp - amount)
  if harm.source == floor.hero then senses.alert(who) end
  floor:unmask(who)
  local cause = not harm.quiet and harm.cause or nil
  floor:report(who, { type = "funcy:hurt", amount = amount, hp = who.hp, max_hp = who.max_hp, cause = cause })
  if who.hp == 0 then return kill(floor, who, harm) end
  if who ~= floor.hero then return mind.react(floor, who, "on_damaged", { source = harm.source, amount = amount }) end
  if harm.source or who.hp * 3 <= who.max_hp then floor:disturb() end
  skills.react(floor, "on_hurt")
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@param amount integer
---@param element? string
---@param harm funcy.Harm
function combat.hurt(floor, who, amount, element, harm)
  combat.wound(floor, who, figures.damage(who, amount, element), harm)
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@param amount integer
---@param cause? string A locale key. Without one, it is not logged.
function combat.heal(floor, who, amount, cause)
  amount = math.min(amount, who.max_hp - who.hp)
  if amount <= 0 then return end
  who.hp = who.hp + amount
  floor:report(who, { type = "funcy:healed", amount = amount, hp = who.hp, max_hp = who.max_hp, cause = cause })
end

---@param floor funcy.Floor
---@param attacker funcy.Actor
---@param target funcy.Actor
---@param blow? funcy.Blow
---@return integer damage What a hit would do.
function combat.forecast(floor, attacker, target, blow)
  local percent = blow and blow.percent or 100
  if attacker.definition and figures.record(attacker).range > 1 and floor:distance(attacker.cell, target.cell) == 1 then
    percent = rules.combat.point_blank_percent
  end
  local damage = figures.damage(target, math.floor(figures.attack(attacker) * percent / 100))
  if blow and blow.parting then return math.max(1, math.floor(damage * rules.combat.parting_percent / 100)) end
  local brand = attacker == floor.hero and pack.power(floor.hero, "brand")
  return damage + (brand and figures.damage(target, brand.amount, brand.element) or 0)
end

---Attacking ends invisibility.
---@param attacker funcy.Actor
function combat.break_cover(attacker)
  local _, status = figures.condition(attacker, "hides")
  if status then statuses.remove(attacker, status) end
end

---@param floor funcy.Floor
---@param attacker funcy.Actor
---@param target funcy.Actor
---@param blow? funcy.Blow
---@return boolean landed
function combat.strike(floor, attacker, target, blow)
  local hero, dice = floor.hero, floor.game:dice("funcy:combat")
  combat.break_cover(attacker)
  local lands = (blow and blow.sure) or dice:chance(figures.hit_chance(attacker, target))
  local damage = lands and combat.forecast(floor, attacker, target, blow) or nil
  local is_shot = attacker.definition and floor:distance(attacker.cell, target.cell) > 1
  floor:report(target, {
    type = "funcy:struck",
    striker = attacker.id,
    striker_name = floor:name(attacker),
    damage = damage,
    parting = blow and blow.parting,
    projectile = is_shot and figures.record(attacker).projectile or nil,
  })
  if target == hero then floor:disturb() end
  if attacker == hero then senses.alert(target) end
  if not damage then return false end
  combat.wound(floor, target, damage, { source = attacker })
  if attacker ~= hero then
    if target.hp > 0 then mind.react(floor, attacker, "on_hit", { target = target, amount = damage }) end
  elseif pack.wears_a_curse(hero) and floor.game:dice("funcy:curse"):chance(rules.curses.status_chance) then
    floor:afflict(hero, rules.curses.status)
  end
  return true
end

---Takes one unworn item from the hero's pack.
---@param floor funcy.Floor
---@param thief funcy.Actor
---@param victim funcy.Actor
function combat.steal(floor, thief, victim)
  local wanted = list.to_set(list.map(quests.list(floor.journey, "active"), function(quest)
    return quest.deliver and quest.deliver.category
  end))
  local loose = list.filter(victim == floor.hero and floor.hero.pack or {}, function(item)
    local category = items.category(item)
    return not item.worn and not category.bound and not wanted[category.id]
  end)
  local item = floor.game:dice("funcy:theft"):pick(loose)
  if not item then return end
  thief.loot = pack.take(floor.hero, item)
  floor:say("funcy:log_stolen", { name = floor:name(thief), item = items.label(floor.journey, item) }, "bad")
end

---Where something thrown by the hero stops.
---@param floor funcy.Floor
---@param offset integer
---@return Cell cell
---@return funcy.Actor? struck
function combat.flight(floor, offset)
  local cell = floor.hero.cell
  for _ = 1, rules.hero.throw_range do
    if floor:tile(cell + offset).solid then break end
    cell = cell + offset
    local struck = roster.at(floor.data, cell)
    if struck then return cell, struck end
  end
  return cell, nil
end

---@param floor funcy.Floor
---@param centre Cell
---@param radius integer
---@return Cell[] cells Those that a blast reaches.
function combat.blast_area(floor, centre, radius)
  return list.filter(grid.area(floor.data, centre, { type = "diamond", radius = radius }), function(cell)
    return floor:has_line(centre, cell)
  end)
end

---@param floor funcy.Floor
---@param area Cell[]
---@return funcy.Actor[]
function combat.caught_in(floor, area)
  return list.map(area, function(cell)
    return roster.at(floor.data, cell)
  end)
end

return combat
