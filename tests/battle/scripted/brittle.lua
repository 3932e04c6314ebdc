-- An author's own status, which uses every hook.
local kit = require("status_kit")

local brittle = kit.status { name = "brittle", ticks = 60, every = 20, takes = 200, vars = { hits = 0 } }

function brittle.begin() kit.heal(-10) end
function brittle.pulse() kit.heal(-1) end
function brittle.hit() self.hits = self.hits + 1 end

function brittle.finish()
  wait(5)
  kit.heal(-100 * self.hits)
end
