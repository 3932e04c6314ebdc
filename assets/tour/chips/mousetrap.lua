local kit = require("chip_kit")

local chip = kit.chip {
  name = "battle:mousetrap",
  title = "Mousetrap",
  text = "Lies on an empty panel of theirs for twelve seconds, until trodden on.",
  icon = "cards/mousetrap",
  recovery = 8,
  attack = { damage = 130, breaks = true, stun = 40, sprite = "effects/clink", sound = "sounds/counter" },
}

local spot

local function is_empty(place)
  local occupant = kit.panel(place).panel.occupant
  return not (occupant and occupant.alive)
end

function chip.use()
  local empty = kit.far_side(is_empty)
  if #empty == 0 then return end
  spot = empty[math.random(#empty)]
  if wait_until(function() return not is_empty(spot) end, 720) then kit.launch("strike", spot) end
  spot = nil
end

function tick()
  if spot then draw.sprite { image = "cards/mousetrap", at = kit.offset(spot), layer = 12 } end
end
