local set = {}

--- A stage with a player who holds the chips, and a foe that does nothing unless a kind is given. Both are ready.
function set.duel(options)
  local team = options.team or "left"
  local left = team == "left"
  spawn("stage")
  local player = spawn("player", {
    name = "player",
    place = { column = left and 2 or 5, row = 2 },
    fighter = { team = team },
    health = { hp = 500, max = 1000 },
    deck = { loaded = options.chips, bonuses = options.bonuses },
  })
  local foe = spawn(options.foe or "enemy", {
    place = { column = left and 5 or 2, row = options.row or 2 },
    fighter = { team = left and "right" or "left", guarding = options.guarding },
    health = { hp = 500 },
  })
  wait(45)
  return player, foe
end

return set
