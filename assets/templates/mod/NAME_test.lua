-- Run these with `troupe test`. Each test starts in an empty world.

local function set_the_stage()
  spawn("stage")
  local deck = { loaded = { "stomp" } }
  local player = spawn("player", { name = "player", place = { column = 2, row = 2 }, deck = deck })
  local enemy = spawn("NAME", { place = { column = 5, row = 2 } })
  wait(60)
  return player, enemy
end

test("it strikes a player who stands still", function()
  local player = set_the_stage()
  wait_until(function() return player.health.hp < 100 end, 600)
  expect(player.health.hp, 85)
end)

test("the stomp hits it in any row", function()
  local _, enemy = set_the_stage()
  press("player", "chip")
  wait(30)
  expect(enemy.health.hp, 80)
end)
