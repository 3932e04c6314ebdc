local set = require("set")

for _, name in ipairs { "sweeper", "mime", "moth", "strongman", "juggler", "cuckoo", "magpie", "carillon", "ringmaster",
                        "kraken", "conjuror", "dragon" } do
  test("the " .. name .. " warns, and then hurts a player who stands still", function()
    local enemy = spawn("battle:" .. name, { place = { column = 5, row = 2 } })
    local player = set.performer {}
    if enemy["battle:boss"] then send(enemy, "heal", { amount = -enemy.health.hp * 3 // 4 }) end
    expect(wait_until(function() return #world.with("danger") > 0 end, 900), true)
    expect(set.lost(player), 0)
    expect(wait_until(function() return set.lost(player) > 0 end, 2400), true)
  end)
end

test("a magpie's peck takes the next chip", function()
  spawn("battle:magpie", { place = { column = 5, row = 2 } })
  local player = set.performer { deck = { loaded = { "cannon", "bomb" }, bonuses = { 0, 0 } } }
  wait_until(function() return set.lost(player) > 0 end)
  wait(6)
  expect({ table.unpack(player.deck.loaded) }, { "bomb" })
end)

test("the heckler spares a player who moves", function()
  set.dummy(5, 2)
  local player = set.performer {}
  spawn("battle:heckler")
  for step = 1, 3 do
    wait(200)
    press("player", step % 2 == 0 and "up" or "down")
  end
  expect(set.lost(player), 0)
  wait(440)
  expect(set.lost(player), 15)
end)
