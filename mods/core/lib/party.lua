-- The party interface: all that maps, events, shops, rewards and stories know of the game that they are shown in.
local amounts = require("core.lib.amounts")
local list = require("core.lib.list")
local rewards = require("core.lib.rewards")
local rl = require("riftloom")

---Whatever the game's `members` returns. Only the party's methods look inside it.
---@alias PartyMember any

---How a thing is shown. It is built in views, so its texts are already in the player's language.
---@class Look
---@field name string
---@field sprite? string
---@field team? Color
---@field kind? string A word or two under the name.
---@field detail? string
---@field tooltip? Tooltip
---@field body? Widget Shown on a reward's card in place of `detail`.

---One of the game's own screens, which the player can open between decisions.
---@class PartyScreen
---@field scene string
---@field name string A locale key.
---@field args? Plain
---@field sprite? string
---@field keys? Key[]

---Something that a shop would buy. The game adds whatever its `sell` needs.
---@class Ware
---@field reward Reward What it looks like.
---@field price integer
---@field holder? string A locale key: who has it.
---@field [string] Plain

---@alias PrizeGrade "minor"|"major"|"lore"|"ally"

---@class Party
---@field id string
---@field game Game
---@field receipts? Reward[] If set, collects what `grant` gives.
---@field gold fun(self: Party): integer
---@field add_gold fun(self: Party, amount: integer) Negative to spend.
---@field members fun(self: Party): PartyMember[]
---@field look fun(self: Party, member: PartyMember): Look
---@field health fun(self: Party, member: PartyMember): integer, integer
---@field set_health fun(self: Party, member: PartyMember, hp: integer) Always from 1 to the maximum.
---@field add_xp fun(self: Party, member: PartyMember, amount: integer)
---@field prize fun(self: Party, grade: PrizeGrade): Reward Rolls one. "lore" is a spell or a skill; "ally" joins.
---@field fight fun(self: Party, request: {size: "small"|"normal"|"hard"}, tag: Plain?) Pushes a scene whose result has an `outcome`.
---@field status fun(self: Party): Widget The gold and whatever else belongs at the top of each screen.
local Party = {}

local REQUIRED = { "gold", "add_gold", "members", "look", "health", "set_health", "add_xp", "prize", "fight", "status" }

-- A game may replace any of the methods below.

---How far the run has come, from 1: its act.
---@return integer
function Party:stage()
  return 1
end

---Whether the party has a trait such as "scout", or the speaker with that id.
---@param _trait string
---@return boolean
function Party:has(_trait)
  return false
end

---What an amount of found gold comes to, after the difficulty and the like.
---@param amount integer
---@return integer
function Party:income(amount)
  return amount
end

---What `add_xp` makes of an amount, for showing it.
---@param amount integer
---@return integer
function Party:experience(amount)
  return amount
end

---Makes a member stronger for good.
---@param _member PartyMember
---@param _aspect "attack"|"defence"
---@param _amount integer
function Party:boost(_member, _aspect, _amount) end

---@return Color tint Of the land that the party is in.
function Party:tint()
  return "#5a4a96"
end

---@return string sprite That land, behind the screens between battles. It is 16 wide to 9 high, and takes the `tint`.
function Party:scenery()
  return "core:map/dusk"
end

---@return PartyScreen[]
function Party:screens()
  return {}
end

---@return Ware[]
function Party:wares()
  return {}
end

---How a shop's price comes about, for its tooltip.
---@param _deal Offer|Ware
---@param _is_ware boolean
---@return string?
function Party:explain_price(_deal, _is_ware)
  return nil
end

---Takes away one of `wares`. The shop pays for it.
---@param _ware Ware
function Party:sell(_ware) end

---Fresh stock for a shop that restocks.
---@param _request Plain
---@return Offer[]
function Party:stock(_request)
  return {}
end

---@return string? difficulty The id that stories are chosen by.
function Party:difficulty()
  return self.game.setup.difficulty
end

-- The rest is built on the methods above.

---@return Dice
function Party:dice()
  return self.game:dice("core:campaign")
end

---@param price integer
---@return Refusal?
---@return table<string, Plain>?
function Party:check_price(price)
  if self:gold() < price then return "core:too_dear", { price = price } end
  return nil, nil
end

---@param member PartyMember
---@param amount integer
function Party:heal(member, amount)
  local hp, max = self:health(member)
  self:set_health(member, math.min(max, hp + amounts.whole(amount)))
end

---Never kills.
---@param member PartyMember
---@param amount integer
function Party:wound(member, amount)
  self:set_health(member, math.max(1, self:health(member) - amounts.whole(amount)))
end

---@return boolean
function Party:is_hurt()
  return list.find(self:members(), function(member)
    local hp, max = self:health(member)
    return hp < max
  end) ~= nil
end

---Gives a reward at once. If it needs a target and none is named, the first that can take it does.
---@param reward Reward
---@param target? integer
function Party:grant(reward, target)
  if type(reward) ~= "table" then error("`grant` needs a reward, and is called with a colon: `party:grant(...)`") end
  if not rewards.grant(self, reward, target) then return end
  if self.receipts then table.insert(self.receipts, rl.copy(reward)) end
end

---Starts a scene for this party.
---@param scene string
---@param args table
---@param tag? Plain
function Party:push(scene, args, tag)
  args = table.clone(args)
  args.party = self.id
  self.game:push(scene, args, tag)
end

---Other mods wrap a game's methods with `change`.
---@class PartyRegistry: Registry
local party = rl.registry("core:party", { open = "." })

---Registers a game's methods, completed with the ones above.
---@param id string Such as "emblem:party".
---@param methods table<string, function>
---@return fun(game: Game): any open Makes a handle.
function party.implement(id, methods)
  for _, name in ipairs(REQUIRED) do
    if not methods[name] then error(string.format("the party `%s` has no method `%s`", id, name), 2) end
  end
  local class = { id = id }
  for _, source in ipairs({ Party, methods }) do
    for name, method in pairs(source) do
      class[name] = method
    end
  end
  party:define(class)
  return function(game)
    return party.open(game, id)
  end
end

-- Only a cache.
local metatables = {}

---@param game Game
---@param id string
---@return Party
function party.open(game, id)
  if not id then error("this scene needs a `party`: start it with `party:push`") end
  local class = party:get(id)
  metatables[class] = metatables[class] or { __index = class }
  return setmetatable({ game = game }, metatables[class])
end

return party
