-- Easing curves, and moving fields along them. See docs/modules.md.
local troupe = require("troupe:globals") -- A kind may have a `fork` of its own.

local tween = {}

---@alias Curve fun(t: number): number From 0 at t = 0 to 1 at t = 1.

local function bounce_out(t)
  -- Four arcs of one parabola, each a quarter as high as the last.
  local middle, dip = 0, 1
  if t >= 2.5 / 2.75 then
    middle, dip = 2.625, 1 / 64
  elseif t >= 2 / 2.75 then
    middle, dip = 2.25, 1 / 16
  elseif t >= 1 / 2.75 then
    middle, dip = 1.5, 1 / 4
  end
  local from_middle = 2.75 * t - middle
  return from_middle * from_middle + 1 - dip
end

local OVERSHOOT = 1.70158 -- by a tenth

--- How each family sets off. Its other two curves are this one mirrored.
local FAMILIES = {
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  quart = function(t) return t * t * t * t end,
  sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  expo = function(t) return (2 ^ (10 * t) - 1) / 1023 end,
  circ = function(t) return 1 - math.sqrt(1 - t * t) end,
  back = function(t) return t * t * ((OVERSHOOT + 1) * t - OVERSHOOT) end,
  elastic = function(t) return 2 ^ (10 * t - 10) * math.cos((1 - t) * math.pi * 20 / 3) end,
  bounce = function(t) return 1 - bounce_out(1 - t) end,
}

local function mirrored(ease_in, way)
  if way == "in" then return ease_in end
  if way == "out" then return function(t) return 1 - ease_in(1 - t) end end
  if way == "in_out" then
    return function(t) return t < 0.5 and ease_in(2 * t) / 2 or 1 - ease_in(2 - 2 * t) / 2 end
  end
end

local function linear(t) return t end

local function curve_named(name)
  if name == "linear" then return linear end
  local family, way = tostring(name):match("^(%l+)_(.*)$")
  return FAMILIES[family] and mirrored(FAMILIES[family], way)
    or error(("unknown curve '%s'; there are linear, and quad, cubic, quart, sine, expo, circ, back, elastic and "
      .. "bounce, each with _in, _out or _in_out"):format(name), 0)
end

--- The curves by name, as in `tween.ease.quad_out(0.5)`. Each holds still below 0 and above 1.
---@type table<string, Curve>
tween.ease = setmetatable({}, {
  -- Made on demand, since each object of a crowd has its own copy of this module.
  __index = function(curves, name)
    local curve = curve_named(name)
    curves[name] = function(t) return t <= 0 and 0.0 or t >= 1 and 1.0 or curve(t) end
    return curves[name]
  end,
})

--- The number or vec that lies this share of the way between two.
---@generic T: number|Vec
---@param from T
---@param to T
---@param share number
---@return T
function tween.mix(from, to, share) return from + (to - from) * share end

--- Checks the arguments, and gives a function that does the moving.
local function motion(target, goals, ticks, curve)
  if type(target) ~= "table" or type(goals) ~= "table" and type(goals) ~= "userdata" then
    error("expected what to move and where to, as in tween.to(self.position, { x = 100 }, 30)", 0)
  end
  if type(ticks) ~= "number" or ticks < 0 or ticks % 1 ~= 0 then error("a tween lasts a whole number of ticks", 0) end
  if type(goals) == "userdata" then goals = { x = goals.x, y = goals.y } end
  if type(curve) ~= "function" then curve = tween.ease[curve or "linear"] end

  local is_typed = type(getmetatable(target)) == "string"
  local moves = {}
  for field, goal in pairs(goals) do
    local start = target[field]
    if start == nil then error(("there is no '%s' to move"):format(field), 0) end
    local is_whole = is_typed and math.type(start) == "integer"
    moves[#moves + 1] = { field = field, start = start, goal = goal, is_whole = is_whole }
  end

  return function()
    for tick = 1, ticks do
      wait(1)
      for _, move in ipairs(tick < ticks and moves or {}) do
        local value = tween.mix(move.start, move.goal, curve(tick / ticks))
        target[move.field] = move.is_whole and math.floor(value + 0.5) or value
      end
    end
    for _, move in ipairs(moves) do
      target[move.field] = move.goal
    end
  end
end

--- In a sequence: moves the target's fields to the goals, a step in each of the next ticks, and returns after the last.
---@param target table `self`, a component of mine, or any table
---@param goals table<string, number|Vec>|Vec
---@param ticks integer
---@param curve? string|Curve "linear" unless given
function tween.to(target, goals, ticks, curve) motion(target, goals, ticks, curve)() end

--- The same in a fork, so that it works anywhere and does not wait.
---@param target table
---@param goals table<string, number|Vec>|Vec
---@param ticks integer
---@param curve? string|Curve
---@return Fork
function tween.start(target, goals, ticks, curve) return troupe.fork(motion(target, goals, ticks, curve)) end

return tween
