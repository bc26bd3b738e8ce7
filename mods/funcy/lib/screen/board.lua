-- The map, as far as the player knows it.
local combat = require("funcy.lib.combat")
local directions = require("funcy.lib.directions")
local effects = require("funcy.lib.effects")
local grid = require("riftloom.grid")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local looks = require("funcy.lib.looks")
local rl = require("riftloom")
local routes = require("funcy.lib.routes")
local scenery = require("funcy.lib.screen.scenery")
local senses = require("funcy.lib.senses")
local terrain = require("funcy.lib.terrain")
local words = require("funcy.lib.screen.words")

local TILE_SIZE, SHOP_TILE_SIZE, TORCH_SCALE = 46, 80, 9

-- The smallest window shows this many whole rows above and below the camera, which is less than the hero sees.
local ROWS_IN_VIEW = 5

local board = {}

---The tiles on show. With the whole map unveiled, secret doors still pass for walls.
---@param floor funcy.Floor
---@return string
function board.tiles(floor)
  return floor.journey.unveiled and terrain.apparent(floor.data.tiles) or floor.data.seen
end

---@param floor funcy.Floor
---@param who funcy.Actor
---@return boolean
function board.shows(floor, who)
  if senses.notices(floor, who) then return true end
  if who.side == "bystander" and not terrain.at(floor.data.seen, who.cell).unseen then return true end
  return floor.journey.unveiled == true and not who.disguise
end

---What the player believes lies on a cell.
---@param floor funcy.Floor
---@param item? funcy.Item
---@param who? funcy.Actor
---@return funcy.Item?
function board.apparent_item(floor, item, who)
  if who and who.disguise and (who.seen or floor.journey.unveiled) then
    return { id = who.disguise, cell = who.cell }
  end
  return item and (item.seen or floor.journey.unveiled) and item or nil
end

---@param floor funcy.Floor
---@param tiles string
---@return Piece[]
local function furnishings(floor, tiles)
  local pieces = {}
  ---@param cell Cell
  ---@param record any
  ---@param is_spent? boolean
  local function add(cell, record, is_spent)
    if terrain.at(tiles, cell).unseen then return end
    local sprite, name = is_spent and record.used_sprite or record.sprite, rl.text(record.name)
    local piece = { id = "ground_" .. #pieces, cell = cell, sprite = sprite, glyph = record.glyph, name = name }
    piece.flat, piece.faded, piece.team =
      true, is_spent, record.glyph == "^" and "bad" or record.cloud and "good" or nil
    pieces[#pieces + 1] = piece
  end
  for _, fixture in pairs(floor.data.fixtures) do
    add(fixture.cell, rl.get("funcy:fixture", fixture.id), fixture.used)
  end
  for _, trap in pairs(floor.data.traps) do
    if trap.known then add(trap.cell, rl.get("funcy:trap", trap.id), trap.disarmed) end
  end
  return pieces
end

---@param floor funcy.Floor
---@return Piece
local function torchlight(floor)
  return {
    id = looks.TORCH,
    cell = floor.hero.cell,
    sprite = "funcy:effects/torchlight",
    team = floor:theme().light,
    flat = true,
    scale = TORCH_SCALE,
    glyph = "@",
    name = rl.text("funcy:torchlight"),
  }
end

---The hero faces a foe beside them, or else the way of the last step to a side.
---@param floor funcy.Floor
---@param ui funcy.Ui
---@return boolean
local function faces_west(floor, ui)
  local foe = senses.adjacent_threats(floor)[1]
  if not foe then return ui.faces_west == true end
  return foe.cell == floor.hero.cell - 1
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@param tiles string
---@param in_sight table<Cell, boolean>
---@return Piece[]
local function pieces_of(floor, ui, tiles, in_sight)
  local pieces, journey = list.extend({ torchlight(floor) }, furnishings(floor, tiles)), floor.journey
  ---@param item? funcy.Item
  local function add_item(item)
    if not item then return end
    pieces[#pieces + 1] = looks.item(journey, item, item.cell)
    pieces[#pieces].name = words.item(journey, item)
  end
  for _, item in pairs(floor.data.items) do
    add_item(board.apparent_item(floor, item))
  end
  for _, who in ipairs(floor.data.actors) do
    if who.disguise then add_item(board.apparent_item(floor, nil, who)) end
    local might_show = in_sight[who.cell] or who.side == "bystander" or journey.unveiled
    if might_show and board.shows(floor, who) then
      local piece = looks.actor(floor, who)
      piece.name, pieces[#pieces + 1] = rl.text(floor:name(who)), piece
      if who == floor.hero then piece.flip = faces_west(floor, ui) end
    end
  end
  return pieces
end

---Where an aimed command could land, in each direction, and what it would catch there.
---@param floor funcy.Floor
---@param command Command
---@return Mark[]
local function aim_marks(floor, command)
  local item, marks = floor.hero.pack[command.slot], {}
  local record = item and items.is_known(floor.journey, item) and items.record(item)
  local radius = record and (record.bursts or command.type == "use") and effects.values(record.effects).radius
  for _, offset in ipairs(directions.offsets(floor.data)) do
    local from, cell, line = floor.hero.cell, floor.hero.cell, {}
    local stop = item and combat.flight(floor, offset) or from + offset
    while cell ~= stop and not floor:tile(cell + offset).solid do
      cell = cell + offset
      line[#line + 1] = cell
    end
    local blast = radius and line[1] and grid.area(floor.data, cell, { type = "diamond", radius = radius })
    marks[#marks + 1] = blast and { cells = blast, color = "bad", style = "outline" } or nil
    marks[#marks + 1] = { cells = line, color = "warning", name = rl.text("funcy:aim") }
  end
  return marks
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return Mark[]
local function marks_of(floor, ui)
  local data, marks = floor.data, ui.aiming and aim_marks(floor, ui.aiming) or {}
  for _, who in ipairs(data.actors) do
    if who.warning then
      table.insert(marks, { cells = who.warning.cells, color = "enemy" })
      table.insert(marks, { cells = who.warning.cells, color = "text", style = "target" })
      table.insert(
        marks,
        { cells = who.warning.cells, color = "#400810", style = "hatch", name = rl.text("funcy:danger") }
      )
    end
  end
  local path = ui.hover and not ui.aiming and not terrain.at(data.seen, ui.hover).solid and routes.to(floor, ui.hover)
  if path and #path > 1 then
    local walk = { floor.hero.cell }
    for index = #path, 1, -1 do
      list.extend(walk, grid.line(data, walk[#walk], path[index]))
    end
    table.insert(marks, { cells = walk, color = "#f2cf7e90", style = "path" })
  end
  return marks
end

---The hero's cell, moved up or down as far as it takes to show the foes in sight.
---@param floor funcy.Floor
---@param in_sight Cell[]
---@return Cell
local function camera_cell(floor, in_sight)
  local width, here, up, down = floor.data.width, floor.hero.cell, 0, 0
  local row = math.floor((here - 1) / width)
  for _, cell in ipairs(in_sight) do
    local rows = math.floor((cell - 1) / width) - row
    local who = math.abs(rows) > ROWS_IN_VIEW and floor:fighter_at(cell)
    if who and who.side == "monsters" and senses.notices(floor, who) then
      up, down = math.min(up, rows + ROWS_IN_VIEW), math.max(down, rows - ROWS_IN_VIEW)
    end
  end
  return here + math.clamp(up + down, -ROWS_IN_VIEW, ROWS_IN_VIEW) * width
end

---@param floor funcy.Floor
---@param ui funcy.Ui
---@return BoardWidget
function board.draw(floor, ui)
  local data, tiles, field = floor.data, board.tiles(floor), senses.field(floor)
  local in_sight, shaded, symbols, known = table.create(#tiles), {}, scenery.keys(tiles, data.width)
  for _, cell in ipairs(field) do
    in_sight[cell] = true
  end
  for _, cell in ipairs(data.shop and {} or known) do
    if not in_sight[cell] then shaded[#shaded + 1] = cell end
  end
  return {
    type = "board",
    -- A new id for each floor keeps the last one on show until its cues have played.
    id = "floor_" .. data.number,
    columns = data.width,
    rows = data.height,
    tiles = symbols,
    legend = scenery.legend(floor),
    shaded = shaded,
    pieces = pieces_of(floor, ui, tiles, in_sight),
    marks = marks_of(floor, ui),
    camera = { cell = camera_cell(floor, field), tile_size = data.shop and SHOP_TILE_SIZE or TILE_SIZE },
    beyond = terrain.UNSEEN.symbol,
    minimap = not data.shop,
    action = { type = "press" },
    hover = { type = "hover" },
    focus = ui.looking,
    cursor = ui.looking and floor.hero.cell or nil,
  }
end

return board
