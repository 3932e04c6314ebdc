-- The Conjuror deals cards along rows and saws the stage in half. From the second phase she hides among doubles, which
-- deal too, and vanish at a touch.
local kit = require("enemy_kit")

kit.boss {
  name = "battle:conjuror",
  title = "The Conjuror",
  phases = { 0.7, 0.3 },
  has = { health = { hp = 1800 }, look = { sprite = "troupe/conjuror" } },
  vars = { damage = 20 },
}

local function tempo() return 46 - 5 * self.phase end

local function deal()
  for _ = 1, 3 do
    kit.teleport(kit.free_place(function(place) return place.row == kit.aim().row end))
    local card = { windup = tempo(), damage = self.damage, speed = 12, sprite = "troupe/card", sound = "sounds/slash" }
    if not kit.shoot(card) then return end
    kit.wait(12)
  end
end

local function saw()
  local foe = kit.aim()
  local places = kit.far_side(function(place) return place.row == foe.row or place.column == foe.column end)
  kit.barrage(places, { windup = tempo() + 22, damage = self.damage, sprite = "effects/slash", sound = "sounds/slash" })
  kit.wait(40)
end

local function doubles()
  if self.phase == 1 or #kit.allies() > 0 or not kit.windup(40) then return end
  for _ = 2, self.phase do
    kit.summon("battle:double")
    kit.wait(4)
  end
  kit.teleport(kit.free_place())
end

function run()
  while true do
    for _, trick in ipairs { doubles, deal, saw } do
      if kit.next_phase() then
        kit.say(self.phase == 2 and "Now you see me!" or "Pick a me. Any me.")
        doubles()
      end
      kit.wait(tempo() + 25)
      trick()
      kit.wait(tempo() + 25)
      kit.teleport(kit.free_place())
    end
  end
end
