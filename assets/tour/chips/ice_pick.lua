local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:ice_pick",
  title = "Ice Pick",
  text = "A shot that hits twice more if its target bears a status.",
  icon = "cards/ice_pick",
  plays_like = "shot",
  attack = { damage = 55, speed = 30, sprite = "effects/needle", sound = "sounds/slash" },
}

local function twist(victim)
  for _ = 1, victim["battle:statuses"] and 2 or 0 do
    wait(8)
    if victim.alive then kit.launch("strike", victim.place, { sprite = "effects/slash" }) end
  end
end

function chip.use() kit.shoot { on_hit = twist } end
