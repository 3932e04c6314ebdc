-- Nothing makes him flinch; only a stun stops his lift. He plods to the front, and drops his weight on the two columns
-- before him.
local kit = require("enemy_kit")

kind {
  name = "battle:strongman",
  uses = { "enemy" },
  has = { health = { hp = 140 }, look = { sprite = "troupe/strongman" } },
  vars = { damage = 30 },
}

function on.hit(hit) hit.flinches, hit.push = false, 0 end

function run()
  while true do
    kit.wait(90)
    while kit.step(kit.facing(), 0) do kit.wait(40) end
    kit.line_up(40)
    kit.take_turn(function()
      kit.strike { windup = 65, shape = "block", damage = self.damage, breaks = true, sound = "sounds/blast" }
    end, "wide attacks")
    kit.wait(80)
    kit.throw { damage = self.damage // 2, terrain = "cracked", thrown = "troupe/anvil", delay = 50 }
  end
end
