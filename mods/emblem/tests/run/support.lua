-- Drives runs without fighting: each battle is ended with a made-up result.
local list = require("core.lib.list")
local rl = require("riftloom")
local state = require("emblem.lib.run.state")
local t = require("riftloom.test")

local support = {}

function support.scene(run)
  return (run.game:scene())
end

-- Ends the battle in hand. By default it is won within par, with no losses and no kills.
function support.win_battle(run, changes)
  return run:arrange(function(game, data)
    local mine = list.filter(data.units, function(unit)
      return unit.side == "player"
    end)
    local result = { outcome = "victory", turns = 1, par = 5, rewinds = data.rewinds, survivors = rl.copy(mine) }
    result.fallen, result.recruits, result.kills = {}, {}, {}
    for field, value in pairs(changes or {}) do
      result[field] = value
    end
    game:pop(result)
  end)
end

-- Takes the plainest way out of the scene in hand.
function support.advance(run)
  if support.scene(run) == "emblem:battle" then return support.win_battle(run) end
  for _, type in ipairs({ "finish", "march", "skip", "leave", "travel", "take", "choose" }) do
    local legal = run.game:legal(type)
    if #legal > 0 then return run:submit(type == "choose" and legal[#legal] or legal[1]) end
  end
  error("no way out of " .. support.scene(run))
end

-- Advances until `stop(scene, data)` or the end of the run, and returns the events on the way.
function support.walk(run, stop)
  local events = {}
  while not run.game:outcome() and not (stop and stop(run.game:scene())) do
    list.extend(events, support.advance(run))
  end
  return events
end

function support.walk_to(run, wanted)
  return support.walk(run, function(scene)
    return scene == wanted
  end)
end

-- A run on its first map, with no blessing. Also returns its state.
function support.start(setup)
  setup = setup or {}
  setup.campaign = "emblem:emblem"
  local run = t.start(setup)
  support.walk_to(run, "core:map")
  return run, state.of(run.game)
end

-- Every widget of a tree, in order.
function support.widgets(tree)
  local found = { tree }
  for _, child in ipairs(tree.children or tree) do
    if child then list.extend(found, support.widgets(child)) end
  end
  return found
end

-- The ids of the widgets in a tree that ask for the focus.
function support.focused(tree)
  return list.map(support.widgets(tree), function(widget)
    return widget.focus and widget.id or nil
  end)
end

-- Makes the next node one of that type, and goes there.
function support.visit(run, type)
  local command = run.game:legal("travel")[1]
  run:arrange(function(_, data)
    data.map.nodes[command.node].type, data.map.nodes[command.node].params = type, nil
  end)
  return run:submit(command)
end

return support
