---@meta runtime.native
--# selene: allow(unused_variable)

-- What `natives.rs` gives the runtime. Mods cannot reach it.

---A line of a mod's script.
---@class Origin
---@field file string "mod/path.lua"
---@field line integer

---@class Native
---@field grid table
local native = {}

---@param steps number
function native.charge(steps) end

---@param line string
function native.print(line) end

---Fills a list with some of a stream's numbers from a position on, each from 0 up to but not including 1.
---@param seed integer
---@param stream string
---@param position integer
---@param into number[]
function native.random(seed, stream, position, into) end

---Loads a module's file.
---@param name string
---@param environment_of fun(mod: string, is_test: boolean): table
---@return function? chunk Nil if the file has a syntax error.
---@return string mod
---@return string file
function native.module(name, environment_of) end

---It is an error if the mod may not require the module.
---@param name string
---@param mod string
---@param is_test? boolean
function native.permit(name, mod, is_test) end

---The innermost running line of a mod.
---@param mod string
---@return string? file
---@return integer? line
function native.position_in(mod) end

---@param kind string
---@return table<string, any> by_id
---@return any[] in_order
function native.records(kind) end

---@param id string
---@param sort? "text"|"sprite"|"sound" Any of record, text, sprite and sound by default.
---@return boolean
function native.exists(id, sort) end

---@param key string
---@param values? table
---@return string
function native.text(key, values) end

---@param key string
---@return string[]? parts Text and the names of placeholders by turns, with text first and last.
function native.text_parts(key) end

---@param control string
---@return string
function native.key(control) end

---The player's choice for a setting, or its default.
---@param id string
---@return boolean|integer|string
function native.setting(id) end

---@param word string
---@param candidates string[]
---@return string?
function native.nearest(word, candidates) end

---@param value any
---@return string
function native.fingerprint(value) end

---It is an error if the state is not plain.
---@param state table
---@return string hash
function native.hash_state(state) end

---@param tree Widget
---@return string
function native.render(tree) end

---@param cues Cue[]
---@param is_strict boolean Whether a missing sound is an error.
function native.check_cues(cues, is_strict) end

return native
