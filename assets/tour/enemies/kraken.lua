-- The Kraken keeps to the back. Its arms come up through the floor a column at a time, its ink poisons, and in the end
-- it drags the front of the stage under.
local kit = require("enemy_kit")

kit.boss {
  name = "battle:kraken",
  title = "The Kraken",
  phases = { 2 / 3, 1 / 3 },
  has = { health = { hp = 2100 }, look = { sprite = "troupe/kraken" }, fighter = { element = "aqua", floats = true } },
  vars = { damage = 22 },
}

function on.hit(hit) hit.push = 0 end

local function tempo() return 50 - 5 * self.phase end

local function arms()
  for _ = 1, 1 + self.phase do
    local arm = { at = kit.aim(), windup = tempo(), shape = "column", lasts = 14, damage = self.damage }
    arm.sprite, arm.sound = "troupe/tentacle", "sounds/wave"
    if not kit.strike(arm) then return end
    kit.wait(12)
  end
end

local function ink()
  kit.throw { damage = self.damage // 2, shape = "long", terrain = "poison", delay = 50, thrown = "effects/bomb",
              sprite = "effects/fumes" }
end

local function swell()
  for _ = 1, 2 do
    kit.line_up(18)
    local wave = { windup = tempo(), damage = self.damage, element = "aqua", speed = 7, push = 1, grounded = true }
    wave.sprite, wave.sound = "effects/tide", "sounds/wave"
    if not kit.shoot(wave) then return end
  end
end

local function undertow()
  local front = kit.far_side(function(place) return place.column == 3 end)
  kit.barrage(front, { windup = 55, damage = self.damage, terrain = "broken", sprite = "troupe/tentacle" })
end

local TIDES = { { arms, swell }, { ink, arms, swell }, { undertow, arms, ink, swell, arms } }

function run()
  while true do
    for _, tide in ipairs(TIDES[self.phase]) do
      kit.wait(tempo() + 15)
      kit.step(0, self.place.row == 2 and math.random(0, 1) * 2 - 1 or 2 - self.place.row)
      kit.wait(tempo() + 15)
      if kit.next_phase() then
        kit.say(self.phase == 2 and "Ink!" or "Down you go!")
        break
      end
      tide()
    end
  end
end
