local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:music_box",
  title = "Music Box",
  text = "Stays where you stand, and plays eight notes down that row.",
  icon = "cards/music_box",
  attack = { damage = 20, speed = 14, flinches = false, sprite = "effects/note", sound = "sounds/move" },
}

local home

function chip.use()
  home = kit.me().place
  for _ = 1, 8 do
    kit.launch("shot", home)
    wait(45)
  end
  home = nil
end

function tick()
  if home then draw.sprite { image = "cards/music_box", at = kit.offset(home) + vec(0, -8), layer = 12 } end
end
