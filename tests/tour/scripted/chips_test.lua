-- What each of the tour's chips costs three dummies: at 5 2, in the player's row; at 5 1; and at 6 3.
local set = require("set")

local DAMAGE = {
  sparkler = { 48, 0, 0 }, icicle = { 50, 0, 0 }, dart = { 40, 0, 0 }, kazoo = { 40, 0, 0 }, long_tom = { 130, 0, 0 },
  grapeshot = { 35, 35, 35 }, tattoo = { 80, 0, 0 }, hook = { 40, 0, 0 }, skittle = { 100, 0, 0 },
  briar = { 70, 0, 0 }, live_wire = { 70, 0, 0 }, flashbulb = { 30, 30, 30 }, safety_curtain = { 110, 110, 0 },
  firework = { 60, 0, 60 }, custard = { 80, 0, 0 }, anvil = { 160, 0, 0 }, chandelier = { 120, 120, 120 },
  thunder = { 60, 60, 0 }, follow_spot = { 10, 0, 0 }, alarm_clock = { 210, 0, 0 }, inferno = { 168, 168, 168 },
  blizzard = { 130, 130, 130 }, tempest = { 180, 180, 0 }, sponge = { 60, 0, 0 }, boomerang = { 0, 50, 50 },
  music_box = { 160, 0, 0 }, ice_pick = { 55, 0, 0 }, stomp = { 50, 50, 50 }, death_scene = { 120, 0, 0 },
  ham = { 140, 0, 0 }, daisy_chain = { 55, 55, 55 }, overture = { 40, 0, 0 }, showstopper = { 80, 0, 0 },
  bellows = { 25, 25, 25 }, broom = { 80, 80, 80 },
}

local function trial(chips, ticks)
  local dummies = { set.dummy(5, 2), set.dummy(5, 1), set.dummy(6, 3) }
  local player = set.performer { deck = { loaded = chips }, health = { hp = 50, max = 100 } }
  set.use(#chips)
  wait(ticks)
  return { set.lost(dummies[1]), set.lost(dummies[2]), set.lost(dummies[3]) }, player, dummies
end

local LINGERING = { sparkler = true, inferno = true, alarm_clock = true, music_box = true }
for id, damage in pairs(DAMAGE) do
  test(id, function() expect((trial({ id }, LINGERING[id] and 290 or 10)), damage) end)
end

test("a hook brings its target to where the blades reach", function()
  local dummy = set.dummy(6, 2)
  set.performer { deck = { loaded = { "hook", "cutlass", "flambe" } } }
  set.use(3)
  expect(dummy.place.column, 4)
  expect(set.lost(dummy) >= 40 + 140 + 90, true)
end)

test("an ice pick hits thrice on a status", function() expect(trial({ "dart", "ice_pick" }, 1)[1], 40 + 3 * 55) end)
test("a follow spot adds half", function() expect(trial({ "follow_spot", "cannon" }, 1)[1], 10 + 60) end)
test("an overture counts what follows", function() expect(trial({ "overture", "cue", "cue" }, 1)[1], 90) end)
test("a sponge mends", function() expect(select(2, trial({ "sponge" }, 1)).health.hp, 70) end)

test("ticker tape comes to eight bursts", function()
  local lost = trial({ "ticker_tape" }, 60)
  expect(lost[1] + lost[2] + lost[3], 200)
end)

test("a mousetrap springs on whoever treads on it", function()
  local _, _, dummies = trial({ "mousetrap" }, 1)
  for column = 4, 6 do
    for row = 1, 3 do
      send(dummies[1], "step", { column = column, row = row })
      wait(8)
    end
  end
  expect(set.lost(dummies[1]), 130)
end)
