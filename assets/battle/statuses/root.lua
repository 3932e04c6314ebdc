-- Root: the bearer can fight, but cannot step, teleport or be pushed.
local kit = require("status_kit")

kit.status { name = "battle:root", ticks = 150, roots = true, mark = "marks/root" }
