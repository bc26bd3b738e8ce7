-- Lays out a floor: its tiles, stairs and traps. It depends on nothing but its dice and its plan.
local directions = require("funcy.lib.directions")
local drafts = require("funcy.lib.map.drafts")
local generators = require("funcy.lib.map.generators")
local grid = require("riftloom.grid")
local list = require("core.lib.list")
local params = require("core.lib.params")
local rl = require("riftloom")
local routes = require("funcy.lib.routes")
local rules = require("funcy.lib.rules")
local terrain = require("funcy.lib.terrain")
local vaults = require("funcy.lib.map.vaults")

---@class funcy.Layout: funcy.Map
---@field rooms funcy.Room[]
---@field start Cell
---@field exit Cell
---@field traps funcy.Trap[]
---@field spots Cell[] Bare floor that can be reached safely, nearest the start first.
---@field hidden_room? Cell[]
---@field locked_room? Cell[]

local MOST_TRIES = 200
local LEAST_SPOTS = 100

local layout = {}

---@param draft funcy.Draft
---@param theme any
---@param has_pits boolean
---@return funcy.Trap[]
local function lay_traps(draft, theme, has_pits)
  local ids, open, traps = {}, draft:find_all(drafts.FLOOR), {}
  for index = 1, theme.traps do
    ids[index] = draft.dice:weighted(rl.list("funcy:trap"), function(trap)
      return (has_pits or not trap.drops) and trap.weight or 0
    end).id
  end
  for _, scattered in ipairs(theme.scatter) do
    if scattered.trap then list.extend(ids, table.create(scattered.count, scattered.trap)) end
  end
  for index = 1, math.min(#ids, #open) do
    local cell = table.remove(open, draft.dice:roll(1, #open))
    traps[index] = { id = ids[index], cell = cell, known = rl.get("funcy:trap", ids[index]).cloud or nil }
  end
  return traps
end

---Whether the hero can get from anywhere to anywhere, wherever a slide is cut short, with no key and no risk.
---@param walker funcy.Walker
---@param reached Cell[] From the start.
---@return boolean
local function is_sound(walker, reached)
  local offsets, sources, ground = directions.offsets({ width = walker.width, height = 0 }), {}, table.clone(reached)
  local listed, index = list.to_set(ground), 1
  while ground[index] do
    local cell = ground[index]
    for _, offset in ipairs(offsets) do
      local beside, landing = cell + offset, routes.landing(walker, cell, offset)
      if landing then
        sources[landing] = sources[landing] or {}
        table.insert(sources[landing], cell)
      end
      local tile = terrain.at(walker.tiles, beside)
      if
        not listed[beside]
        and not walker.avoid[beside]
        and (not tile.solid or (tile.opens_to and not tile.locked))
      then
        listed[beside] = true
        ground[#ground + 1] = tile.damage == 0 and beside or nil
      end
    end
    index = index + 1
  end
  local returning, can_return = { reached[1] }, { [reached[1]] = true }
  for _, cell in ipairs(returning) do
    for _, source in ipairs(sources[cell] or {}) do
      if not can_return[source] then
        can_return[source], returning[#returning + 1] = true, source
      end
    end
  end
  return #returning == #ground
end

---@param draft funcy.Draft
---@return boolean whole No open ground of any kind is walled off.
local function is_in_one_piece(draft)
  local costs = {}
  for _, tile in ipairs(rl.list("funcy:tile")) do
    costs[tile.symbol] = (not tile.solid or tile.opens_to) and 1 or nil
  end
  return #grid.new({ width = draft.width, height = draft.height, tiles = draft.tiles, costs = costs }):regions() == 1
end

---@param plan funcy.FloorPlan
---@param theme any
---@param dice Dice
---@return funcy.Layout? layout Nil if it came out unfit to play,
---@return string? flaw for this reason.
local function attempt(plan, theme, dice)
  local draft, generator = drafts.new(rules.floors, dice), generators:get(theme.generator.id)
  generator.carve(draft, params.merge(generator.params, theme.generator.params))
  local open = draft:find_all(drafts.FLOOR)
  if #open < LEAST_SPOTS then return nil, string.format("had %d cells of floor, and needs %d", #open, LEAST_SPOTS) end
  if not is_in_one_piece(draft) then return nil, "had open ground that was walled off from the rest" end
  local has_boss = layout.is_guarded(plan)
  local has_pits = not (plan.no_pits or has_boss or plan.climbing or plan.depth >= rules.floors.last_depth)
  local traps = lay_traps(draft, theme, has_pits)
  local avoid = list.to_set(list.map(traps, function(trap)
    return trap.cell
  end))
  local start, walker =
    assert(dice:pick(open), "there is floor"), { tiles = table.concat(draft.tiles), width = draft.width, avoid = avoid }
  local _, reached = routes.search(walker, start)
  local spots = list.filter(reached, function(cell)
    return cell ~= start and draft.tiles[cell] == drafts.FLOOR
  end)
  -- No trap, lava or ice may cut off any of the floor.
  if avoid[start] or #spots < #open - #traps - 1 or not is_sound(walker, reached) then
    return nil, "had floor that was out of reach without a key, a trap or a risk"
  end

  local exit = table.remove(spots, dice:roll(math.floor(#spots * 0.8), #spots))
  local built = { width = draft.width, height = draft.height, rooms = draft.rooms, start = start, exit = exit }
  built.traps, built.spots = traps, spots
  for _, vault in ipairs(plan.climbing and {} or { "hidden_room", "locked_room" }) do
    local door = vault == "hidden_room" and "funcy:secret_door" or "funcy:locked_door"
    built[vault] = dice:chance(rules.floors[vault .. "_chance"]) and vaults.cut(draft, door, reached) or nil
    -- Marked until both are cut, so that neither opens off the other or breaks into it.
    draft:paint(built[vault] or {}, drafts.WALL, "vault")
  end
  vaults.hide_short_cut(draft)
  draft:paint(draft:find_all("vault"), "vault", drafts.FLOOR)
  draft.tiles[exit] = terrain.symbol(has_boss and "funcy:sealed_stairs" or terrain.stairs(plan))
  built.tiles = table.concat(draft.tiles)
  return built
end

---@param plan funcy.FloorPlan
---@return boolean
function layout.is_guarded(plan)
  local theme = terrain.theme(plan.depth)
  return not plan.climbing and not plan.resting and plan.depth == theme.depths[2] and theme.bosses[1] ~= nil
end

---@param plan funcy.FloorPlan
---@param dice Dice
---@return funcy.Layout
function layout.generate(plan, dice)
  local theme, built, flaw = terrain.theme(plan.depth), nil, nil
  for _ = 1, MOST_TRIES do
    built, flaw = attempt(plan, theme, dice)
    if built then return built end
  end
  local id, complaint =
    theme.generator.id, "%s: the generator `%s` made no playable floor for `%s` in %d tries: the last %s"
  error(string.format(complaint, generators:origin(id), id, theme.id, MOST_TRIES, flaw), 0)
end

---Reads a map drawn in the symbols of tiles, with `@` for the hero.
---@param rows string[]
---@return funcy.Layout
function layout.read(rows)
  local drawn, width = table.concat(rows), #rows[1]
  local built = { width = width, height = #rows, rooms = {}, traps = {}, spots = {}, exit = 1 }
  built.start, built.tiles = drawn:find("@", 1, true), drawn:gsub("@", drafts.FLOOR)
  if not built.start or #drawn ~= width * #rows then error("a map needs rows of one length, and an `@`") end
  for cell = 1, #drawn do
    local tile = terrain.at(built.tiles, cell)
    if not tile then error(string.format("no tile has the symbol `%s`", drawn:sub(cell, cell))) end
    local is_border = cell <= width or cell > #drawn - width or cell % width <= 1
    if is_border and (not tile.solid or tile.breakable or tile.opens_to) then error("a map needs a border of `X`") end
    if tile.exit then built.exit = cell end
  end
  return built
end

return layout
