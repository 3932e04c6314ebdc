-- What the practice room has to hit. It never falls, and adds up each flurry.
kind {
  name = "battle:dummy",
  uses = { "enemy" },
  has = { health = { hp = 9999 }, look = { sprite = "troupe/dummy" } },
  vars = { flurry = 0 },
}

local REST_TICKS = 120
local hurt_at = 0

function tick()
  local lost = self.health.max - self.health.hp
  if lost > 0 then self.flurry, hurt_at = (self.age - hurt_at > REST_TICKS and 0 or self.flurry) + lost, self.age end
  self.health.hp = self.health.max
  draw.text { text = "Flurry: " .. self.flurry, at = vec(470, 8), align = "right", size = 2, outline = true, layer = 60,
              screen = true }
end
