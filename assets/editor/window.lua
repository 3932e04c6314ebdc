---@meta window
-- See docs/window.md.

local window = {}

---Has the window ask the player for a new key. Nothing of that enters the world.
---@param object string As the bindings name it.
---@param command string
function window.rebind(object, command) end

---Does what one of the window's own keys does to its settings.
---@param command string Such as "music_louder" or "full_screen".
function window.press(command) end

---Plays the game slower from now on. Its ticks are the same.
---@param percent integer From 25 to 100.
function window.pace(percent) end

---Holds this tick's picture, as for a hit-stop. Keys that are pressed meanwhile come with the next tick.
---@param sixtieths integer Up to 60.
function window.freeze(sixtieths) end

return window
