-- A bell. It rings a barrier round each of the others; alone, it rings at the foe.
local kit = require("enemy_kit")

kind {
  name = "battle:carillon",
  uses = { "enemy" },
  has = { health = { hp = 60 }, look = { sprite = "troupe/carillon" }, fighter = { floats = true } },
  vars = { damage = 15, barrier = 30 },
}

function run()
  while true do
    kit.wait(130)
    kit.step(0, math.random(0, 1) * 2 - 1)
    kit.wait(130)
    if #kit.allies() == 0 then
      kit.strike { at = kit.aim(), windup = 45, shape = "diagonals", damage = self.damage, sprite = "effects/clink",
                   sound = "sounds/counter" }
    elseif kit.windup(60) then
      sound("sounds/counter")
      for _, ally in ipairs(kit.allies()) do send(ally, "protect", { barrier = self.barrier }) end
    end
  end
end
