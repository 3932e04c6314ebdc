-- Serves the puck, and keeps the score. The first to five wins, and then it starts again.
kind { name = "rink", vars = { gold = 0, red = 0, banner = "" } }

local GOALS_TO_WIN = 5

--- Returns who scored.
local function play_point(serve_to)
  local puck = spawn("puck", { position = vec(0.6 * serve_to, 0) })
  wait(1)
  wait_until(function() return math.abs(puck.position.x) > 2.3 end)
  kill(puck)
  return puck.position.x > 0 and "gold" or "red"
end

function run()
  local scorer = "red"
  while true do
    scorer = play_point(scorer == "red" and -1 or 1)
    self[scorer] = self[scorer] + 1
    local has_won = self[scorer] == GOALS_TO_WIN
    self.banner = scorer:upper() .. (has_won and " WINS" or " SCORES")
    print(("%s: %d to %d"):format(self.banner, self.gold, self.red))
    wait(has_won and 180 or 60)
    self.banner = ""
    if has_won then self.gold, self.red = 0, 0 end
  end
end

function tick()
  draw.camera { scale = 100, offset = vec(-2.4, -1.45) }
  draw.rectangle { size = vec(4.4, 2.2), color = 0xdcecf4 }
  draw.rectangle { size = vec(4.8, 0.9), color = 0xdcecf4 }
  draw.line { at = vec(0, -1.1), to = vec(0, 1.1), color = 0x8cb4d0, stroke = 0.03 }
  for x = -1, 1 do draw.circle { at = vec(2.2 * x, 0), radius = 0.45, color = 0x8cb4d0, stroke = 0.03 } end
  draw.text { text = self.gold .. " : " .. self.red, at = vec(240, 8), size = 2, align = "center", screen = true }
  draw.text { text = self.banner, at = vec(240, 70), size = 3, align = "center", outline = true, screen = true,
              layer = 3 }
end
