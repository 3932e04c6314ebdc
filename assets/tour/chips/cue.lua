local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:cue",
  title = "Your Cue",
  text = "Fills half of the gauge.",
  icon = "cards/cue",
  recovery = 6,
}

function chip.use()
  send("battle", "battle:hasten", { ticks = 300 })
  sound("sounds/charged")
end
