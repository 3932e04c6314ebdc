local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:stomp",
  title = "Stomp",
  text = "Hits every foe whose feet are on the floor, and cracks their panels.",
  icon = "cards/stomp",
  recovery = 26,
  attack = { damage = 50, terrain = "cracked", sprite = "effects/dust", sound = "sounds/wave" },
}

function chip.use()
  for _, foe in ipairs(kit.foes()) do
    if not foe.fighter.floats then kit.launch("strike", foe.place) end
  end
end
