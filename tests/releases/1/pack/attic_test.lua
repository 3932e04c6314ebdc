local function set_stage(chip)
  spawn("stage")
  spawn("player", { name = "player", place = { column = 2, row = 2 }, deck = { loaded = { chip } } })
  local dummy = spawn("enemy", { place = { column = 6, row = 2 }, health = { hp = 80 } })
  wait(60)
  return dummy
end

test("the swatter finds its foe", function()
  local dummy = set_stage("swatter")
  press("player", "chip")
  wait(30)
  expect(dummy.health, { hp = 30 })
  expect_mail { type = "hit", to = dummy, fields = { damage = 50 } }
end)

test("a held buster charges", { timeout = 400 }, function()
  local dummy = set_stage("mothball")
  hold("player", "fire")
  wait(120)
  release("player", "fire")
  wait(40)
  expect(dummy.health.hp, 58)
  expect(#mail { type = "hit", to = dummy }, 2)
end)

test("the scene seats its guests", { scene = true }, function()
  expect(world.get("guest2").kind, "guest")
  wait(6)
  expect(mail({ type = "thanks", from = "guest1" })[1].fields, { seat = 13 })
end)
