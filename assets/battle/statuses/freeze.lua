-- Freeze: the bearer can do nothing. Fire thaws it, and a second dose adds nothing, so nobody is frozen for good.
local kit = require("status_kit")

local freeze = kit.status {
  name = "battle:freeze",
  ticks = 90,
  stacking = "ignore",
  stuns = true,
  mark = "marks/freeze",
  tint = 0x90d0ff,
}

function freeze.hit(hit)
  if hit.element == "fire" then kit.cure(self.kind) end
end
