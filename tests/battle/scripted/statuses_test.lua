local kit = require("enemy_kit")
local set = require("set")

local function ticks_left(who) return who["battle:statuses"].ticks[1] end

for _, case in ipairs { { "root", 150, 1 }, { "confuse", 330, 1 }, { "burn", 180, 2 }, { "freeze", 60, 1 } } do
  test("a second dose of " .. case[1] .. " follows its rule", function()
    local _, foe = set.duel {}
    kit.inflict(case[1], foe)
    wait(30)
    kit.inflict(case[1], foe)
    wait(2)
    expect({ ticks_left(foe), kit.stacks(case[1], foe) }, { case[2], case[3] })
  end)
end

test("a short dose does not cut a long one", function()
  local _, foe = set.duel {}
  kit.inflict("root", foe)
  kit.inflict("root", foe, 5)
  wait(2)
  expect(ticks_left(foe), 150)
end)

test("burn drains for each stack, up to three, and then leaves no trace", function()
  local player = set.duel {}
  for _ = 1, 5 do
    kit.inflict("burn", player)
  end
  wait(250)
  expect(player.health.hp, 500 - 6 * 3 * 3)
  expect(player["battle:statuses"], nil)
  expect(world.with("battle:status"), {})
end)

for status, element in pairs { burn = "aqua", freeze = "fire" } do
  test(element .. " ends " .. status .. ", and nothing else", function()
    local _, foe = set.duel {}
    kit.inflict(status, foe)
    kit.inflict("root", foe)
    send(foe, "hit", { element = "wood" })
    wait(5)
    expect(kit.stacks(status, foe), 1)
    send(foe, "hit", { element = element })
    wait(5)
    expect(foe["battle:statuses"].names, { "battle:root" })
  end)
end

test("a cure with no name ends them all", function()
  local player = set.duel {}
  kit.inflict("blind", player)
  kit.inflict("brittle", player)
  kit.cure(nil, player)
  wait(20)
  expect(player["battle:statuses"], nil)
  expect(world.with("battle:status"), {})
end)

test("a content file's attack inflicts, for as long as it says", function()
  local _, foe = set.duel { chips = { "icicle" } }
  press("player", "chip")
  expect(wait_until(function() return foe["battle:statuses"] end, 20), true)
  expect(foe["battle:statuses"], { names = { "battle:freeze" }, ticks = { 50 } })
end)

test("a guard keeps a status off", function()
  local _, foe = set.duel { chips = { "icicle" }, guarding = true }
  press("player", "chip")
  wait(20)
  expect(kit.stacks("freeze", foe), 0)
end)

test("an author's status scales hits, and has each of its hooks called", function()
  local _, foe = set.duel {}
  send(foe, "hit", { damage = 7, status = "brittle" })
  wait(10)
  expect(foe.health.hp, 500 - 7 - 10)
  send(foe, "hit", { damage = 7 })
  wait(70)
  expect(foe.health.hp, 500 - 7 - 10 - 14 - 3 - 100)
end)

test("a frozen player can do nothing until it thaws", function()
  local player, foe = set.duel { chips = { "leech" } }
  kit.inflict("freeze", player)
  wait(2)
  for _, command in ipairs { "up", "fire", "chip" } do
    press("player", command)
  end
  wait(95)
  expect({ player.place.row, foe.health.hp }, { 2, 500 })
  press("player", "up")
  wait(5)
  expect(player.place.row, 1)
end)

test("a rooted player fires, but neither steps nor is pushed", function()
  local player, foe = set.duel {}
  kit.inflict("root", player)
  wait(2)
  press("player", "up")
  press("player", "fire")
  send(player, "shove", { panels = -1 })
  wait(20)
  expect(player.place, { column = 2, row = 2 })
  expect(foe.health.hp, 498)
end)

test("a confused player steps the opposite way", function()
  local player = set.duel {}
  kit.inflict("confuse", player)
  wait(2)
  press("player", "up")
  wait(5)
  expect(player.place.row, 3)
end)

test("a blind player's chip goes for where the foe was", function()
  local player, foe = set.duel { chips = { "lunge" } }
  kit.inflict("blind", player)
  wait(2)
  send(foe, "step", { column = 5, row = 1 })
  wait(5)
  press("player", "chip")
  wait(15)
  expect(player.place, { column = 4, row = 2 })
  expect(foe.health.hp, 500)
end)

-- One enemy is in Lua and one in C++. Left alone, each lines up with the player.
for _, enemy in ipairs { "ogre", "rocker" } do
  for status, row in pairs { burn = 1, freeze = 2, root = 2, blind = 2, confuse = 3 } do
    test(("the %s under %s ends in row %d"):format(enemy, status, row), function()
      local _, foe = set.duel { foe = enemy }
      kit.inflict(status, foe, 300)
      wait(2)
      press("player", "up")
      wait(70)
      expect(foe.place.row, row)
    end)
  end
end
