-- The Ringmaster cracks his whip along rows and rolls hoops of fire. From half health he calls on the horses, and the
-- ring itself catches light: its edge, and then its middle.
local kit = require("enemy_kit")

kit.boss {
  name = "battle:ringmaster",
  title = "The Ringmaster",
  phases = { 1 / 2 },
  has = { health = { hp = 1100 }, look = { sprite = "troupe/ringmaster" } },
  vars = { damage = 20 },
}

local function tempo() return self.phase == 1 and 42 or 34 end

local function whip()
  for _ = 1, 1 + self.phase do
    local lash = { at = { column = 3, row = kit.aim().row }, windup = tempo(), shape = "lance", damage = self.damage }
    lash.sprite, lash.sound = "effects/slash", "sounds/slash"
    if not kit.strike(lash) then return end
    kit.wait(14)
  end
end

local function hoops()
  local gap = math.random(3)
  if not kit.windup(tempo()) then return end
  for row = 1, 3 do
    if row ~= gap then
      kit.launch("shot", { column = 6, row = row },
                 { damage = self.damage, element = "fire", speed = 4, sprite = "troupe/hoop", sound = "sounds/wave" })
    end
  end
  kit.wait(80)
end

local function ring_of_fire()
  for _, is_middle in ipairs { false, true } do
    local places = kit.far_side(function(place) return (place.column == 2 or place.row == 2) == is_middle end)
    local blaze = { windup = 55, damage = self.damage, element = "fire", sprite = "effects/flame" }
    blaze.sound = "sounds/blast"
    if not kit.barrage(places, blaze) then return end
  end
end

function run()
  while true do
    for _, turn in ipairs { whip, hoops, whip, ring_of_fire } do
      if kit.next_phase() then
        kit.say("Bring on the horses!")
        kit.summon("rocker", 90)
      end
      if turn ~= ring_of_fire or self.phase == 2 then
        kit.wait(tempo() + 20)
        kit.teleport(kit.free_place())
        kit.wait(tempo() + 20)
        turn()
      end
    end
  end
end
