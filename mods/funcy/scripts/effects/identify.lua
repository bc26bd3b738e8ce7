-- Asks which item to identify, and then identifies it.
local effects = require("funcy.lib.effects")
local items = require("funcy.lib.items")
local list = require("core.lib.list")
local prompts = require("funcy.lib.prompts")

---@param floor funcy.Floor
---@return funcy.Option[]
local function mysteries(floor)
  return list.map(floor.hero.pack, function(item, slot)
    if not items.is_mysterious(floor.journey, item) then return nil end
    local values = { item = items.label(floor.journey, item) }
    return { name = "funcy:an_item", values = values, slot = slot, effects = { { id = "funcy:identify" } } }
  end)
end

return effects:define({
  check = function(floor)
    return not mysteries(floor)[1] and "funcy:nothing_unknown" or nil
  end,
  apply = function(floor, _, cause)
    local item, options = floor.hero.pack[cause.slot], mysteries(floor)
    if item then
      items.identify(floor, item)
      local verdict = item.cursed and "funcy:log_is_cursed" or "funcy:log_is_clean"
      if item.appraised then floor:say(verdict, { item = items.record(item).name }, "info") end
    elseif options[1] then
      prompts.ask(floor, { title = "funcy:identify", text = "funcy:choose_item", options = options })
    end
  end,
})
