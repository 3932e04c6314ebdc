-- Exposed: takes half as much again from every hit.
require("status_kit").status { name = "battle:exposed", ticks = 300, takes = 150, tint = 0xfff0a0 }
