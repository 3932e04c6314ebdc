-- Ducks into its box, then springs out and lobs two balls: one that cracks a panel, and one that bursts in a cross.
local kit = require("enemy_kit")

kind {
  name = "jack",
  uses = { "enemy" },
  has = { health = { hp = 70 }, look = { sprite = "cast/jack" } },
  vars = { damage = 15 },
}

function run()
  while true do
    kit.guard(true)
    kit.wait(math.random(60, 100))
    kit.throw { damage = self.damage, terrain = "cracked", thrown = "effects/ball" }
    kit.wait(40)
    kit.throw { damage = self.damage, shape = "cross", delay = 60 }
    kit.wait(90)
    kit.step(0, self.place.row == 1 and 1 or self.place.row == 3 and -1 or math.random(0, 1) * 2 - 1)
  end
end
