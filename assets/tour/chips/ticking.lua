-- Ticking: goes off when its time is up, once for each clock.
local kit = require("status_kit")

local ticking = kit.status {
  name = "battle:ticking",
  ticks = 240,
  stacking = "stack",
  every = 30,
  mark = "troupe/ticking",
  vars = { damage = 200, clocks = 1 },
}

function ticking.pulse(stacks)
  self.clocks = stacks
  sound("sounds/step")
end

function ticking.finish()
  send(kit.me(), "hit", { damage = self.damage * self.clocks, breaks = true })
  sound("sounds/blast")
end
