local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:daisy_chain",
  title = "Daisy Chain",
  text = "A shot that goes on from its target to every other foe.",
  icon = "cards/daisy_chain",
  plays_like = "shot",
  attack = { damage = 55, speed = 18, element = "wood", sprite = "effects/zap", sound = "sounds/zap" },
}

local function spread(victim)
  for _, foe in ipairs(kit.foes()) do
    wait(6)
    if foe ~= victim and foe.alive then kit.launch("strike", foe.place, { sprite = "effects/leaves" }) end
  end
end

function chip.use() kit.shoot { on_hit = spread } end
