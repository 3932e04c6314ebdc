-- Plays a tour, from wherever it was left.
local acts = require("tour.acts")
local career = require("tour.career")
local events = require("tour.events")
local fights = require("tour.fights")
local library = require("tour.library")
local map_page = require("tour.map_page")
local music = require("music")
local notices = require("tour.notices")
local pictures = require("tour.pictures")
local props = require("tour.props")
local route = require("tour.route")
local runs = require("tour.run")
local staging = require("tour.staging")
local stops = require("tour.stops")

local PEACEFUL = { shop = stops.shop, rest = stops.rest, event = events }
local PAY = { fight = 18, hard = 35, boss = 70 }
local FLAWLESS_PAY = 10
local INTERVAL_MENDING = 60 -- Percent of the wounds, after a boss.

local clocked_at

local function keep(run)
  run.ticks, clocked_at = run.ticks + world.tick - clocked_at, world.tick
  runs.keep(run)
end

local function finish(run, acts_won, ending)
  keep(run)
  runs.keep(nil)
  local before, after = career.note(run, acts_won, ending)
  if self.autoplay then
    print(("%s, after %s with %s. Folder: %s. Props: %s."):format(ending, pictures.clock(run.ticks), run.performer,
          table.concat(run.folder, ", "), table.concat(run.props, ", ")))
  end
  notices.last_curtain(run, before, after)
end

local function pay(run, kind, bout)
  local coins = (PAY[kind] + (bout.hits == 0 and FLAWLESS_PAY or 0)) * (100 + runs.total(run, "takings")) // 100
  run.coins, run.fights = run.coins + coins, run.fights + 1
  for _, id in ipairs(run.props) do
    if props[id].won then props[id].won(run) end
  end
  sound("troupe/coins")
  return ("%s%d coins."):format(bout.hits == 0 and "Not a scratch! " or "", coins)
end

--- Gives what the win paid, in words; or nil if the tour stops here, for now or for good.
local function fight(run, kind)
  local bill = fights.bill(run, kind, #run.path)
  if kind == "boss" then notices.entrance(run, bill, library.enemy(bill[1]:match("%S+"))) end
  local bout = fights.play(run, kind, bill)
  if self.autoplay then
    print(("Act %d, %s: %s, health %d"):format(run.act, bill.title, pictures.clock(bout.ticks), run.hp))
  end
  if run.hp == 0 then return finish(run, run.act - 1, ("Fell in act %d to %s"):format(run.act, bill.title)) end
  -- Whoever walks out comes back to the same fight, with the wounds.
  if bout.winner ~= "left" then return keep(run) end
  if kind == "boss" and run.act == #acts then return finish(run, #acts, "Won") end
  return pay(run, kind, bout)
end

local function next_act(run)
  local before, after = career.note(run, run.act)
  runs.mend(run, (run.max - run.hp) * INTERVAL_MENDING // 100)
  run.act, run.path = run.act + 1, {}
  keep(run)
  notices.interval(run, before, after)
end

--- Says whether the tour goes on.
local function play_stop(run)
  local kind, words = route.of(run.seed, run.act)[#run.path][run.path[#run.path]].kind, ""
  if PEACEFUL[kind] then
    PEACEFUL[kind](run)
  else
    if run.stage == "stop" then words = fight(run, kind) end
    if not words then return false end
    run.stage = "reward"
    keep(run)
    stops.reward(run, kind, words)
    staging.clear()
  end
  run.stage, run.sold = "map", {}
  if kind == "boss" then next_act(run) end
  return true
end

--- Returns when the tour is over, or the player stops for now.
---@param run Run
return function(run)
  clocked_at = world.tick
  repeat
    music.play("music/programme", { fade = 30 })
    keep(run)
    if run.stage == "map" then
      local lane = map_page(run)
      if not lane then break end
      table.insert(run.path, lane)
      run.stage = "stop"
      keep(run)
    end
  until not play_stop(run)
  staging.clear()
end
