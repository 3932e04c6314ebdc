-- One of the Conjuror's doubles.
local kit = require("enemy_kit")

kind {
  name = "battle:double",
  uses = { "enemy" },
  has = { health = { hp = 1 }, look = { sprite = "troupe/conjuror", tint = 0xd8d0f0 } },
  vars = { damage = 12 },
}

function run()
  while true do
    kit.wait(math.random(90, 150))
    kit.shoot { windup = 45, damage = self.damage, speed = 8, sprite = "troupe/card", sound = "sounds/slash" }
    kit.wait(40)
    kit.teleport(kit.free_place())
  end
end
