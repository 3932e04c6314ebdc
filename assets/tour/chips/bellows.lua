local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:bellows",
  title = "Bellows",
  text = "Scorches every foe, and once more for each of its stacks of burn.",
  icon = "cards/bellows",
  attack = { damage = 25, element = "fire", flinches = false, sprite = "effects/blast", sound = "sounds/blast" },
}

function chip.use()
  for _, foe in ipairs(kit.foes()) do
    kit.launch("strike", foe.place, { damage = self.attack.damage * (1 + kit.stacks("burn", foe)) })
  end
end
