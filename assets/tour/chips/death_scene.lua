local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:death_scene",
  title = "Death Scene",
  text = "A shot that also does all the health that you lack, up to 200.",
  icon = "cards/death_scene",
  plays_like = "shot",
  recovery = 30,
  attack = { damage = 70, speed = 20, pierces = true, sprite = "effects/comet", sound = "sounds/hurt" },
}

function chip.use()
  local health = kit.me().health
  kit.shoot { damage = self.attack.damage + math.min(200, health.max - health.hp) }
end
