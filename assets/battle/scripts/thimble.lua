-- The wardrobe mistress. She keeps out of the foe's row, mends whoever is worst off, and otherwise throws a needle.
local kit = require("enemy_kit")

kind {
  name = "thimble",
  uses = { "enemy" },
  has = { health = { hp = 50 }, look = { sprite = "cast/thimble" }, fighter = { floats = true } },
  vars = { damage = 10, mending = 30 },
}

local function worst_off()
  local patient, deepest = nil, 0
  for _, ally in ipairs(kit.allies()) do
    local wound = ally.health.max - ally.health.hp
    if wound > deepest then
      patient, deepest = ally, wound
    end
  end
  return patient
end

function run()
  while true do
    kit.wait(80)
    kit.teleport(kit.free_place(function(place) return place.row ~= kit.aim().row end))
    kit.wait(50)
    local patient = worst_off()
    if not patient then
      kit.line_up(20)
      kit.shoot { damage = self.damage, speed = 9, sprite = "effects/needle", sound = "sounds/slash" }
    elseif kit.windup(50) and patient.alive then
      kit.heal(self.mending, patient)
    end
  end
end
