-- What the engine is asking scripts to do right now, which decides what they are allowed.
local native = require("runtime.native")

---@class LoadingFile
---@field module string
---@field mod string
---@field file string

---@class LateCheck
---@field subject Origin|{kind: string, id: string} A line of a script, or a record.
---@field check fun(): string?, string? Gives a problem, and for a record the field at fault.

---@class Context
---@field mode "loading"|"changing"|"reading"|"showing"
---@field loading LoadingFile[] The files being run, each required by the one before.
---@field late_checks LateCheck[] Run once every mod has loaded.
---@field running? function The mod's function that the engine called last: blamed when what it left is at fault.
local context = { mode = "loading", loading = {}, late_checks = {} }

---@param action string
---@return LoadingFile
function context.loading_file(action)
  local file = context.loading[#context.loading]
  if context.mode ~= "loading" or not file then
    error(string.format("%s works only while mods load, from a file under lib/ or scripts/", action))
  end
  return file
end

---@param action string
---@return Origin
function context.origin(action)
  local loading = context.loading_file(action)
  local file, line = native.position_in(loading.mod)
  return { file = file or loading.file, line = line or 1 }
end

---Checks that a mod declares an id in its own namespace.
---@param id any
---@param action string
function context.claim(id, action)
  local mod = context.loading_file(action).mod
  if type(id) ~= "string" or id:match("^([^:]+):[%l%d_/]+$") ~= mod then
    error(string.format("`%s` is not an id of this mod: write `%s:name`, in lower case", tostring(id), mod))
  end
end

---@param subject Origin|{kind: string, id: string}
---@param check fun(): string?, string?
function context.check_later(subject, check)
  table.insert(context.late_checks, { subject = subject, check = check })
end

return context
