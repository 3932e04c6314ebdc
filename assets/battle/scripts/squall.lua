-- A cloud on wires. It drifts up and down, and every fourth move sends stunning lightning down the foe's column.
local kit = require("enemy_kit")

kind {
  name = "squall",
  uses = { "enemy" },
  has = { health = { hp = 80 }, look = { sprite = "cast/squall" }, fighter = { element = "volt", floats = true } },
  vars = { damage = 15 },
}

function run()
  local drift = 1
  while true do
    for _ = 1, 4 do
      kit.wait(42)
      if not kit.step(0, drift) then drift = -drift end
    end
    kit.strike {
      at = kit.aim(),
      windup = 42,
      shape = "column",
      damage = self.damage,
      element = "volt",
      stun = 45,
      sprite = "effects/bolt",
      sound = "sounds/zap",
    }
  end
end
