-- Burn: drains health twice a second, and more for each stack. Aqua puts it out.
local kit = require("status_kit")

local burn = kit.status {
  name = "battle:burn",
  ticks = 180,
  stacking = "stack",
  most_stacks = 3,
  every = 30,
  mark = "marks/burn",
  tint = 0xffb090,
  vars = { damage = 3 },
}

function burn.pulse(stacks)
  kit.heal(-self.damage * stacks)
  spawn("effect", { sprite = "effects/spark", position = { x = self.position.x, y = self.position.y - 12 } })
end

function burn.hit(hit)
  if hit.element == "aqua" then kit.cure(self.kind) end
end
