-- An enemy of your own. Save this file while `troupe play` runs, and it changes at once.
-- Troupe's docs/enemy-kit.md lists all that the kit can do.
local kit = require("enemy_kit")

kind {
  name = "NAME",
  uses = { "enemy" },
  has = {
    health = { hp = 80 },
    -- For a picture of your own, see "Sprites" in docs/enemy-kit.md.
    look = { sprite = "cast/jack", tint = 0xc0ffc0 },
  },
  vars = { damage = 10 },
}

function run()
  while true do
    kit.wait(45)
    kit.line_up(20)
    kit.shoot { damage = self.damage }

    kit.wait(60)
    kit.teleport(kit.free_place())
    kit.throw { damage = self.damage, shape = "cross" }
  end
end
