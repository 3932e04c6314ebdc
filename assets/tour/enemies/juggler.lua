-- It keeps three balls in the air: one comes down on the foe, and two on panels that the foe might run to.
local kit = require("enemy_kit")

kind {
  name = "battle:juggler",
  uses = { "enemy" },
  has = { health = { hp = 70 }, look = { sprite = "troupe/juggler" } },
  vars = { damage = 15 },
}

local function cascade()
  if not kit.windup(35) then return end
  local foe = kit.aim()
  local near = kit.far_side(function(place)
    return math.abs(place.column - foe.column) + math.abs(place.row - foe.row) == 1
  end)
  local ball = { damage = self.damage, delay = 50, thrown = "effects/ball", sound = "sounds/hit" }
  kit.launch("strike", foe, ball)
  for _ = 1, math.min(2, #near - 1) do kit.launch("strike", table.remove(near, math.random(#near)), ball) end
  kit.wait(60)
end

function run()
  while true do
    kit.wait(70)
    kit.teleport(kit.free_place())
    kit.wait(70)
    kit.take_turn(cascade, "wide attacks")
  end
end
