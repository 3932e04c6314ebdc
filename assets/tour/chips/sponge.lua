local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:sponge",
  title = "Sponge",
  text = "A shot that mends you by a third of what it takes.",
  icon = "cards/sponge",
  plays_like = "shot",
  attack = { damage = 60, speed = 18, element = "aqua", sprite = "effects/bubble", sound = "sounds/pop" },
}

function chip.use()
  kit.shoot { on_hit = function(_, landed) kit.heal(landed.damage // 3) end }
end
