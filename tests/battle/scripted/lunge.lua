local kit = require("chip_kit")

local lunge = kit.chip { name = "lunge", title = "Lunge", icon = "chips/sabre", recovery = 1, attack = { damage = 25 } }

function lunge.use()
  kit.raid(kit.ahead(-1, kit.aim()), function()
    kit.strike { sprite = "effects/slash" }
    kit.wait(30)
  end)
end
