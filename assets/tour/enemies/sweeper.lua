-- A broom. It sweeps the foe's side from front to back, and misses one row.
local kit = require("enemy_kit")

kind {
  name = "battle:sweeper",
  uses = { "enemy" },
  has = { health = { hp = 90 }, look = { sprite = "troupe/sweeper" } },
  vars = { damage = 15 },
}

local function sweep()
  local missed = math.random(3)
  for column = 3, 1, -1 do
    local places = kit.far_side(function(place) return place.column == column and place.row ~= missed end)
    local dust = { windup = column == 3 and 55 or 34, damage = self.damage, sprite = "effects/dust" }
    dust.sound = "sounds/wave"
    if not kit.barrage(places, dust) then return end
  end
end

function run()
  while true do
    for _ = 1, 3 do
      kit.wait(45)
      kit.step(0, math.random(0, 1) * 2 - 1)
    end
    kit.take_turn(sweep, "wide attacks")
  end
end
