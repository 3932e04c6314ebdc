-- What scripts do with bodies, beyond reading and writing their components. See docs/physics.md.
local queries = require("troupe:physics")
local physics = {}

---Adds both or neither, so that one bad force does not spoil the others.
---@param linear_field string
---@param angular_field string
---@param linear Vec
---@param angular number
local function accumulate(linear_field, angular_field, linear, angular)
  local body = self.body or error(("'%s' has no body"):format(self.name), 3)
  linear, angular = body[linear_field] + linear, body[angular_field] + angular
  if math.abs(linear.x) < math.huge and math.abs(linear.y) < math.huge and math.abs(angular) < math.huge then
    body[linear_field], body[angular_field] = linear, angular
  else
    body.dropped_force = true
  end
end

---@param arm Vec?
---@param vector Vec
---@return number
local function moment(arm, vector)
  if type(vector) ~= "userdata" or (arm ~= nil and type(arm) ~= "userdata") then
    error("a force, an impulse or an arm must be a vec, such as vec(1, 0)", 3)
  end
  return arm and arm.x * vector.y - arm.y * vector.x or 0
end

---Pushes my body for the whole of this tick.
---@param newtons Vec
---@param arm? Vec From my centre to where it acts, along the world's axes.
function physics.apply_force(newtons, arm)
  accumulate("force", "torque", newtons, moment(arm, newtons))
end

---Strikes my body at the start of this tick.
---@param newton_seconds Vec
---@param arm? Vec From my centre to where it acts, along the world's axes.
function physics.apply_impulse(newton_seconds, arm)
  accumulate("impulse", "angular_impulse", newton_seconds, moment(arm, newton_seconds))
end

---Turns my body clockwise for the whole of this tick.
---@param newton_metres number
function physics.apply_torque(newton_metres)
  if type(newton_metres) ~= "number" then error("a torque must be a number", 2) end
  accumulate("force", "torque", vec(0, 0), newton_metres)
end

---Whether the two touched in the last tick.
---@param one Address
---@param other Address
---@return boolean
function physics.touching(one, other)
  local first, second = world.get(one), world.get(other)
  local touching = first and first.touching
  for _, object in ipairs(touching and touching.objects or {}) do
    if object == second then return true end
  end
  return false
end

---@class PhysicsQuery
---@field ignores? integer[] Layers.
---@field except? Ref It is left out, with all that is attached to it.
---@field sensors? boolean Whether they count.

---@class PhysicsRay: PhysicsQuery
---@field from Vec
---@field to Vec

---@class PhysicsArea: PhysicsQuery
---@field at Vec
---@field radius? number For a circle. With neither this nor a size, the area is a point.
---@field size? Vec For a box.
---@field angle? number

---@class RayHit
---@field object Ref? Nil for one of the world's own colliders.
---@field point Vec
---@field normal Vec Out of the shape.
---@field distance number

---Where the ray first enters a shape, as the last tick left them. It passes out of any that it starts in.
---@param ray PhysicsRay
---@return RayHit?
function physics.cast_ray(ray)
  local distance, point, normal, object = queries.cast_ray(ray)
  return distance and { object = object, point = point, normal = normal, distance = distance }
end

---Whose shapes touch the area, in object order; and whether any of the world's own colliders does.
---@type fun(area: PhysicsArea): Ref[], boolean
physics.overlapping = queries.overlapping

---Whether the object's body has been set aside, to cost nothing until it is disturbed.
---@type fun(object: Address): boolean
physics.asleep = queries.asleep

return physics
