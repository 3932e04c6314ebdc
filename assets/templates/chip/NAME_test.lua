-- Run these with `troupe test`. Each test starts in an empty world.

local function use_on_a_foe_in(row)
  spawn("stage")
  local player = spawn("player", {
    name = "player",
    place = { column = 2, row = 2 },
    health = { hp = 50, max = 100 },
    deck = { loaded = { "NAME" } },
  })
  local foe = spawn("enemy", { place = { column = 5, row = row }, health = { hp = 100 } })
  wait(60) -- Fighters take a moment to come on.
  press("player", "chip")
  wait(25)
  return player, foe
end

test("a hit heals the player, and the foe burns", function()
  local player, foe = use_on_a_foe_in(2)
  expect(foe.health.hp, 60)
  expect(player.health.hp, 70)
  wait(200)
  expect(foe.health.hp, 42)
end)

test("a miss heals nothing", function()
  local player = use_on_a_foe_in(1)
  expect(player.health.hp, 50)
end)
