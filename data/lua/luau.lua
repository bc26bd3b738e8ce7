---@meta
--# selene: allow(unused_variable, incorrect_standard_library_use)

-- What Luau's library has beyond Lua's, as far as mods can use it.

---A shallow copy.
---@generic T: table
---@param source T
---@return T
function table.clone(source) end

---@generic T
---@param count integer
---@param value? T
---@return T[]
function table.create(count, value) end

---@generic T
---@param list T[]
---@param value T
---@param from? integer
---@return integer?
function table.find(list, value, from) end

---@param target table
function table.clear(target) end

---@generic T: table
---@param target T
---@return T
function table.freeze(target) end

---@param target table
---@return boolean
function table.isfrozen(target) end

---@generic T: number
---@param value T
---@param low number
---@param high number
---@return T
function math.clamp(value, low, high) end

---Halves go away from zero.
---@param value number
---@return integer
function math.round(value) end

---@param value number
---@return integer sign -1, 0 or 1.
function math.sign(value) end

---@param text string
---@param separator string
---@return string[]
function string.split(text, separator) end
