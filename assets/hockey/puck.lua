kind {
  name = "puck",
  has = { position = {}, body = { mass = 0.2, restitution = 0.9, friction = 0 }, circle_shape = { radius = 0.1 },
          damping = { linear = 0.06 } },
}

function tick() draw.circle { radius = 0.1, color = 0x1a1024, layer = 2 } end
