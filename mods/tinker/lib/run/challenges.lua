-- Which optional constraints a run was begun with.
local list = require("core.lib.list")
local rl = require("riftloom")

local challenges = {}

---@param id string A `tinker:challenge`.
---@return string name What `--option` calls it: another mod's keeps its whole id, since two may share a name.
function challenges.option(id)
  return (id:gsub("^tinker:", ""))
end

---@param game Game
---@param id string
---@return boolean
function challenges.is_on(game, id)
  return game.setup.options[challenges.option(id)] == "on"
end

---@param game Game
---@return string[] statuses Those that the player's squads have in every battle.
function challenges.statuses(game)
  return list.map(rl.list("tinker:challenge"), function(challenge)
    return challenges.is_on(game, challenge.id) and challenge.status or nil
  end)
end

---Has one type of node take the place of another while a challenge is on.
---@param id string
---@param old string
---@param new string
---@return fun(type: string, game: Game): string? listener For `tinker:node_chosen`.
function challenges.replacing(id, old, new)
  return function(type, game)
    return type == old and challenges.is_on(game, id) and new or nil
  end
end

return challenges
