-- What a new player is told, and when. A rule here gives a hint's name once it matters.
local focus = require("tinker.lib.screen.focus")
local list = require("core.lib.list")
local rl = require("riftloom")
local spells = require("tinker.lib.battle.spells")

-- The control whose key fills a hint's `{key}`.
local KEYS =
  { select = "tinker:next_squad", attack = "tinker:next_target", advance = "tinker:danger", army = "tinker:army" }

local hints = {}

---@param name string|false
---@return Hint|false
function hints.show(name)
  if not name then return false end
  return { id = "tinker:" .. name, text = rl.text("tinker:hint." .. name, { key = KEYS[name] and rl.key(KEYS[name]) }) }
end

---@param battle TinkerBattle
---@return boolean
local function is_fighting(battle)
  return battle.data.turns ~= nil and not battle:is_over()
end

---@param battle TinkerBattle
---@param ui TinkerBattleUi
---@return string|false
function hints.board(battle, ui)
  if not is_fighting(battle) or ui.spell or ui.artifact or focus.enemy(battle, ui) then return false end
  local selected = focus.selected(battle, ui)
  if not selected then return battle:turn() == 1 and "select" end
  if #focus.targets(battle, selected) > 0 then return "attack" end
  return selected.moves > 0 and not selected.attacked and "advance"
end

---Once blows have been struck, while a spell can be cast.
---@param battle TinkerBattle
---@return string|false
function hints.spells(battle)
  local is_ready = is_fighting(battle)
    and battle.data.last_blow
    and list.find(battle.data.spells, function(id)
      return not spells.check_ready(battle, id)
    end)
  return is_ready and "spells" or false
end

---For the button that begins the battle, and then ends each turn.
---@param battle TinkerBattle
---@return string|false
function hints.finish(battle)
  if not battle.data.turns then return "deploy" end
  local busy = list.find(battle:side("player"), function(squad)
    return not squad.moved and not squad.attacked or #focus.targets(battle, squad) > 0
  end)
  return is_fighting(battle) and not busy and "end_turn"
end

return hints
