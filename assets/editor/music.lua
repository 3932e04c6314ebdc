---@meta music
-- See docs/sound.md.

local music = {}

---Takes the place of whatever is playing; if that is the same piece, and loops, it plays on.
---@param name string
---@param options? { volume?: number, fade?: integer, loop?: boolean, loop_from?: number } In ticks; in seconds.
function music.play(name, options) end

---@param options? { fade?: integer }|integer
function music.stop(options) end

return music
