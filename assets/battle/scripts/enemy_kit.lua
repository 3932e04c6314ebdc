-- The enemy kit: moving, aiming, telegraphing, attacking and taking turns, for a kind that uses "enemy".
-- Most of these functions wait, so call them from `run`. See docs/enemy-kit.md.
-- In a chip or a status, "I" am the fighter that uses or bears it.
local actor = require("kit_actor")
local me = actor.me

---@class EnemyKit
local kit = {}

---@class Place
---@field column integer 1 to 6, from the left
---@field row integer 1 to 3, from the back

---@class Move: table The fields of the `attack` component, and:
---@field at? Place where it lands or starts
---@field windup? integer ticks of telegraph, 30 unless given; for a chip, none
---@field on_hit? fun(victim: Ref, landed: Landed) a sequence for each hit that no defence stops

---@class Landed: Place Where the victim stood, and:
---@field damage integer the health that the hit took
---@field countered boolean
---@field felled boolean
---@field element string

local COLUMNS, ROWS = 6, 3
local PANEL_WIDTH, PANEL_HEIGHT = 64, 36
local STEP_TICKS = 3 -- to me, to the panel, and back
local REPORT_TICKS = 2 -- from an attack to its victim, and on to me
local ATTACK_POSE_TICKS = 16

local function reeling()
  local status = me().status or error('the kit is for a kind that has uses = { "enemy" }')
  return status.flinch > 0 or status.stun > 0
end

local function copy(place)
  if type(place) ~= "table" or not place.column or not place.row then error("a place is { column = 5, row = 2 }") end
  return { column = place.column, row = place.row }
end

--- A chip goes on through its user's recovery, which is there to keep the user's own keys from working.
local function ready() return not reeling() and (actor.remote or self.status.busy == 0) end

local function statuses(who) return (who or me())["battle:statuses"] or {} end

--- Waits until I am free to act, and then for this many ticks, not counting those in which I reel from a hit.
---@param ticks integer
function kit.wait(ticks)
  if type(ticks) ~= "number" then error("expected a number of ticks, as in kit.wait(60)") end
  while not ready() or ticks > 0 or not me().fighter.seated do
    wait(1)
    if ready() then ticks = ticks - 1 end
  end
end

-- Looking around

--- The fighter that I act for.
---@return Ref
function kit.me() return actor.ref() end

--- 1 if I face right, and -1 if I face left.
---@return integer
function kit.facing() return me().fighter.team == "left" and 1 or -1 end

--- The place so many panels in front of me (1 unless given), or in front of `from` as I face.
---@param panels? integer
---@param from? Place
---@return Place
function kit.ahead(panels, from)
  from = from or me().place
  return { column = from.column + kit.facing() * (panels or 1), row = from.row }
end

--- The panel there, or nil off the grid.
---@param place Place
---@return Ref?
function kit.panel(place) return world.get(("panel_%d_%d"):format(place.column, place.row)) end

--- From me to the middle of a place, for drawing there.
---@param place Place
---@return Vec
function kit.offset(place)
  return vec((place.column - me().place.column) * PANEL_WIDTH, (place.row - me().place.row) * PANEL_HEIGHT)
end

--- The nearest fighter of the other team, or nil.
---@return Ref?
function kit.foe()
  local nearest, shortest = nil, math.huge
  for _, other in ipairs(kit.foes()) do
    local distance = math.abs(other.place.column - me().place.column) + math.abs(other.place.row - me().place.row)
    if distance < shortest then
      nearest, shortest = other, distance
    end
  end
  return nearest
end

--- Where that foe stands now, or if I am blinded, stood. With no foe, the place opposite mine.
---@return Place
function kit.aim()
  local mine = statuses()
  if mine.blinded then return { column = mine.seen_column, row = mine.seen_row } end
  local foe = kit.foe()
  return foe and copy(foe.place) or { column = COLUMNS + 1 - me().place.column, row = me().place.row }
end

--- Every fighter of the other team.
---@return Ref[]
function kit.foes()
  local foes = {}
  for _, other in ipairs(world.with("fighter", "place")) do
    local team = other.fighter.team
    if team ~= me().fighter.team and team ~= "none" then table.insert(foes, other) end
  end
  return foes
end

--- The other fighters of my team.
---@return Ref[]
function kit.allies()
  local allies = {}
  for _, other in ipairs(world.with("fighter", "health")) do
    if other ~= actor.ref() and other.fighter.team == me().fighter.team then table.insert(allies, other) end
  end
  return allies
end

--- The places of the other team's panels that pass `test`, if there is one.
---@param test? fun(place: Place): boolean
---@return Place[]
function kit.far_side(test)
  local places = {}
  for _, panel in ipairs(world.with("panel", "place")) do
    local place = copy(panel.place)
    if panel.panel.team ~= me().fighter.team and (not test or test(place)) then table.insert(places, place) end
  end
  return places
end

--- A random panel of my team that is whole and empty, and passes `test` if there is one; or nil.
---@param test? fun(place: Place): boolean
---@return Place?
function kit.free_place(test)
  local free = {}
  for row = 1, ROWS do
    for column = 1, COLUMNS do
      local place = { column = column, row = row }
      local found = kit.panel(place)
      local panel = found and found.panel
      local usable = panel and panel.team == me().fighter.team and panel.terrain ~= "broken"
      if usable and not (panel.occupant and panel.occupant.alive) and (not test or test(place)) then
        table.insert(free, place)
      end
    end
  end
  return #free > 0 and free[math.random(#free)] or nil
end

-- Moving. Each of these says whether I got there.

local function go(place, manner)
  kit.wait(0)
  if not place then
    wait(STEP_TICKS)
    return false
  end
  place = copy(place)
  manner.column, manner.row = place.column, place.row
  actor.holding(function()
    send(actor.ref(), "step", manner)
    wait(actor.remote and STEP_TICKS + 1 or STEP_TICKS) -- The snapshot is a tick behind.
  end)
  return me().place.column == manner.column and me().place.row == manner.row
end

--- Steps so many columns to the right and rows down, or if I am confused, the opposite way.
---@param columns integer
---@param rows integer
---@return boolean
function kit.step(columns, rows)
  kit.wait(0)
  if statuses().confused then columns, rows = -columns, -rows end
  return go({ column = me().place.column + columns, row = me().place.row + rows }, {})
end

--- Steps toward the foe's row, resting `pace` ticks after each step, until I am in it or something is in the way.
---@param pace integer
---@return boolean
function kit.line_up(pace)
  while me().place.row ~= kit.aim().row do
    local moved = kit.step(0, kit.aim().row > me().place.row and 1 or -1)
    kit.wait(pace)
    if not moved then return false end
  end
  return true
end

--- Teleports to a panel of my team. With nil, stays.
---@param place Place?
---@return boolean
function kit.teleport(place) return go(place, { teleport = true }) end

--- Teleports to any team's panel, does `act` there, and comes back to where I was, or near it.
---@param place Place
---@param act fun()
---@return boolean
function kit.raid(place, act)
  local home = copy(me().place)
  return actor.holding(function()
    if not go(place, { teleport = true, trespass = true }) then return false end
    act()
    go(home, { teleport = true, insist = true })
    return true
  end)
end

-- Telegraphing and attacking. Each of these says whether it went through, or a hit cut the wind-up short.

--- Marks the panels of a shape as dangerous for a while.
---@param at Place
---@param shape string
---@param ticks integer
---@return Ref warning
function kit.warn(at, shape, ticks)
  local danger = { team = me().fighter.team, shape = shape, ticks = ticks }
  return actor.make("warning", { place = copy(at), danger = danger, linked = true })
end

--- Drops my guard and winds up, open to a counter hit. With `at`, warns of that shape meanwhile.
---@param ticks integer
---@param at? Place
---@param shape? string
---@return boolean
function kit.windup(ticks, at, shape)
  kit.wait(0)
  local warning = at and kit.warn(at, shape or "one", ticks + 1)
  sound("sounds/warn")
  actor.pose { guarding = false, winding_up = true }
  actor.holding(function()
    for _ = 1, ticks do
      wait(1)
      if reeling() then break end
    end
  end)
  actor.pose { winding_up = false, acting = not reeling() and ATTACK_POSE_TICKS or nil }
  if reeling() and warning then kill(warning) end
  return not reeling()
end

--- The wind-up of a move. A player's chip has none unless it asks.
local function telegraph(move, at, shape)
  if move.windup or not actor.remote then return kit.windup(move.windup or 30, at, shape) end
  actor.pose { acting = ATTACK_POSE_TICKS }
  return true
end

-- Where a chip's `attack` holds one of these, it has left the field to the move's own default.
local UNSAID = { sprite = "effects/blast", thrown = "", sound = "", delay = 0 }

--- The move, laid over a chip's own attack, laid over the defaults.
local function complete(move, defaults)
  local whole = defaults or {}
  for key, value in pairs(actor.remote and self.attack or {}) do
    if value ~= UNSAID[key] then whole[key] = value end
  end
  for key, value in pairs(move or {}) do
    whole[key] = value
  end
  return whole
end

local function follow(attack, on_hit)
  local report = { "battle:landed", timeout = REPORT_TICKS, where = function(each) return each.attack == attack end }
  local born = world.tick
  repeat
    local gone = world.tick > born and not attack.alive
    local landed, victim = receive(report)
    if landed then actor.meanwhile(on_hit, victim, landed) end
    -- The chip's user may have asked to hear of its hits too.
    local user = landed and actor.remote and self.attack and self.attack.report_to
    if user then send(user, "battle:landed", landed) end
  until gone and not landed
end

--- Spawns a "shot" or a "strike" at once, with no wind-up: for the later blows of an attack that has had one.
---@param effect string
---@param at Place
---@param move? Move
---@return Ref
function kit.launch(effect, at, move)
  local attack = complete(move, { team = me().fighter.team })
  local on_hit = attack.on_hit
  attack.at, attack.windup, attack.on_hit = nil, nil, nil
  if on_hit then attack.report_to = self.ref end
  local launched = actor.make(effect, { place = copy(at), attack = attack })
  if on_hit then actor.meanwhile(follow, launched, on_hit) end
  return launched
end

--- Warns of my row, then sends a shot along it.
---@param move? Move
---@return boolean
function kit.shoot(move)
  kit.wait(0)
  move = complete(move)
  local from = copy(move.at or me().place)
  if not telegraph(move, kit.ahead(1, from), "row") then return false end
  kit.launch("shot", from, move)
  return true
end

--- Warns of the move's shape at `at`, or just in front of me, then strikes there.
---@param move? Move
---@return boolean
function kit.strike(move)
  kit.wait(0)
  move = complete(move)
  local at = copy(move.at or kit.ahead())
  if not telegraph(move, at, move.shape) then return false end
  kit.launch("strike", at, move)
  return true
end

--- Warns of each of the places, then strikes them all at once.
---@param places Place[]
---@param move? Move
---@return boolean
function kit.barrage(places, move)
  kit.wait(0)
  move = complete(move)
  local warnings = {}
  for index, place in ipairs((move.windup or not actor.remote) and places or {}) do
    warnings[index] = kit.warn(place, move.shape or "one", (move.windup or 30) + 1)
  end
  if not telegraph(move) then
    for _, warning in ipairs(warnings) do kill(warning) end
    return false
  end
  for _, place in ipairs(places) do kit.launch("strike", place, move) end
  return true
end

--- Winds up, then throws at `at`, or at where the foe is by then. The landing is marked for the flight's `delay`.
---@param move? Move
---@return boolean
function kit.throw(move)
  kit.wait(0)
  move = complete(move, { thrown = "effects/bomb", delay = 45, sound = "sounds/blast" })
  if not telegraph(move) then return false end
  kit.launch("strike", move.at or kit.aim(), move)
  return true
end

-- Company

--- Raises or drops my guard, which stops every hit that does not break guards.
---@param raised boolean
function kit.guard(raised) actor.pose { guarding = raised } end

--- Waits for my turn among the group (my kind, unless given), does `act`, and passes the turn on.
---@param act fun()
---@param group? string
function kit.take_turn(act, group)
  kit.wait(0)
  -- Not `ask`, whose answer a kind's own `on.your_turn` would not hear.
  send("prompter", "want_turn", { group = group or self.kind })
  receive("your_turn")
  act()
  send("prompter", "end_turn")
end

--- Brings on a helper, which leaves when I do. Gives nil if my team has no free panel.
---@param helper_kind string
---@param hp? integer
---@return Ref?
function kit.summon(helper_kind, hp)
  local place = kit.free_place()
  if not place then return nil end
  local fighter = { team = me().fighter.team }
  return actor.make(helper_kind, { place = place, fighter = fighter, health = { hp = hp }, linked = true })
end

--- Says a few words over my head.
---@param text string
function kit.say(text) spawn("popup", { text = text, position = { x = me().position.x, y = me().position.y - 92 } }) end

-- Health and statuses. `who` is a fighter, and I am unless it is given.

--- Gives health, or with a negative amount takes it, past all defences.
---@param amount integer
---@param who? Ref
function kit.heal(amount, who) send(who or actor.ref(), "heal", { amount = amount }) end

--- Gives a status, past all defences.
---@param status string
---@param who? Ref
---@param ticks? integer the status's own, unless given
function kit.inflict(status, who, ticks)
  send(who or actor.ref(), "battle:inflict", { status = status, ticks = ticks })
end

--- Ends a status, or with nil all of them.
---@param status? string
---@param who? Ref
function kit.cure(status, who) send(who or actor.ref(), "battle:cure", { status = status }) end

--- How many stacks of the status the fighter has: 0 if it does not bear it.
---@param status string
---@param who? Ref
---@return integer
function kit.stacks(status, who)
  local borne = statuses(who)
  for index, name in ipairs(borne.names or {}) do
    if name == status or name:match(":(.*)") == status then return borne.stacks[index] end
  end
  return 0
end

-- Bosses

---@class BossSpec: table The keys of `kind`, and:
---@field name string
---@field title? string shown under its bar
---@field phases? number[] the shares of its health at which the second phase begins, the third, and so on

--- Declares this file's kind, as an enemy with a bar at the top of the screen and the var `phase`, from 1.
---@param spec BossSpec
function kit.boss(spec)
  local declaration = actor.kind_with(spec, "battle:boss")
  table.insert(declaration.uses, "enemy")
  table.insert(declaration.tags, "boss")
  declaration.vars.phase = 1
  kind(declaration)
end

--- Moves `self.phase` on to the one that my health calls for, and gives it. Gives nil if I am there already.
---@return integer?
function kit.next_phase()
  local boss = self["battle:boss"] or error("phases are for a kind that kit.boss declares")
  local due = 1
  for _, share in ipairs(boss.phases) do
    if self.health.hp / self.health.max <= share then due = due + 1 end
  end
  if due <= self.phase then return nil end
  self.phase = due
  return due
end

return kit
