-- A clock that counts down, and then strikes all but two panels of the foe's side. A hit that makes it flinch puts the
-- count back.
local kit = require("enemy_kit")

kind {
  name = "battle:cuckoo",
  uses = { "enemy" },
  has = { health = { hp = 90 }, look = { sprite = "troupe/cuckoo" } },
  vars = { damage = 25, hours = 6 },
}

local FULL_COUNT = 6

function on.hit(hit)
  if hit.flinches then self.hours = math.min(self.hours + 1, FULL_COUNT) end
end

local function strike_the_hour()
  local places = kit.far_side()
  for _ = 1, math.min(2, #places) do table.remove(places, math.random(#places)) end
  kit.barrage(places, { windup = 85, damage = self.damage, sprite = "effects/clink", sound = "troupe/gong" })
end

function run()
  while true do
    while self.hours > 0 do
      kit.wait(60)
      self.hours = self.hours - 1
      sound("sounds/step")
    end
    kit.take_turn(strike_the_hour, "wide attacks")
    self.hours = FULL_COUNT
  end
end

function tick()
  draw.text { text = tostring(self.hours), at = vec(0, -76), size = 2, align = "center", outline = true, layer = 50,
              color = self.hours <= 2 and 0xff6a60 or 0xfff4dc }
end
