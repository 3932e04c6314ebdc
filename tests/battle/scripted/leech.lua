local kit = require("chip_kit")

local leech = kit.chip {
  name = "leech",
  title = "Leech",
  icon = "chips/hemlock",
  plays_like = "shot",
  attack = { damage = 30, speed = 32, pierces = true },
  vars = { share = 2 },
}

function leech.use()
  kit.shoot { on_hit = function(_, landed) kit.heal(landed.damage // self.share) end }
end
