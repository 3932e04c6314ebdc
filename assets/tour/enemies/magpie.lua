-- It drops in behind the foe, and a peck that lands steals the next chip.
local kit = require("enemy_kit")

message("battle:filch")
kind {
  name = "battle:magpie",
  uses = { "enemy" },
  has = { health = { hp = 60 }, look = { sprite = "troupe/magpie" }, fighter = { floats = true } },
  vars = { damage = 15 },
}

local function peck()
  local target = kit.aim()
  local perch = kit.ahead(1, target)
  kit.raid(kit.panel(perch) and perch or kit.ahead(-1, target), function()
    kit.strike { at = target, windup = 36, damage = self.damage, sprite = "effects/slash", sound = "sounds/slash",
                 on_hit = function(victim) send(victim, "battle:filch") end }
    kit.wait(40)
  end)
end

function run()
  while true do
    kit.wait(80)
    kit.teleport(kit.free_place())
    kit.wait(90)
    kit.take_turn(peck)
  end
end
