-- It follows the foe's row behind a wall that is not there, shielding whoever stands behind. Whatever the wall has
-- stopped, it throws back.
local kit = require("enemy_kit")

kind {
  name = "battle:mime",
  uses = { "enemy" },
  has = { health = { hp = 80 }, look = { sprite = "troupe/mime" } },
  vars = { damage = 10, stopped = 0 },
}

function on.hit(hit)
  if self.fighter.guarding and not hit.breaks then self.stopped = math.min(self.stopped + 1, 3) end
end

function run()
  while true do
    kit.guard(true)
    for _ = 1, 4 do
      kit.wait(36)
      local rows = kit.aim().row - self.place.row
      if rows ~= 0 then kit.step(0, rows > 0 and 1 or -1) end
    end
    local damage = self.damage + 5 * self.stopped
    self.stopped = 0
    kit.shoot { windup = 45, damage = damage, speed = 10, sprite = "effects/gust", sound = "sounds/slash" }
    kit.wait(130)
  end
end
