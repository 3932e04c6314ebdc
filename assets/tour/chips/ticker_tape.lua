local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:ticker_tape",
  title = "Ticker Tape",
  text = "Eight bursts, each on any foe.",
  icon = "cards/ticker_tape",
  attack = { damage = 25, flinches = false, delay = 6, sprite = "effects/confetti", sound = "sounds/pop" },
}

function chip.use()
  for _ = 1, 8 do
    local foes = kit.foes()
    if #foes == 0 then return end
    kit.launch("strike", foes[math.random(#foes)].place)
    wait(12)
  end
end
