-- One tour: what it holds, how it changes, and how it is kept.
local performers = require("tour.performers")
local library = require("tour.library")
local props = require("tour.props")
local store = require("store")
local runs = {}

---@class Run
---@field version integer
---@field seed string
---@field performer string
---@field level integer
---@field act integer
---@field path integer[] the lanes taken in this act
---@field stage "map"|"stop"|"reward" what comes next
---@field hp integer
---@field max integer
---@field coins integer
---@field folder string[]
---@field props string[]
---@field sold table<integer, true> in this shop
---@field ticks integer of play
---@field fights integer won

runs.VERSION = 1
runs.MOST_COPIES = 3
runs.FEWEST_CARDS = 8

--- What each level adds to those before it.
runs.LEVELS = {
  [0] = "The tour as it was written.",
  "Enemies have 15% more health.",
  "And they hit 15% harder.",
  "And sleep mends a third less.",
  "And shops charge a quarter more.",
  "And bosses have another 20% of health.",
}

---@param seed string
---@param performer string
---@param level integer
---@return Run
function runs.new(seed, performer, level)
  local role = performers[performer]
  return { version = runs.VERSION, seed = seed, performer = performer, level = level, act = 1, path = {},
           stage = "map", hp = role.hp, max = role.hp, coins = 40, folder = { table.unpack(role.folder) }, props = {},
           sold = {}, ticks = 0, fights = 0 }
end

--- The tour that is under way, if any; or nil and true, if a later release has kept one.
---@return Run?
---@return boolean? is_foreign
function runs.kept()
  local run = store.get("tour")
  if run == nil then return nil end
  if type(run) ~= "table" or run.version ~= runs.VERSION then return nil, true end
  return run
end

---@param run Run? nil once it is over
function runs.keep(run) store.set("tour", run) end

--- The sum of a number that props may have.
---@param run Run
---@param field "takings"|"discount"|"choices"|"comfort"
---@return integer
function runs.total(run, field)
  local total = 0
  for _, id in ipairs(run.props) do total = total + (props[id][field] or 0) end
  return total
end

---@param run Run
---@param id string
---@return boolean
function runs.carries(run, id)
  for _, carried in ipairs(run.props) do
    if carried == id then return true end
  end
  return false
end

---@param run Run
---@param prop Prop
function runs.give_prop(run, prop)
  table.insert(run.props, prop.id)
  if prop.gained then prop.gained(run) end
end

---@param run Run
---@param card string
---@return integer
function runs.copies(run, card)
  local copies, id = 0, library.parted(card)
  for _, held in ipairs(run.folder) do
    if library.parted(held) == id then copies = copies + 1 end
  end
  return copies
end

---@param run Run
---@param card string
---@return boolean
function runs.has_room(run, card) return runs.copies(run, card) < runs.MOST_COPIES end

--- Never to nothing: only a fight ends a tour.
---@param run Run
---@param amount integer
function runs.mend(run, amount) run.hp = math.max(1, math.min(run.max, run.hp + amount)) end

---@param run Run
---@return integer
function runs.sleep(run)
  return run.max * (run.level >= 3 and 20 or 30) * (100 + runs.total(run, "comfort")) // 10000
end

return runs
