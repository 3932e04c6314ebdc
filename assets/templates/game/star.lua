-- It falls, asks the basket how it landed, and tells the game.
local tween = require("tween")

kind { name = "star", tags = { "round" }, has = { position = {} }, vars = { fall = 120, radius = 4.0 } }

function run()
  tween.to(self.position, { y = 160 }, self.fall, "sine_in")
  local landed = ask("basket", "falling_at", { x = self.position.x })
  if landed then
    send("game", "landed", landed)
    if not landed.caught then tween.start(self.position, { y = 185 }, 12) end
    tween.to(self, { radius = 0 }, 12, "back_in")
  end
  die()
end

function tick() draw.circle { radius = self.radius, color = 0xffd860 } end
