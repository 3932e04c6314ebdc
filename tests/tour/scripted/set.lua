-- A stage to try things on, with no battle.
local set = {}

function set.dummy(column, row, values)
  values = values or {}
  values.place, values.health = { column = column, row = row }, values.health or { hp = 1000 }
  return spawn("enemy", values)
end

--- Gives the performer, at column 2 of the middle row, once everyone has come on.
function set.performer(values)
  spawn("stage")
  values.name = "player"
  local player = spawn("battle:performer", values)
  wait(50)
  return player
end

function set.use(count)
  for _ = 1, count or 1 do
    press("player", "chip")
    wait(70)
  end
end

function set.lost(fighter) return fighter.health.max - fighter.health.hp end

return set
