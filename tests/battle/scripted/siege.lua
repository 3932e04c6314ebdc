local kit = require("chip_kit")

local siege = kit.chip { name = "siege", title = "Siege", icon = "chips/bomb", attack = { damage = 20, delay = 10 } }

local function aftershock(_, landed)
  kit.wait(10)
  kit.strike { at = landed, damage = 1, delay = 0 }
end

function siege.use()
  kit.step(-kit.facing(), 0)
  kit.throw { windup = 30, on_hit = aftershock }
end
