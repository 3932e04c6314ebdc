local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:quick_change",
  title = "Quick Change",
  text = "Rids you of every status, and guards you for two seconds.",
  icon = "cards/quick_change",
  recovery = 4,
}

function chip.use()
  kit.cure()
  send(kit.me(), "protect", { shield = 120 })
  sound("sounds/warp")
end
