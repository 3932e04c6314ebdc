-- Blind: the bearer aims at where it last saw its foe, and a player sees no warnings.
local kit = require("status_kit")

kit.status { name = "battle:blind", ticks = 240, blinds = true, mark = "marks/blind", tint = 0xa898c8 }
