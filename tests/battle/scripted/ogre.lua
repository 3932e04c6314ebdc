local kit = require("enemy_kit")

kit.boss {
  name = "ogre",
  title = "The Ogre",
  phases = { 2 / 3, 1 / 3 },
  has = { health = { hp = 300 }, look = { sprite = "chips/acorn" } },
}

function run()
  while true do
    kit.wait(20)
    if kit.next_phase() then self.look.tint = self.phase end
    kit.line_up(5)
    kit.strike { at = kit.aim(), windup = 10, damage = 1, flinches = false, status = "blind", status_ticks = 20 }
  end
end
