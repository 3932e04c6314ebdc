-- A candle. It flicks an ember that leaves lava, then comes to the front and breathes a lasting flame down the row.
local kit = require("enemy_kit")

kind {
  name = "wick",
  uses = { "enemy" },
  has = { health = { hp = 80 }, look = { sprite = "cast/wick" }, fighter = { element = "fire" } },
  vars = { damage = 20 },
}

local function breathe()
  while kit.step(kit.facing(), 0) do
    kit.wait(20)
  end
  kit.line_up(28)
  kit.strike {
    windup = 40,
    shape = "lance",
    lasts = 45,
    damage = self.damage,
    element = "fire",
    sprite = "effects/flame",
    sound = "sounds/blast",
  }
  kit.wait(80)
  kit.step(-kit.facing(), 0)
end

function run()
  while true do
    kit.wait(70)
    kit.throw { damage = self.damage, element = "fire", terrain = "lava", thrown = "effects/ember" }
    kit.wait(90)
    kit.take_turn(breathe)
  end
end
