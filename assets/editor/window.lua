---@meta window
-- See docs/window.md.

local window = {}

---Has the window ask the player for a new key. Nothing of that enters the world.
---@param object string As the bindings name it.
---@param command string
function window.rebind(object, command) end

return window
