-- The registry of node types: what a place on the map looks like, and what happens there.
local params = require("core.lib.params")
local rl = require("riftloom")
local texts = require("core.lib.texts")

---A node is finished when the scenes that `enter` and `resume` pushed have all ended.
---@class NodeType: Definition
---@field name string A locale key or plain English.
---@field description string
---@field sprite string
---@field color? Color
---@field params? Params Defaults for the node's `params`.
---@field prepare? fun(party: any, node: any, params: any) Fixes what is there, when the map is made.
---@field preview? fun(party: any, node: any, params: any): Widget? What the player is told beforehand.
---@field check? fun(party: any, node: any, params: any): Refusal?, table<string, Plain>? Why it cannot be entered yet.
---@field enter fun(party: any, node: any, params: any)
---@field resume? fun(party: any, node: any, result: any, tag: any)

---@class NodeRegistry: Registry
---@field define fun(self: NodeRegistry, definition: NodeType): NodeType
local nodes = rl.registry("core:node", {
  reached_by = "id",
  fields = {
    name = "string",
    description = "string",
    sprite = "sprite",
    color = "string?",
    params = "table?",
    prepare = "function?",
    preview = "function?",
    check = "function?",
    enter = "function",
    resume = "function?",
  },
  check = function(node_type)
    return texts.check(node_type.name) or texts.check(node_type.description)
  end,
  check_use = params.check,
})

---`function(party, node)`: before the node's `enter`. Its scope is the party's id.
nodes.entered = rl.hook("core:node_entered")
---`function(party, node)`: once it is finished.
nodes.left = rl.hook("core:node_left")

---Calls one of the functions of a node's type, if it has it.
---@param name "prepare"|"preview"|"check"|"enter"
---@param party Party
---@param node MapNode
---@return any
---@return any
function nodes.call(name, party, node)
  local node_type = nodes:get(node.type)
  if not node_type[name] then return nil, nil end
  return node_type[name](party, node, params.merge(node_type.params, node.params))
end

---Prepares each node that has not been prepared.
---@param party Party
---@param map NodeMap
function nodes.prepare(party, map)
  for _, node in ipairs(map.nodes) do
    if not node.prepared then nodes.call("prepare", party, node) end
    node.prepared = true
  end
end

return nodes
