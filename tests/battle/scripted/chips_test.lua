local set = require("set")

local function use(ticks)
  press("player", "chip")
  wait(ticks)
end

for _, team in ipairs { "left", "right" } do
  test("a chip acts on its hit, for the " .. team .. " team", function()
    local player, foe = set.duel { chips = { "leech" }, team = team }
    use(20)
    expect({ foe.health.hp, player.health.hp }, { 470, 515 })
  end)

  test("a chip raids as a player of the " .. team .. " team", function()
    local player, foe = set.duel { chips = { "lunge" }, team = team, row = 1 }
    local home = player.place
    use(15)
    expect(player.place, { column = team == "left" and 4 or 3, row = 1 })
    expect(foe.health.hp, 475)
    wait(40)
    expect(player.place, { column = home.column, row = home.row })
  end)
end

test("each victim of one attack is reported, with the health that it lost", function()
  local player = set.duel { chips = { "leech" } }
  local weakling = spawn("enemy", { place = { column = 6, row = 2 }, health = { hp = 8 } })
  wait(5)
  use(20)
  expect(player.health.hp, 500 + 15 + 4)
  expect_mail { type = "battle:landed", from = weakling, fields = { felled = true, column = 6 } }
end)

test("a hit that a guard stops has not landed", function()
  local player = set.duel { chips = { "leech" }, guarding = true }
  use(20)
  expect(player.health.hp, 500)
end)

test("a boost reaches a chip's moves", function()
  local _, foe = set.duel { chips = { "leech" }, bonuses = { 10 } }
  use(20)
  expect(foe.health.hp, 460)
end)

test("a content file's chip can have a script as its effect", function()
  local player, foe = set.duel { chips = { "twin_leech" } }
  use(30)
  expect({ foe.health.hp, player.health.hp }, { 480, 510 })
end)

test("the keys do nothing in a raid, and work again after it", function()
  local player = set.duel { chips = { "lunge" } }
  use(15)
  press("player", "fire")
  wait(15)
  expect(#world.tagged("shot"), 0)
  wait(30)
  press("player", "up")
  wait(5)
  expect(player.place, { column = 2, row = 1 })
end)

test("a chip that is lost in a raid strands nobody", function()
  local player = set.duel { chips = { "lunge" } }
  use(15)
  kill(world.with("battle:chip")[1])
  wait(6)
  expect(player.place, { column = 2, row = 2 })
  expect(player.status.busy, 0)
end)

test("a chip steps, winds up and follows through, and then goes", function()
  local player, foe = set.duel { chips = { "siege" } }
  use(20)
  expect(player.place.column, 1)
  expect(player.fighter.winding_up, true)
  wait(100)
  expect(foe.health.hp, 479)
  expect(world.with("battle:chip"), {})
end)

test("a hit cuts a chip's wind-up short", function()
  local player, foe = set.duel { chips = { "siege" } }
  use(20)
  send(player, "hit")
  wait(100)
  expect({ foe.health.hp, player.fighter.winding_up }, { 500, false })
end)

test("a chip goes when its user falls", function()
  local player = set.duel { chips = { "siege" } }
  use(20)
  send(player, "heal", { amount = -500 })
  wait(2)
  expect(world.with("battle:chip"), {})
end)

test("a boss's phase follows its health, and never goes back", function()
  local _, ogre = set.duel { foe = "ogre" }
  for _, stage in ipairs { { -166, 0xffffff }, { -1, 2 }, { -300, 3 }, { 400, 3 } } do
    send(ogre, "heal", { amount = stage[1] })
    wait(50)
    expect(ogre.look.tint, stage[2])
  end
end)
