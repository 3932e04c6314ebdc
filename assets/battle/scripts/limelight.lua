-- A turret that never moves. Its cursor hunts the foe panel by panel, and when it finds one, the lamp fires there.
local kit = require("enemy_kit")

kind {
  name = "limelight",
  uses = { "enemy" },
  has = { health = { hp = 60 }, look = { sprite = "cast/limelight" } },
  vars = { damage = 20, pace = 24 },
}

local cursor

local function toward(from, to) return from + math.max(-1, math.min(1, to - from)) end

--- Moves the cursor one panel, and says whether it was already on the foe.
local function hunt()
  local foe = kit.aim()
  if cursor.column ~= foe.column then
    cursor.column = toward(cursor.column, foe.column)
  elseif cursor.row ~= foe.row then
    cursor.row = toward(cursor.row, foe.row)
  else
    return true
  end
  return false
end

function run()
  while true do
    kit.wait(70)
    cursor = kit.ahead()
    repeat
      kit.wait(self.pace)
    until hunt()
    kit.strike { at = cursor, windup = 30, damage = self.damage, sound = "sounds/cannon" }
    cursor = nil
  end
end

function tick()
  if not cursor then return end
  local at = kit.offset(cursor)
  draw.line { at = vec(16 * kit.facing(), -26), to = at, color = 0xfff060, stroke = 2, opacity = 0.3, layer = 30 }
  draw.sprite { image = "effects/cursor", animation = "play", at = at, layer = 30 }
end
