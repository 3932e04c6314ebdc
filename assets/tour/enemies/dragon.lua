-- The pantomime Dragon breathes along rows and spits lava. Then it learns to stamp, and at last burns the stage from
-- back to front. Its hide turns hits until it opens its mouth.
local kit = require("enemy_kit")

kit.boss {
  name = "battle:dragon",
  title = "The Dragon",
  phases = { 2 / 3, 1 / 3 },
  has = { health = { hp = 3300 }, look = { sprite = "troupe/dragon" }, fighter = { element = "fire" } },
  vars = { damage = 28 },
}

local function tempo() return 50 - 5 * self.phase end

local function flames(windup, lasts)
  return { windup = windup, lasts = lasts, damage = self.damage, element = "fire", sprite = "effects/flame",
           sound = "sounds/blast" }
end

local function breath()
  kit.line_up(16)
  local move = flames(tempo(), 40)
  move.shape = "row"
  if kit.strike(move) then kit.wait(70) end
end

local function spit()
  for _ = 1, self.phase do
    local ember = { windup = 24, damage = self.damage, element = "fire", terrain = "lava", thrown = "effects/ember" }
    if not kit.throw(ember) then return end
    kit.wait(20)
  end
end

local function stamp()
  for beat = 0, 1 do
    local places = kit.far_side(function(place) return (place.row + place.column) % 2 == beat end)
    local quake = { windup = 48, damage = self.damage, sprite = "effects/dust", sound = "sounds/wave" }
    if not kit.barrage(places, quake) then return end
  end
end

local function wildfire()
  for column = 1, 3 do
    local places = kit.far_side(function(place) return place.column == column end)
    if not kit.barrage(places, flames(column == 1 and 50 or 40, 8)) then return end
  end
end

local SCENES = { { breath, spit }, { stamp, breath, spit }, { wildfire, breath, stamp, spit, breath } }

function run()
  while true do
    for _, scene in ipairs(SCENES[self.phase]) do
      kit.wait(60)
      kit.guard(true)
      kit.wait(tempo())
      kit.teleport(kit.free_place(function(place) return place.column > 4 end))
      kit.guard(false)
      if kit.next_phase() then
        kit.say(self.phase == 2 and "Behind you!" or "Oh yes I will!")
        break
      end
      scene()
    end
  end
end
