-- The ball of `troupe stress bounce --script`. It does just what the C++ one does.
kind {
  name = "ball",
  has = { knocks = {}, circle_shape = { radius = 0.25 } },
  vars = { zoom = 0.0 },
}

function on.contact_began()
  self.knocks.heard = self.knocks.heard + 1
end

function tick()
  local velocity = self.body.velocity
  local heat = math.min(math.floor(math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y) * 40), 0xff)
  draw.circle { radius = 0.25, color = heat << 16 | 0x8000 | (0xff - heat) }
  if self.zoom > 0 then draw.camera { scale = self.zoom } end
end
