-- It flutters about, and shakes a cross of dust over the foe, which then steps the wrong way.
local kit = require("enemy_kit")

kind {
  name = "battle:moth",
  uses = { "enemy" },
  has = { health = { hp = 50 }, look = { sprite = "troupe/moth" }, fighter = { floats = true } },
  vars = { damage = 10 },
}

local function dust()
  kit.throw { damage = self.damage, shape = "cross", delay = 60, status = "confuse", status_ticks = 150,
              thrown = "effects/bubble", sprite = "effects/fumes", sound = "sounds/wave" }
  kit.wait(70)
end

function run()
  while true do
    for _ = 1, 3 do
      kit.wait(math.random(35, 60))
      kit.teleport(kit.free_place())
    end
    kit.take_turn(dust)
  end
end
