-- The map of an act: a few paths that wander over four lanes, meeting and parting but never crossing.
local dice = require("tour.dice")
local route = { LANES = 4, STEPS = 13 }

---@class Stop
---@field kind "fight"|"hard"|"event"|"shop"|"rest"|"boss"
---@field next table<integer, true> the lanes that it leads to

local PATHS = 5
--- What each step may hold. Seven of them are always fights, so no path walks round the show.
local ODDS = {
  { fight = 1 },
  { fight = 1 },
  { event = 1 },
  { fight = 1 },
  { event = 2, shop = 3 },
  { fight = 3, hard = 2 },
  { event = 1, rest = 3 },
  { fight = 3, hard = 2 },
  { fight = 1 },
  { shop = 3, event = 2 },
  { fight = 3, hard = 2 },
  { rest = 1 },
  { boss = 1 },
}

local LAST_ACT, LAST_SHOP = 3, 10

local function kind_at(act, step)
  if act == LAST_ACT and step == LAST_SHOP then return "shop" end -- No use saving up after that.
  local kinds = {}
  for kind in pairs(ODDS[step]) do table.insert(kinds, kind) end
  return dice.draw(kinds, 1, function(kind) return ODDS[step][kind] end)[1]
end

local function wander(stops, lane)
  local ways = {}
  for to = math.max(1, lane - 1), math.min(route.LANES, lane + 1) do
    local crosses = to ~= lane and stops[to] and stops[to].next[lane]
    if not crosses then table.insert(ways, to) end
  end
  return dice.any(ways)
end

---@param seed string
---@param act integer
---@return table<integer, Stop>[] steps each by lane
function route.of(seed, act)
  dice.cast(seed, "route", act)
  local steps = {}
  for step = 1, route.STEPS do steps[step] = {} end
  local first = math.random(route.LANES)
  for path = 1, PATHS do
    local lane = (first + path) % route.LANES + 1
    for step, stops in ipairs(steps) do
      stops[lane] = stops[lane] or { kind = kind_at(act, step), next = {} }
      if step == route.STEPS then break end
      local to = step == route.STEPS - 1 and 1 or wander(stops, lane)
      stops[lane].next[to], lane = true, to
    end
  end
  return steps
end

--- The lanes that can be taken next, from the top.
---@param steps table<integer, Stop>[]
---@param path integer[] the lanes taken so far
---@return integer[]
function route.ways(steps, path)
  local lanes = {}
  for lane in pairs(#path == 0 and steps[1] or steps[#path][path[#path]].next) do table.insert(lanes, lane) end
  return lanes
end

return route
