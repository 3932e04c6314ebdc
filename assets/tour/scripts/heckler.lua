-- Somebody in the gallery, who throws fruit at a player that stands still, and harder each time.
kind { name = "battle:heckler", tags = { "battle" }, vars = { patience = 360, damage = 15 }, on_crash = "stop" }

local GLANCE_TICKS = 10
local JEERS = { "Move!", "Is it a statue?", "Dance!", "Wind it up!" }

local function throw(place)
  local attack = { damage = self.damage, breaks = true, delay = 55, thrown = "troupe/tomato", sprite = "effects/blast",
                   sound = "sounds/hit" }
  spawn("strike", { place = place, attack = attack })
  spawn("popup", { text = JEERS[math.random(#JEERS)], position = { x = 240, y = 62 }, color = 0xff6a60 })
  self.damage = self.damage + 5
end

function run()
  local seen, still = {}, 0
  while true do
    wait(GLANCE_TICKS)
    local player = world.get("player")
    if not player then return die() end
    local place = player.place
    local is_idle = place.column == seen.column and place.row == seen.row and #world.tagged("enemy") > 0
    still = is_idle and still + GLANCE_TICKS or 0
    seen = place
    if still >= self.patience then
      throw(place)
      still = self.patience // 2
    end
  end
end
