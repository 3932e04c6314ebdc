local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:boomerang",
  title = "Boomerang",
  text = "Goes out along the top row, down the back, and home along the bottom.",
  icon = "cards/boomerang",
  attack = { damage = 50, element = "wood", lasts = 5, sprite = "effects/gust" },
}

function chip.use()
  local far = kit.facing() == 1 and 6 or 1
  local place = { column = kit.me().place.column, row = 1 }
  local function fly(columns, rows)
    place = { column = place.column + columns, row = place.row + rows }
    kit.launch("strike", place)
    wait(5)
  end
  sound("sounds/throw")
  while place.column ~= far do fly(kit.facing(), 0) end
  while place.row < 3 do fly(0, 1) end
  while place.column ~= 7 - far do fly(-kit.facing(), 0) end
end
