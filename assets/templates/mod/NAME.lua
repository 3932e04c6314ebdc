-- The mod's enemy. It paces up and down, and strikes twice at where you stand.
local kit = require("enemy_kit")

kind {
  name = "NAME",
  uses = { "enemy" },
  has = { health = { hp = 120 }, look = { sprite = "cast/fencer", tint = 0xffc0e0 } },
  vars = { damage = 15 },
}

local function pace()
  local way = 1
  while true do
    kit.wait(50)
    if not kit.step(0, way) then way = -way end
  end
end

function run()
  fork(pace)
  while true do
    kit.wait(100)
    kit.strike { at = kit.aim(), damage = self.damage }
    kit.strike { at = kit.aim(), damage = self.damage, shape = "cross" }
  end
end
