-- The Maestro conducts in three movements, by his health: notes and downbeats; then drummers and falling sandbags;
-- then he takes a column of the stage, and beats time on every other panel.
local kit = require("enemy_kit")

kit.boss {
  name = "maestro",
  title = "The Maestro",
  phases = { 2 / 3, 1 / 3 },
  has = { health = { hp = 1560 }, look = { sprite = "cast/maestro" }, fighter = { floats = true } },
  vars = { damage = 35 },
}

local function tempo() return 46 - 6 * self.phase end

local function melody()
  local note = { windup = tempo(), damage = self.damage, speed = 5, sprite = "effects/note", sound = "sounds/pick" }
  for _ = 1, 2 + self.phase do
    note.at = { column = self.place.column, row = kit.aim().row }
    if not kit.shoot(note) then return end
    kit.wait(10)
  end
end

local function downbeats()
  local beat = {
    windup = tempo(), shape = "column", damage = self.damage, sprite = "effects/bolt", sound = "sounds/zap",
  }
  for _ = 1, 2 do
    beat.at = kit.aim()
    if not kit.strike(beat) then return end
    kit.wait(14)
  end
end

local function sandbags()
  local bag = { windup = 22, damage = self.damage, breaks = true, thrown = "effects/sandbag", sprite = "effects/smoke" }
  for count = 1, 3 do
    bag.terrain = count == 3 and "cracked" or ""
    if not kit.throw(bag) then return end
  end
end

local function drummers()
  if #kit.allies() == 0 and kit.windup(45) then kit.summon("drummer", 40) end
end

local function crescendo()
  local blast = { delay = 48, damage = self.damage, sound = "sounds/cannon" }
  for beat = 0, 2 do
    if not kit.windup(beat == 0 and 40 or 58) then return end
    for row = 1, 3 do
      for column = 1, 3 do
        if (row + column + beat) % 2 == 0 then kit.launch("strike", { column = column, row = row }, blast) end
      end
    end
  end
  kit.wait(70)
end

local MOVEMENTS = {
  { melody, downbeats },
  { drummers, sandbags, melody, downbeats },
  { crescendo, melody, drummers, sandbags, downbeats },
}

local function begin_movement()
  kit.say(self.phase == 2 and "Allegro!" or "FORTISSIMO!")
  if self.phase == 3 then kit.launch("steal", self.place) end
  kit.wait(40)
end

function run()
  while true do
    for _, passage in ipairs(MOVEMENTS[self.phase]) do
      for _ = 1, 2 do
        kit.wait(tempo())
        kit.teleport(kit.free_place())
      end
      kit.wait(tempo())
      if kit.next_phase() then
        begin_movement()
        break
      end
      passage()
    end
  end
end
