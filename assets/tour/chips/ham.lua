local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:ham",
  title = "Ham Acting",
  text = "Goes through the row and through guards, and costs you 6 health.",
  icon = "cards/ham",
  plays_like = "shot",
  attack = { damage = 140, speed = 22, pierces = true, breaks = true,
             sprite = "effects/flare", sound = "sounds/cannon" },
}

function chip.use()
  kit.heal(-math.min(6, kit.me().health.hp - 1))
  kit.shoot()
end
