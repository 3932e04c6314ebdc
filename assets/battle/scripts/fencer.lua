-- A marionette. Its strings whisk it about twice, then drop it in front of the foe for a cut: wide and long by turns.
local kit = require("enemy_kit")

kind {
  name = "fencer",
  uses = { "enemy" },
  has = { health = { hp = 90 }, look = { sprite = "cast/fencer" } },
  vars = { damage = 25 },
}

local shape = "long"

local function cut()
  shape = shape == "wide" and "long" or "wide"
  kit.strike { windup = 36, shape = shape, damage = self.damage, sprite = "effects/slash", sound = "sounds/slash" }
  kit.wait(45)
end

local function lunge()
  -- A wide cut is dodged backward, so a foe with its back to the wall gets the long one.
  if not kit.panel(kit.ahead(1, kit.aim())) then shape = "wide" end
  kit.raid(kit.ahead(-1, kit.aim()), cut)
end

function run()
  while true do
    for _ = 1, 2 do
      kit.wait(50)
      kit.teleport(kit.free_place())
    end
    kit.wait(40)
    kit.take_turn(lunge)
  end
end
