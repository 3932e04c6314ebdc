-- A potted rose. It grows grass under itself, which heals it, and sends up three thorns that chase the foe.
local kit = require("enemy_kit")

kind {
  name = "bramble",
  uses = { "enemy" },
  has = { health = { hp = 100 }, look = { sprite = "cast/bramble" }, fighter = { element = "wood" } },
  vars = { damage = 20 },
}

function run()
  while true do
    kit.wait(30)
    send(kit.panel(self.place), "touch", { terrain = "grass" })
    kit.wait(130)
    for thorn = 1, 3 do
      local landed = kit.strike {
        at = kit.aim(),
        windup = thorn == 1 and 45 or 32,
        lasts = 12,
        damage = self.damage,
        element = "wood",
        sprite = "effects/thorns",
        sound = "sounds/crack",
      }
      if not landed then break end
    end
  end
end
