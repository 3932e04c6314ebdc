-- Run these with `troupe test`. A test starts with an empty store, and keeps nothing.
local store = require("store")

local function start_round()
  press("game", "confirm")
  wait(3)
  return world.get("game")
end

test("Play starts a round", { scene = true }, function()
  expect(start_round().tally, { score = 0, lives = 3 })
  expect(world.get("basket").position, { x = 160 })
end)

test("the basket moves while a key is held", { scene = true }, function()
  start_round()
  hold("basket", "left")
  wait(11)
  expect(world.get("basket").position.x < 160, true)
end)

test("a star that is caught scores, and the best score is kept", { scene = true }, function()
  local game = start_round()
  spawn("star", { position = vec(160, 150), fall = 1 })
  wait(10)
  expect(game.tally.score, 1)
  wait_until(function() return not world.get("basket") end)
  expect(store.get("best"), game.tally.score)
end)
