-- What can be done to a card of the folder, at a rest, in a shop or on the road. Each says whether the player did it.
local library = require("tour.library")
local pages = require("tour.pages")
local runs = require("tour.run")
local alterations = {}

local function altering(title, verb, alter)
  return function(run)
    while true do
      local index = pages.pick_card(run, title, verb)
      if not index then return false end
      if alter(run, index) then return true end
      sound("sounds/refuse")
    end
  end
end

---@type fun(run: Run): boolean
alterations.cut = altering("CUT", "cut it", function(run, index)
  return #run.folder > runs.FEWEST_CARDS and table.remove(run.folder, index)
end)

---@type fun(run: Run): boolean
alterations.polish = altering("POLISH", "make its code *", function(run, index)
  local id, code = library.parted(run.folder[index])
  run.folder[index] = id .. " *"
  return code ~= "*"
end)

---@type fun(run: Run): boolean
alterations.copy = altering("COPY", "copy it", function(run, index)
  local card = run.folder[index]
  if not runs.has_room(run, card) then return false end
  table.insert(run.folder, card)
  return true
end)

return alterations
