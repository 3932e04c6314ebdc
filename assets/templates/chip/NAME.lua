-- A chip of your own. Save this file while `troupe play` runs, and it changes at once.
-- Troupe's docs/chips-and-statuses.md lists all that a chip can do.
local kit = require("chip_kit")

local chip = kit.chip {
  name = "NAME",
  title = "NAME",
  text = "A burning shot. Half of its damage heals you.",
  icon = "chips/torch", -- For a picture of your own, see "Sprites" in docs/enemy-kit.md.
  plays_like = "shot",
  attack = { damage = 40, speed = 16, element = "fire", status = "burn", sound = "sounds/cannon" },
  vars = { percent_healed = 50 },
}

local function feed(_, landed) kit.heal(landed.damage * self.percent_healed // 100) end

function chip.use()
  kit.shoot { on_hit = feed }
end
