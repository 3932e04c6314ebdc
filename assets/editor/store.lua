---@meta store
-- Plain data that outlasts the run. See docs/modules.md.

local store = {}

---A copy of what the key held when the last tick ended, or else the default.
---@generic T
---@param key string
---@param default? T
---@return T
function store.get(key, default) end

---Takes effect when this tick ends. Nil removes the key.
---@param key string
---@param value boolean|number|string|Vec|table|nil
function store.set(key, value) end

return store
