-- A fish on a stick. It blows slow bubbles that push the foe back, and spits water that freezes a panel.
local kit = require("enemy_kit")

kind {
  name = "kipper",
  uses = { "enemy" },
  has = { health = { hp = 80 }, look = { sprite = "cast/kipper" }, fighter = { element = "aqua" } },
  vars = { damage = 15 },
}

function run()
  while true do
    for _ = 1, 2 do
      kit.wait(75)
      kit.line_up(30)
      kit.shoot { damage = self.damage, element = "aqua", speed = 2, push = 2, sprite = "effects/bubble" }
    end
    kit.wait(75)
    kit.throw {
      damage = self.damage,
      element = "aqua",
      terrain = "ice",
      thrown = "effects/bubble",
      sprite = "effects/splash",
    }
  end
end
