---@meta data
-- Tables from files. See docs/modules.md.

local data = {}

---A TOML, JSON or CSV file of the scene's folder, as a read-only table.
---@param file string
---@return any
function data.read(file) end

return data
