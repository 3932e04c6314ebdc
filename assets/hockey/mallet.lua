-- A player's mallet. Its `side` is -1 for the left half of the rink, and 1 for the right.
local physics = require("physics")
kind {
  name = "mallet",
  vars = { side = 1, color = 0 },
  has = { position = {}, body = { mass = 2, friction = 0 }, circle_shape = { radius = 0.17 },
          damping = { linear = 16 } },
}

local PUSH = 50
local held = { up = 0, down = 0, left = 0, right = 0 }

function start() self.position.x = 1.7 * self.side end
function on.command(key) held[key.name] = key.pressed and 1 or 0 end

function tick()
  physics.apply_force(vec(held.right - held.left, held.down - held.up) * PUSH)
  local depth = self.position.x * self.side
  local trespass = math.max(0.1 - depth, 0) - math.max(depth - 2.05, 0)
  physics.apply_force(vec(600 * trespass * self.side, 0))
  draw.circle { radius = 0.17, color = self.color, layer = 2 }
  draw.circle { radius = 0.09, color = 0x1a1024, stroke = 0.02, layer = 2 }
end
