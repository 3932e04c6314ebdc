-- What outlasts a tour: unlocks, and the page of past tours.
local acts = require("tour.acts")
local runs = require("tour.run")
local store = require("store")
local career = {}

---@class Career
---@field acts integer the most that one tour has won
---@field level integer the highest that may be played
---@field tours integer
---@field wins integer
---@field past PastTour[] the newest first

---@class PastTour: Run
---@field ending string

local MOST_REMEMBERED = 30

---@return Career
function career.read() return store.get("career", { acts = 0, level = 0, tours = 0, wins = 0, past = {} }) end

--- Notes how far a tour has got, and with an `ending`, that it is over.
---@param run Run
---@param acts_won integer
---@param ending? string
---@return Career before
---@return Career after
function career.note(run, acts_won, ending)
  local before, now = career.read(), career.read()
  now.acts = math.max(now.acts, acts_won)
  if acts_won == #acts then
    now.wins = now.wins + 1
    now.level = math.max(now.level, math.min(run.level + 1, #runs.LEVELS))
  end
  if ending then
    run.ending, now.tours = ending, now.tours + 1
    table.insert(now.past, 1, run)
    now.past[MOST_REMEMBERED + 1] = nil
  end
  store.set("career", now)
  return before, now
end

return career
