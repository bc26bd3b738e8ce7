-- The questions that stop a battle: whether to take a cure or to concede, and what to do once it is decided.
local frame = require("core.lib.screen.frame")
local level_up = require("emblem.lib.screen.level_up")
local list = require("core.lib.list")
local looks = require("emblem.lib.looks")
local offers = require("emblem.lib.offers")
local phases = require("emblem.lib.phases")
local rewind = require("emblem.lib.rewind")
local rl = require("riftloom")
local unit_card = require("emblem.lib.screen.unit_card")
local w = require("core.lib.widgets")
local words = require("emblem.lib.screen.words")

local dialogs = {}

---@param battle EmblemBattle
---@return ButtonWidget
function dialogs.rewind_button(battle)
  local data = battle.data
  local refusal = rewind.check(data)
  return {
    type = "button",
    id = "rewind",
    keys = { "emblem:rewind" },
    sprite = "emblem:icons/rewind",
    text = rl.text("emblem:rewind", { count = data.rewinds }),
    tooltip = refusal and rl.text(refusal) or rl.text("emblem:about_rewind", { turn = data.checkpoint.turns.number }),
    disabled = refusal ~= nil,
    action = { type = "rewind" },
  }
end

---@param battle EmblemBattle
---@return Widget
function dialogs.cure_offer(battle)
  local unit = assert(battle:unit(battle.data.offer))
  local cure = offers.cure_of(unit)
  local ailment = list.find(
    list.map(unit.statuses, function(status)
      return rl.get("emblem:status", status.id)
    end),
    function(status)
      return status.ailment
    end
  )
  local values =
    { name = words.unit(unit), status = ailment and rl.text(ailment.name), item = cure and words.name(cure) }
  return w.dialog({
    id = "cure_offer",
    width = 420,
    gap = 12,
    align = "center",
    unit_card.portrait(battle, unit, 72),
    { type = "text", text = rl.text("emblem:cure_offer", values), align = "center" },
    ailment ~= nil and w.small(rl.text(ailment.description)),
    w.row({
      {
        type = "button",
        id = "accept",
        style = "primary",
        focus = true,
        text = rl.text("emblem:use_cure", values),
        command = { type = "answer", accept = true },
      },
      {
        type = "button",
        id = "decline",
        text = rl.text("emblem:decline"),
        command = { type = "answer", accept = false },
      },
    }),
  })
end

---@return Widget
function dialogs.concession()
  local keep_on = frame.cancel_button()
  keep_on.focus = true
  return w.dialog({
    id = "concession",
    width = 420,
    gap = 12,
    align = "center",
    { type = "text", text = rl.text("emblem:about_concede"), align = "center" },
    w.row({
      { type = "button", id = "do_concede", text = rl.text("emblem:concede"), action = { type = "concede" } },
      keep_on,
    }),
  })
end

---@param battle EmblemBattle
---@return Widget
function dialogs.verdict(battle)
  local data, leader = battle.data, phases.fallen_leader(battle)
  local is_won, can_rewind = data.outcome == "victory", not rewind.check(data)
  local survivors = list.map(list.extend(battle:side("player"), data.escaped), function(unit)
    return w.icon(looks.sprite(battle, unit), 68, "ally")
  end)
  local reason = leader and rl.text("emblem:leader_fell", { name = words.unit(leader) })
    or rl.text(is_won and "emblem:field_won" or "emblem:field_lost")
  local emblem = is_won and "emblem:icons/valor" or "emblem:icons/skull"
  local fallen = table.concat(list.map(data.fallen, words.unit), ", ")
  local tally = { turns = battle:turn(), par = data.par, kills = #data.kills }
  local rewinding = can_rewind and dialogs.rewind_button(battle)
  if rewinding then
    rewinding.style, rewinding.focus = "primary", true
  end
  return w.dialog({
    id = "verdict",
    gap = 12,
    align = "center",
    w.row({
      gap = 14,
      w.icon(emblem, 44),
      w.title(rl.text("emblem:" .. data.outcome), is_won and "accent" or "bad"),
      w.icon(emblem, 44),
    }),
    w.text(reason),
    w.row({ wrap = true, width = 500, justify = "center", gap = 2, children = survivors }),
    is_won and level_up.cards(battle),
    w.small(rl.text(data.par and "emblem:tally_par" or "emblem:tally", tally), "text"),
    #data.fallen > 0 and w.small(rl.text("emblem:fallen", { names = fallen }), "bad"),
    not battle.game:outcome() and w.row({
      rewinding,
      {
        type = "button",
        id = "leave",
        style = can_rewind and "normal" or "primary",
        focus = not can_rewind,
        keys = not can_rewind and { "emblem:continue" } or nil,
        text = rl.text(can_rewind and "emblem:give_up" or "emblem:continue"),
        command = { type = "leave" },
      },
    }),
  })
end

return dialogs
