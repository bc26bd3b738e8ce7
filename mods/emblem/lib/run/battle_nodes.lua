-- What the battle, elite, recruit and boss nodes have in common.
local bonuses = require("emblem.lib.run.bonuses")
local generation = require("emblem.lib.generation")
local rl = require("riftloom")
local spoils = require("emblem.lib.run.spoils")
local state = require("emblem.lib.run.state")
local w = require("core.lib.widgets")

local battle_nodes = {}

---@param game Game
---@param sort string
---@param node MapNode
---@return Widget
local function preview(game, sort, node)
  local act, terms = state.act(game), spoils.terms(sort)
  local _, most = generation.deploy_limits(game, act.region, bonuses.total(game, "deploy"))
  local is_full = sort == "recruit" and #state.of(game).roster >= bonuses.roster_limit(game)
  local rewards = rl.text("emblem:run.rewards_of", { taken = terms.taken, offered = terms.offered })
  local region = rl.get("emblem:region", act.region)
  local by_row = sort ~= "boss" and region.levels_by_row or {}
  local levels = by_row[math.min(node.layer, #by_row)] or region.levels
  local span = levels[1] == levels[2] and tostring(levels[1]) or string.format("%d–%d", levels[1], levels[2])
  return w.column({
    gap = 0,
    w.figure(rl.text("emblem:run.enemy_levels"), span, rl.text("emblem:run.enemy_levels_about")),
    w.figure(rl.text("emblem:run.deploys"), most, rl.text("emblem:run.deploys_about")),
    act.loot and w.figure(rl.text("emblem:run.rewards"), rewards, rl.text("emblem:run.rewards_about")) or false,
    is_full and w.small(rl.text("emblem:run.roster_full"), "bad"),
  })
end

---Completes a node type that is one battle.
---@param sort string
---@param node_type table
---@return NodeType
function battle_nodes.fighting(sort, node_type)
  node_type.preview = function(party, node)
    return preview(party.game, sort, node)
  end
  node_type.enter = node_type.enter or function(party)
    party.game:push("emblem:fight", { sort = sort })
  end
  return node_type
end

return battle_nodes
