-- A tour's fights: who is on the bill at a stop, and playing it.
local acts = require("tour.acts")
local dice = require("tour.dice")
local library = require("tour.library")
local route = require("tour.route")
local runs = require("tour.run")
local staging = require("tour.staging")
local fights = {}

local GUEST_ODDS = 3 -- One fight in so many has a mod's enemy, if there are any.

--- Bills are dealt from a shuffled pile, so no path meets one twice.
---@param run Run
---@param kind "fight"|"hard"|"boss"
---@param step integer
---@return Bill
function fights.bill(run, kind, step)
  local steps, bills, met = route.of(run.seed, run.act), acts[run.act][kind], 0
  for earlier = 1, math.min(step - 1, #run.path) do
    if steps[earlier][run.path[earlier]].kind == kind then met = met + 1 end
  end
  dice.cast(run.seed, "bills", run.act, kind)
  return dice.draw(bills, #bills)[met % #bills + 1]
end

--- In place of an enemy, and with its health. A mod's bosses come only to hard fights.
local function guest_for(kind)
  local guests = {}
  for _, enemy in pairs(library.enemies) do
    if enemy.mod ~= "" and (kind == "hard" or not enemy.boss) then table.insert(guests, enemy) end
  end
  return kind ~= "boss" and #guests > 0 and math.random(GUEST_ODDS) == 1 and dice.any(guests) or nil
end

local function health_of(run, bill, enemy)
  local hp = bill.hp or enemy.hp * acts[run.act].vigour * (100 + 5 * (#run.path - 1)) // 10000
  if run.level >= 1 then hp = hp * 115 // 100 end
  if run.level >= 5 and bill.hp then hp = hp * 120 // 100 end
  return hp // 10 * 10
end

local function wave_of(run, bill, guest)
  local wave = { kinds = {}, columns = {}, rows = {}, hps = {} }
  for index, role in ipairs(bill) do
    local name, column, row = role:match("(%S+) (%d) (%d)")
    local enemy = library.enemy(name)
    wave.kinds[index], wave.hps[index] = (index == #bill and guest or enemy).id, health_of(run, bill, enemy)
    wave.columns[index], wave.rows[index] = tonumber(column), tonumber(row)
  end
  return wave
end

--- But for a boss's and the tour's very first, a bill has a warm-up act from this town or an earlier one.
local function bring_on(run, kind, bill)
  dice.cast(run.seed, "waves", run.act, #run.path)
  local wave = wave_of(run, bill, guest_for(kind))
  if kind ~= "boss" and (run.act > 1 or #run.path > 2) then
    spawn("battle:wings", wave)
    local others = dice.draw(acts[math.random(run.act)].fight, 1, function(other) return other == bill and 0 or 1 end)
    wave = wave_of(run, others[1])
  end
  for index, name in ipairs(wave.kinds) do
    spawn(name, { place = { column = wave.columns[index], row = wave.rows[index] }, health = { hp = wave.hps[index] } })
  end
end

---@param run Run
---@return string
function fights.backdrop(run) return acts[run.act].backdrops[#run.path > route.STEPS // 2 and 2 or 1] end

--- Wounds are kept as they come, so that closing the window does not undo them.
local function await_bout(run, player)
  while true do
    local bout = receive { "bout", timeout = 20 }
    if bout then return bout end
    local hp = player.alive and player.health.hp or 0
    if hp > 0 and hp ~= run.hp then
      run.hp = hp
      runs.keep(run)
    end
  end
end

--- Plays it, and leaves the run with the health that the player has.
---@param run Run
---@param kind "fight"|"hard"|"boss"
---@param bill Bill
---@return table bout
function fights.play(run, kind, bill)
  local act = acts[run.act]
  local player = staging.performer(run.performer, run.folder, {
    health = { hp = run.hp, max = run.max }, mends_to = run.hp, props = run.props,
    peril = act.peril * (run.level >= 2 and 115 or 100) // 100,
  })
  staging.open { left = player, backdrop = bill.backdrop or fights.backdrop(run), music = act.music,
                 terrain = bill.terrain }
  bring_on(run, kind, bill)
  spawn("battle:heckler")
  local bout = await_bout(run, player)
  player = world.get("player")
  run.hp = player and player.health.hp or 0
  return bout
end

return fights
