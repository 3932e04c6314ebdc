-- The practice room: any chip or enemy that has been met, with a gauge that is always full and no way to lose.
local company = require("tour.company")
local folders = require("tour.folders")
local library = require("tour.library")
local pictures = require("tour.pictures")
local staging = require("tour.staging")
local ui = require("tour.ui")

kind { name = "battle:practice", on_crash = "halt" }

local function practise(partner, cards)
  local player = staging.performer("pip", cards, { health = { hp = 999 } })
  staging.open { left = player, backdrop = "troupe/big_top", music = "programme" }
  spawn(partner.id, { place = { column = 5, row = 2 } })
  repeat
    send("battle", "battle:hasten", { ticks = 600 })
    if player.alive then send(player, "heal", { amount = 1 }) end
  until receive { "bout", timeout = 1 }
  staging.clear()
end

function run()
  staging.clear()
  library.load()
  local choice, hands, partners = {}, folders(), company.met(company.enemies())
  table.insert(partners, 1, { facts = library.enemy("dummy"), name = "The dummy", about = "It adds up your damage." })
  local chips = company.met(company.chips())
  table.insert(chips, 1, { name = "The whole folder", about = "Or a hand that is full of one chip that you have met." })
  local form = {
    title = "PRACTICE",
    aside = function() pictures.figure(partners[choice.partner].facts, 376, 170, { flip_x = true }) end,
    rows = {
      { label = "Begin", about = "The gauge is always full, and your wounds close. Pause to leave.",
        act = function() return true end },
      ui.carousel("Partner", partners, choice, "partner"),
      ui.carousel("Folder", hands, choice, "folder"),
      ui.carousel("Chip", chips, choice, "chip"),
    },
  }
  while ui.form(form) do
    local chip, cards = chips[choice.chip].facts, {}
    for index = 1, chip and 12 or 0 do cards[index] = chip.id .. " *" end
    practise(partners[choice.partner].facts, chip and cards or hands[choice.folder].cards)
  end
  ui.leave()
end
