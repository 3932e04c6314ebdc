local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:broom",
  title = "Clean Sweep",
  text = "Sweeps every column ahead of you in turn.",
  icon = "cards/broom",
  recovery = 28,
  attack = { damage = 80, shape = "column", lasts = 8, sprite = "effects/dust", sound = "sounds/wave" },
}

function chip.use()
  local place = kit.ahead()
  while kit.panel(place) do
    kit.launch("strike", place)
    place = kit.ahead(1, place)
    wait(9)
  end
end
