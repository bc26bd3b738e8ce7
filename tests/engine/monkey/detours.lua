-- What a bot's run may pass by: each event, and the rare scenes. It is given the run at a node map, and takes the detour
-- of that name; with no name, it lists them.
local events = require("core.lib.events")
local nodes = require("core.lib.nodes")
local parties = require("core.lib.party")
local rl = require("riftloom")

return function(game, map, wanted)
  local party, detours, names = parties.open(game, map.party), {}, {}
  local own_mod = party.id:match("^%a+")
  for _, event in ipairs(events:list()) do
    if event.id:match("^%a+") == own_mod and (not event.applies or event.applies(party)) then
      detours[event.id] = function()
        party:push("core:event", { event = event.id })
      end
    end
  end
  for _, id in ipairs({ "emblem:forge", "crossroads:delve", "crossroads:warband" }) do
    detours[id] = rl.exists(id)
        and function()
          local node = map.map.nodes[map.map.layers[1][1]]
          node.type, node.params, map.inside = id, nil, true
          map.path = { node.id }
          nodes.call("prepare", party, node)
          nodes.call("enter", party, node)
        end
      or nil
  end
  if own_mod == "tinker" then
    detours["tinker:next_floor"] = function()
      events:get("tinker:scouting_report").choices[1].apply(party)
    end
  end
  if wanted then return detours[wanted]() end
  for name in pairs(detours) do
    names[#names + 1] = name
  end
  return names
end
