-- How a floor's tiles are drawn. A wall shows its face where open ground lies below it, and its top elsewhere.
local rl = require("riftloom")
local rules = require("funcy.lib.rules")
local terrain = require("funcy.lib.terrain")

local UNKNOWN = { "funcy:terrain/unknown_1", "funcy:terrain/unknown_2" }

-- Only a cache: the pointer moves far more often than the map changes.
local last = {}

local scenery = {}

---The legend's key for each wall's face, and the tiles that hide the face of a wall above them.
---@type table<string, string>, table<string, boolean>
local FACES, HIDES_FACE = {}, { [terrain.UNSEEN.symbol] = true }
for _, tile in ipairs(rl.list("funcy:tile")) do
  HIDES_FACE[tile.symbol] = tile.themed == "wall"
  FACES[tile.symbol] = tile.themed == "wall" and not tile.sprites and tile.symbol .. " face" or nil
end

---@param floor funcy.Floor
---@return {wall: any, floor: any} surfaces
function scenery.surfaces(floor)
  return floor.data.shop and rules.shop or floor:theme()
end

---@param floor funcy.Floor
---@return table<string, TileLook>
function scenery.legend(floor)
  local surfaces = scenery.surfaces(floor)
  local legend = {
    [terrain.UNSEEN.symbol] = { sprites = UNKNOWN, team = surfaces.wall.color, glyph = " ", color = "#00000000" },
  }
  for _, tile in ipairs(rl.list("funcy:tile")) do
    local base = surfaces[tile.themed]
    local look = {
      sprites = tile.sprites or base.sprites,
      over = tile.over,
      edge = tile.edge or not tile.sprites and base.edge or nil,
      glyph = tile.glyph or base.glyph,
      color = tile.color or base.color,
      name = rl.text(tile.name),
    }
    if not tile.looks_like then legend[tile.symbol] = look end
    if FACES[tile.symbol] and not tile.looks_like then
      local face = table.clone(look)
      face.sprites, face.edge = base.faces or look.sprites, not base.faces and look.edge or nil
      legend[FACES[tile.symbol]] = face
    end
  end
  return legend
end

---@param tiles string As they look.
---@param width integer
---@return string[] keys Of the legend, for each cell.
---@return Cell[] known The cells that have been seen.
function scenery.keys(tiles, width)
  if last.tiles == tiles and last.width == width then return last.keys, last.known end
  local keys, known = string.split(tiles, ""), {}
  for cell, symbol in ipairs(keys) do
    if symbol ~= terrain.UNSEEN.symbol then known[#known + 1] = cell end
  end
  for cell = 1, #keys - width do
    local face = FACES[keys[cell]]
    if face and not HIDES_FACE[keys[cell + width]] then keys[cell] = face end
  end
  last = { tiles = tiles, width = width, keys = table.freeze(keys), known = table.freeze(known) }
  return keys, known
end

return scenery
