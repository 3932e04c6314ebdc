-- The Prima, a music-box dancer. She throws hairpins and pirouettes into the foe's half. Below half health she calls
-- on a kipper, quickens, and floods every row but one.
local kit = require("enemy_kit")

kit.boss {
  name = "prima",
  title = "The Prima",
  phases = { 1 / 2 },
  has = { health = { hp = 800 }, look = { sprite = "cast/prima" }, fighter = { element = "aqua" } },
  vars = { damage = 25 },
}

local function tempo() return self.phase == 1 and 36 or 28 end

local function glide(steps)
  for _ = 1, steps do
    kit.wait(tempo())
    kit.teleport(kit.free_place())
  end
  kit.wait(tempo())
end

local function hairpins()
  for _ = 1, 3 do
    kit.teleport(kit.free_place(function(place) return place.row == kit.aim().row end))
    local pin = {
      windup = tempo(), damage = self.damage, speed = 14, sprite = "effects/needle", sound = "sounds/slash",
    }
    if not kit.shoot(pin) then return end
    kit.wait(16)
  end
end

local function pirouette()
  kit.raid(kit.ahead(-1, kit.aim()), function()
    for _, shape in ipairs { "cross", "diagonals" } do
      local spin = { at = self.place, windup = tempo() + 6, shape = shape, damage = self.damage }
      spin.sprite, spin.sound = "effects/slash", "sounds/slash"
      if not kit.strike(spin) then break end
    end
    kit.wait(55)
  end)
end

local function snowfall()
  kit.throw {
    shape = "wide",
    delay = 50,
    damage = self.damage,
    element = "aqua",
    terrain = self.phase == 2 and "ice" or "",
    thrown = "effects/bubble",
    sprite = "effects/splash",
  }
end

local function flood()
  local dry_row, warnings = math.random(3), {}
  local tide = { damage = self.damage, element = "aqua", speed = 5, pierces = true, grounded = true }
  tide.sprite, tide.sound = "effects/tide", "sounds/wave"
  kit.wait(0)
  for row = 1, 3 do
    if row ~= dry_row then warnings[row] = kit.warn({ column = 5, row = row }, "row", 50) end
  end
  local finished = kit.windup(50)
  for row, warning in pairs(warnings) do
    if finished then kit.launch("shot", { column = 6, row = row }, tide) else kill(warning) end
  end
  kit.wait(50)
end

local function second_act()
  kit.say("Faster, orchestra!")
  kit.summon("kipper", 50)
  kit.wait(40)
  flood()
end

function run()
  while true do
    for _, dance in ipairs { hairpins, snowfall, pirouette, flood } do
      if kit.next_phase() then second_act() end
      if dance ~= flood or self.phase == 2 then
        glide(2)
        dance()
      end
    end
  end
end
