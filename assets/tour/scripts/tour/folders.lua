-- The folders that a player can bring to a fight that does not count.
local career = require("tour.career")
local library = require("tour.library")
local runs = require("tour.run")

--- The player's own first, and then the ready-made ones.
---@return { name: string, about: string, cards: string[] }[]
return function()
  local folders, campaign, tour = {}, world.get("campaign"), runs.kept()
  local function add(name, about, cards)
    cards = library.playable(cards)
    if #cards > 0 then table.insert(folders, { name = name, about = about, cards = cards }) end
  end
  if campaign then add("My campaign's", "The thirty cards of your campaign.", campaign.progress.folder) end
  if tour then add("My tour's", "The folder of the tour that is under way.", tour.folder) end
  for _, past in ipairs(career.read().past) do
    if past.ending == "Won" then add("Triumph " .. past.seed, "The folder that won a tour.", past.folder) end
  end
  for _, folder in ipairs(require("versus_folders")) do add(folder.name, folder.about, folder.cards) end
  return folders
end
