local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:overture",
  title = "Overture",
  text = "A shot that does 25 more for each chip still to come. Pick it first.",
  icon = "cards/overture",
  plays_like = "shot",
  attack = { damage = 40, speed = 20, sprite = "effects/note", sound = "sounds/ready" },
}

function chip.use()
  local deck = kit.me().deck
  kit.shoot { damage = self.attack.damage + 25 * (deck and #deck.loaded or 0) }
end
