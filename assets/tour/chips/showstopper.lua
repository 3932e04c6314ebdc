local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:showstopper",
  title = "Showstopper",
  text = "A shot. If it fells its target, the gauge fills and you mend 20.",
  icon = "cards/showstopper",
  plays_like = "shot",
  attack = { damage = 80, speed = 24, sprite = "effects/cannonball", sound = "sounds/cannon" },
}

local function bow(_, landed)
  if not landed.felled then return end
  send("battle", "battle:hasten", { ticks = 600 })
  kit.heal(20)
end

function chip.use() kit.shoot { on_hit = bow } end
