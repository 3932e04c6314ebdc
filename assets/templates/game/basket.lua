-- The player. It moves while a key is held, and tells each star whether it is caught.
local data = require("data")

message("falling_at", { x = 0.0 })

kind {
  name = "basket",
  tags = { "round" },
  has = { position = vec(160, 168) },
  vars = { left = false, right = false },
}

function on.command(command) self[command.name] = command.pressed end

function on.falling_at(star)
  reply("landed", { caught = math.abs(star.x - self.position.x) <= data.read("tuning.toml").basket_width / 2 + 4 })
end

function tick()
  local tuning = data.read("tuning.toml")
  local way = (self.right and 1 or 0) - (self.left and 1 or 0)
  self.position.x = math.min(math.max(self.position.x + way * tuning.basket_speed, 10), 310)
  draw.rectangle { size = vec(tuning.basket_width, 8), color = 0xe0a040 }
end
