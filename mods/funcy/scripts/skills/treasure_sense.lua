-- Shows the items within `power` tiles, and whatever passes for one.
local skills = require("funcy.lib.skills")

---@param floor funcy.Floor
---@param power integer
---@return boolean
local function sense(floor, power)
  local count = 0
  ---@param thing funcy.Item|funcy.Actor
  local function reveal(thing)
    if thing.seen or floor:distance(floor.hero.cell, thing.cell) > power then return end
    thing.seen, count = true, count + 1
  end
  for _, item in pairs(floor.data.items) do
    reveal(item)
  end
  for _, who in ipairs(floor.data.actors) do
    if who.disguise then reveal(who) end
  end
  if count > 0 then floor:say("funcy:log_sensed", { count = count }, "info") end
  return count > 0
end

return skills:define({ on_arrival = sense, on_room = sense })
