-- Turns a node of an act into a battle: its map, its mission and its enemies, all drawn from the act's region.
local classes = require("emblem.lib.classes")
local drafts = require("emblem.lib.generation.drafts")
local encounters = require("emblem.lib.encounters")
local enemies = require("emblem.lib.generation.enemies")
local layout = require("emblem.lib.generation.layout")
local list = require("core.lib.list")
local recruits = require("emblem.lib.recruits")
local reinforcements = require("emblem.lib.reinforcements")
local rl = require("riftloom")
local rules = require("emblem.lib.rules")
local units = require("emblem.lib.units")

---@class BattleRequest
---@field region string
---@field node string "boss", or a key of the region's `missions`: "battle", "elite", "recruit".
---@field party Unit[] Those deployed. The plan has copies.
---@field row? integer Of the node map, from 0.
---@field rewinds? integer
---@field boon? Boon
---@field recruit_perks? Perks
---@field mission? string In place of a random one.
---@field boss? string A unit, in place of one of the region's. It needs a `mission`.

local BOSS_ZONE = { x = { 85, 100 }, y = { 25, 75 } }
local ENCOUNTER_PAR = 5

---@type table<string, boolean>
local IS_SLOW = {}
for _, tile in ipairs(rl.list("emblem:terrain")) do
  IS_SLOW[tile.id] = tile.costs["emblem:infantry"] ~= 1
end

local generation = {}

---@param game Game
---@param region string
---@param bonus? integer From upgrades and blessings.
---@return integer min
---@return integer max
function generation.deploy_limits(game, region, bonus)
  local limits = rl.get("emblem:region", region).deploy
  local more = (bonus or 0) + rules.difficulty(game).deploy_limit_bonus
  return math.max(1, limits[1] + more), math.max(1, limits[2] + more)
end

---@param chance integer
---@param bonus integer
---@return integer percent
function generation.capped_fog(chance, bonus)
  return math.min(rules.standard.fog_cap, chance + bonus)
end

---@param game Game
---@param region string
---@return integer percent
function generation.fog_chance(game, region)
  return generation.capped_fog(rl.get("emblem:region", region).fog_chance, rules.difficulty(game).fog_chance_bonus)
end

---@param game Game
---@param entries? any[]
---@param row integer
---@return string? id
local function choose(game, entries, row)
  local entry = game:dice("emblem:maps"):weighted(entries or {}, function(candidate)
    return rules.allows(game, candidate) and row >= (candidate.from_row or 0) and candidate.weight or 0
  end)
  return entry and entry.id
end

---@param spans integer[][]
---@param row integer
---@return integer[]?
local function for_row(spans, row)
  return spans[math.min(row + 1, #spans)]
end

---@param game Game
---@param region any
---@param request BattleRequest
---@param mission any
---@return integer count With the boss.
local function enemy_count(game, region, request, mission)
  local span = request.node == "boss" and region.boss_extra or for_row(region.extra_by_row, request.row or 0)
  local extra = span and game:dice("emblem:enemies"):roll(span[1], math.max(span[1], span[2])) or 0
  local count = math.clamp(#request.party + extra + mission.extra_enemies, 1, region.enemy_cap)
  return count + rules.difficulty(game).enemy_count_bonus
end

---@param draft Draft
---@param plan BattlePlan
---@param mission any
---@param definition? string Without it, a captain from the pool.
---@return Unit?
local function make_boss(draft, plan, mission, definition)
  if definition then return reinforcements.muster(draft.game, definition, "enemy") end
  local captain = enemies.roll(draft.game, plan.source, plan.mustered, { captain = true, tactic = mission.boss.tactic })
  if not captain then return nil end
  local stats = {}
  for _, stat in ipairs(classes.GROWING) do
    stats[stat] = mission.boss.bonus
  end
  units.improve(captain, { stats = stats })
  captain.title = captain.title or "emblem:captain"
  return captain
end

---@param draft Draft
---@param plan BattlePlan
---@param mission any
---@param count integer
---@param walks table<Cell, integer>
local function place_troops(draft, plan, mission, count, walks)
  for index, cell in ipairs(layout.spread(draft, mission.enemies, count, walks)) do
    local tactic = draft.dice:chance(mission.sentries) and rules.armoury.sentry_tactic or mission.tactic
    local enemy = enemies.roll(draft.game, plan.source, plan.mustered, { tactic = tactic, armed = index == 1 })
    if enemy then
      enemy.cell = cell
      table.insert(draft.units, enemy)
    end
  end
end

---@param draft Draft
---@param plan BattlePlan
---@param request BattleRequest
---@param mission any
---@param boss_definition? string
local function populate(draft, plan, request, mission, boss_definition)
  local game, region = draft.game, rl.get("emblem:region", request.region)
  local goals = layout.place_goals(draft, mission)
  layout.place_starts(draft, mission, #request.party)
  table.insert(draft.anchors, 1, draft.starts[1])
  local recruit = mission.recruit and recruits.roll(game, region.id, request.party, request.recruit_perks)
  if recruit then
    recruit.side, recruit.cell = "neutral", layout.spread(draft, mission.recruit, 1)[1]
  end
  local boss = (mission.boss or boss_definition) and make_boss(draft, plan, mission, boss_definition)
  if boss then
    boss.cell = mission.boss and mission.boss.on_goal and goals[1] or layout.spread(draft, BOSS_ZONE, 1)[1]
  end
  local walks = drafts.connect(draft)
  place_troops(draft, plan, mission, enemy_count(game, region, request, mission) - (boss and 1 or 0), walks)
  draft.units[#draft.units + 1] = boss or nil
  draft.units[#draft.units + 1] = recruit or nil
  local waves = mission.waves
  if waves then
    local landings = layout.spread(draft, waves.zone, waves.size + 1)
    plan.waves =
      { every = waves.every, size = waves.size, left = waves.count, cells = landings, tactic = mission.tactic }
  end
  drafts.connect(draft)
end

---@param plan BattlePlan
---@param base integer
---@return integer turns
local function par(plan, base)
  local tiles, weights, slow = plan.map.tiles, rules.standard.par, 0
  for _, tile in ipairs(tiles) do
    if IS_SLOW[tile] then slow = slow + 1 end
  end
  local foes = list.sum(plan.units, function(unit)
    return unit.side == "enemy" and 1 or 0
  end)
  return base
    + math.ceil((weights.per_enemy * foes + weights.per_cell * #tiles + math.floor(100 * slow / #tiles)) / 100)
end

---@param game Game
---@param request BattleRequest
---@param boss? any An entry of the region's `bosses`.
---@return BattlePlan
local function generate(game, request, boss)
  local region, row, dice = rl.get("emblem:region", request.region), request.row or 0, game:dice("emblem:maps")
  local mission_id = request.mission or boss and boss.mission or choose(game, region.missions[request.node], row)
  if not mission_id then error(string.format("`%s` has no mission for a `%s` node", region.id, request.node), 0) end
  local mission = rl.get("emblem:mission", mission_id)
  local template = rl.get("emblem:template", boss and boss.template or assert(choose(game, region.templates, row)))
  local levels = not boss and for_row(region.levels_by_row, row) or region.levels
  local draft = drafts.new(game, template, region.sizes[boss and #region.sizes or dice:roll(1, #region.sizes)])
  ---@type BattlePlan
  local plan = {
    name = template.name,
    map = { width = draft.width, height = draft.height, tiles = draft.tiles },
    units = draft.units,
    objective = rl.copy(mission.objective),
    fog = not boss and dice:chance(generation.fog_chance(game, region.id)),
    source = { region = region.id, levels = rl.copy(levels), template = template.id },
    mustered = {},
    stores = draft.stores,
  }
  drafts.run(draft, template.steps)
  populate(draft, plan, request, mission, boss and boss.unit)
  drafts.run(draft, template.finish)
  if #template.finish > 0 then drafts.connect(draft) end
  plan.starts, plan.par = draft.starts, par(plan, mission.par)
  return plan
end

---@param game Game
---@param request BattleRequest
---@param encounter string
---@return BattlePlan
local function stage(game, request, encounter)
  local plan = encounters.plan(game, encounter, true)
  local starts = plan.starts --[[@as Cell[] ]]
  local taken, open = list.to_set(starts), {}
  plan.source = { region = request.region, levels = rl.copy(rl.get("emblem:region", request.region).levels) }
  plan.mustered, plan.par = {}, par(plan, ENCOUNTER_PAR)
  for _, unit in ipairs(plan.units) do
    local class = units.class(unit).id
    taken[unit.cell], plan.mustered[class] = true, (plan.mustered[class] or 0) + 1
  end
  for cell, tile in ipairs(plan.map.tiles) do
    if drafts.is_firm(tile) and not taken[cell] then open[#open + 1] = cell end
  end
  table.move(drafts.nearest(plan.map, open, starts[1]), 1, #request.party - #starts, #starts + 1, starts)
  return plan
end

---@param game Game
---@param request BattleRequest
---@return any entry
local function choose_boss(game, request)
  if request.boss then return { unit = request.boss } end
  local entry = game:dice("emblem:maps"):pick(rl.get("emblem:region", request.region).bosses)
  return entry or error(string.format("`%s` has no `bosses`", request.region), 0)
end

---@param game Game
---@param request BattleRequest
---@return BattlePlan
function generation.plan(game, request)
  local boss = request.node == "boss" and choose_boss(game, request) or nil
  local plan = boss and boss.encounter and stage(game, request, boss.encounter) or generate(game, request, boss)
  for index, member in ipairs(request.party) do
    local unit = rl.copy(member)
    unit.cell = plan.starts[index]
    table.insert(plan.units, index, unit)
  end
  plan.rewinds, plan.boon = request.rewinds, request.boon and rl.copy(request.boon)
  return plan
end

return generation
