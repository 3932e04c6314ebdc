-- Draws a map, makes its solid tiles stop bodies, and spawns its objects.
local map = require("troupe:map") -- A scene may well have a module of its own called `map`.
kind { name = "scenery:map", has = { position = {} }, on_crash = "halt",
       vars = { map = "", layers = list(""), scale = 1.0, layer = 0, solid = true, spawns = true } }

local function make_solid(boxes)
  local shape = { box_at = {}, box_size = {} }
  for index, box in ipairs(boxes) do
    shape.box_at[index], shape.box_size[index] = box.at * self.scale, box.size * self.scale
  end
  self.composite_shape = shape
end

local function spawn_object(object)
  local values = object.properties
  values.position = self.position + object.at * self.scale
  if object.name ~= "" then values.name = object.name end
  -- A class that names no kind is for scripts to read.
  local spawned, why = pcall(spawn, object.class, values)
  if not spawned and not why:find("unknown kind", 1, true) then
    error(("the object %d of the map '%s': %s"):format(object.id, self.map, why), 0)
  end
end

function start()
  local facts = map.read(self.map)
  local has_physics = pcall(function() return self.composite_shape end)
  if self.solid and has_physics and #facts.solids > 0 then make_solid(facts.solids) end
  for _, object in ipairs(self.spawns and facts.objects or {}) do
    if object.class ~= "" then spawn_object(object) end
  end
end

function tick() draw.map { map = self.map, layers = self.layers, scale = self.scale, layer = self.layer } end
