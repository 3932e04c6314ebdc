-- Plays a tour with a player's keys. Its `habit` is "builder", which dodges and builds its folder; "random", which
-- dodges but makes the tour's choices blindly; or "still" or "still_random", which choose likewise but never move.
local judge = require("tour.judge")
local library = require("tour.library")
local runs = require("tour.run")

kind { name = "battle:tour_bot", vars = { habit = "builder" }, on_crash = "halt" }

local HABITS = { builder = { moves = true, thinks = true }, random = { moves = true }, still = { thinks = true },
                 still_random = {} }
local READING_TICKS, KEY_TICKS = 64, 6

local function press(menu, key)
  send(menu, "command", { name = key, pressed = true })
  wait(KEY_TICKS)
end

local function work(menu, habit)
  wait(READING_TICKS)
  if not menu.alive then return end
  local items, run = menu.menu.items, runs.kept()
  local wanted = run and habit.thinks and judge.choose(run, menu.menu.screen, items, habit.moves) or math.random(#items)
  while menu.alive and menu.menu.cursor + 1 ~= wanted do
    press(menu, menu.menu.cursor < wanted and "right" or "left")
  end
  press(menu, "confirm")
end

function run()
  local habit = HABITS[self.habit] or error(("there is no habit '%s'"):format(self.habit))
  library.load()
  spawn("battle:sparring_bot", { moves = habit.moves == true, linked = true })
  while true do
    local menu = world.get("menu")
    if menu and menu.kind == "chooser" then
      local hand = spawn("menu_bot", { linked = true })
      wait_until(function() return not menu.alive end)
      kill(hand)
    elseif menu then
      work(menu, habit)
    end
    wait(4)
  end
end
