---@meta text
-- See docs/art.md.

local text = {}

---The width and height that `draw.text` would take, in view pixels.
---@param fields Text
---@return integer width
---@return integer height
---@overload fun(words: string, fields?: table): integer, integer
function text.measure(fields) end

return text
