-- Confuse: each of the bearer's steps goes the opposite way.
local kit = require("status_kit")

kit.status { name = "battle:confuse", ticks = 180, stacking = "extend", confuses = true, mark = "marks/confuse" }
