---@meta map
-- Tiled's maps. Lengths are in the map's pixels, from its origin. See docs/art.md.

local map = {}

---@class MapObject
---@field id integer
---@field name string
---@field class string
---@field layer string
---@field shape "rectangle"|"ellipse"|"point"|"polygon"|"polyline"|"tile"
---@field at Vec Its centre.
---@field size Vec
---@field angle number
---@field points Vec[]
---@field properties table<string, any>

---@class MapFacts
---@field size Vec
---@field corner Vec
---@field tile_size Vec
---@field properties table<string, any>
---@field objects MapObject[]
---@field solids { at: Vec, size: Vec }[]

---@param name string
---@return MapFacts
function map.read(name) end

---@param name string
---@param point Vec
---@return boolean
function map.solid(name, point) end

---@param name string
---@param layer string
---@param point Vec
---@return { id: integer, tileset: string, class: string, properties: table<string, any> }?
function map.tile(name, layer, point) end

return map
