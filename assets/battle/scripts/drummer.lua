-- Hides behind its cymbal until its turn among the drummers, then lines up and drums a wave along the floor.
local kit = require("enemy_kit")

kind {
  name = "drummer",
  uses = { "enemy" },
  has = { health = { hp = 40 }, look = { sprite = "cast/drummer" } },
  vars = { damage = 10 },
}

local function drum()
  kit.guard(false)
  kit.wait(25)
  kit.line_up(25)
  kit.shoot {
    windup = 40,
    damage = self.damage,
    speed = 4,
    grounded = true,
    pierces = true,
    sprite = "effects/wave",
    sound = "sounds/wave",
  }
  kit.wait(55)
end

function run()
  while true do
    kit.guard(true)
    kit.wait(35)
    kit.take_turn(drum)
  end
end
