-- What can be done to a card of the folder, at a rest, in a shop or on the road. Each says whether the player did it.
local dice = require("tour.dice")
local library = require("tour.library")
local pages = require("tour.pages")
local runs = require("tour.run")
local wares = require("tour.wares")
local alterations = {}

local function altering(title, verb, suits, alter)
  return function(run)
    local index = pages.pick_card(run, title, verb, suits)
    if index then alter(run, index) end
    return index ~= nil
  end
end

local function any() return true end
local function can_spare(run) return #run.folder > runs.FEWEST_CARDS end
local function has_a_letter(_, card) return card:sub(-1) ~= "*" end

---@type fun(run: Run): boolean
alterations.cut = altering("CUT", "cut it", can_spare, function(run, index) table.remove(run.folder, index) end)

---@type fun(run: Run): boolean
alterations.polish = altering("POLISH", "make its code *", has_a_letter, function(run, index)
  run.folder[index] = library.parted(run.folder[index]) .. " *"
end)

---@type fun(run: Run): boolean
alterations.copy = altering("COPY", "copy it", runs.has_room, function(run, index)
  table.insert(run.folder, run.folder[index])
end)

--- Leaves the new card last in the folder.
---@type fun(run: Run): boolean
alterations.conjure = altering("THE HAT", "drop it in", any, function(run, index)
  local _, code = library.parted(table.remove(run.folder, index))
  dice.cast(run.seed, "hat", run.act, #run.path)
  table.insert(run.folder, library.parted(wares.cards(run, 1, 1)[1].card) .. " " .. code)
end)

return alterations
