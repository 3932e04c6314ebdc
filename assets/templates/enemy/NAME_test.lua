-- Run these with `troupe test`. Each test starts in an empty world.

local function set_the_stage()
  spawn("stage")
  local player = spawn("player", { name = "player", place = { column = 2, row = 1 } })
  local enemy = spawn("NAME", { place = { column = 5, row = 3 } })
  wait(1)
  return player, enemy
end

test("it lines up with the player, and shoots", function()
  local player, enemy = set_the_stage()
  wait_until(function() return player.health.hp < 100 end, 600)
  expect(player.health.hp, 90)
  expect(enemy.place, { row = 1 })
end)

test("the buster hurts it", function()
  local player, enemy = set_the_stage()
  wait_until(function() return enemy.place.row == player.place.row end, 600)
  press("player", "fire")
  wait(20)
  expect(enemy.health.hp, 78)
end)
