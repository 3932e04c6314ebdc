-- The enemy kit: moving, aiming, telegraphing, attacking and taking turns, for a kind that uses "enemy".
-- Most of these functions wait, so call them from `run`. See docs/enemy-kit.md.
local kit = {}

---@class Place
---@field column integer 1 to 6, from the left
---@field row integer 1 to 3, from the back

---@class Move: table The fields of the `attack` component, and:
---@field at? Place where it lands or starts
---@field windup? integer ticks of telegraph, 30 unless given

local COLUMNS, ROWS = 6, 3
local PANEL_WIDTH, PANEL_HEIGHT = 64, 36
local STEP_TICKS = 3 -- to me, to the panel, and back
local ATTACK_POSE_TICKS = 16

local function reeling()
  local status = self.status or error('the kit is for a kind that has uses = { "enemy" }')
  return status.flinch > 0 or status.stun > 0
end

local function copy(place)
  if type(place) ~= "table" or not place.column or not place.row then error("a place is { column = 5, row = 2 }") end
  return { column = place.column, row = place.row }
end

--- Waits until I am free to act, and then for this many ticks, not counting those in which I reel from a hit.
---@param ticks integer
function kit.wait(ticks)
  if type(ticks) ~= "number" then error("expected a number of ticks, as in kit.wait(60)") end
  while reeling() or ticks > 0 or self.status.busy > 0 or not self.fighter.seated do
    wait(1)
    if not reeling() and self.status.busy == 0 then ticks = ticks - 1 end
  end
end

-- Looking around

--- 1 if I face right, and -1 if I face left.
---@return integer
function kit.facing() return self.fighter.team == "left" and 1 or -1 end

--- The place so many panels in front of me (1 unless given), or in front of `from` as I face.
---@param panels? integer
---@param from? Place
---@return Place
function kit.ahead(panels, from)
  from = from or self.place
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
  return vec((place.column - self.place.column) * PANEL_WIDTH, (place.row - self.place.row) * PANEL_HEIGHT)
end

--- The nearest fighter of the other team, or nil.
---@return Ref?
function kit.foe()
  local nearest, shortest = nil, math.huge
  for _, other in ipairs(world.with("fighter", "place")) do
    local team = other.fighter.team
    local distance = math.abs(other.place.column - self.place.column) + math.abs(other.place.row - self.place.row)
    if team ~= self.fighter.team and team ~= "none" and distance < shortest then
      nearest, shortest = other, distance
    end
  end
  return nearest
end

--- Where that foe stands now. With no foe, the place opposite mine.
---@return Place
function kit.aim()
  local foe = kit.foe()
  return foe and copy(foe.place) or { column = COLUMNS + 1 - self.place.column, row = self.place.row }
end

--- The other fighters of my team.
---@return Ref[]
function kit.allies()
  local allies = {}
  for _, other in ipairs(world.with("fighter", "health")) do
    if other ~= self.ref and other.fighter.team == self.fighter.team then table.insert(allies, other) end
  end
  return allies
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
      local usable = panel and panel.team == self.fighter.team and panel.terrain ~= "broken"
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
  send(self.ref, "step", manner)
  wait(STEP_TICKS)
  return self.place.column == manner.column and self.place.row == manner.row
end

--- Steps so many columns to the right and rows down.
---@param columns integer
---@param rows integer
---@return boolean
function kit.step(columns, rows)
  kit.wait(0)
  return go({ column = self.place.column + columns, row = self.place.row + rows }, {})
end

--- Steps toward the foe's row, resting `pace` ticks after each step, until I am in it or something is in the way.
---@param pace integer
---@return boolean
function kit.line_up(pace)
  while self.place.row ~= kit.aim().row do
    local moved = kit.step(0, kit.aim().row > self.place.row and 1 or -1)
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
  local home = copy(self.place)
  if not go(place, { teleport = true, trespass = true }) then return false end
  act()
  go(home, { teleport = true, insist = true })
  return true
end

-- Telegraphing and attacking. Each of these says whether it went through, or a hit cut the wind-up short.

--- Marks the panels of a shape as dangerous for a while.
---@param at Place
---@param shape string
---@param ticks integer
---@return Ref warning
function kit.warn(at, shape, ticks)
  local danger = { team = self.fighter.team, shape = shape, ticks = ticks }
  return spawn("warning", { place = copy(at), danger = danger, linked = true })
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
  self.fighter.guarding, self.fighter.winding_up = false, true
  for _ = 1, ticks do
    wait(1)
    if reeling() then break end
  end
  self.fighter.winding_up = false
  if not reeling() then
    self.status.acting = ATTACK_POSE_TICKS
  elseif warning then
    kill(warning)
  end
  return not reeling()
end

--- Spawns a "shot" or a "strike" at once, with no wind-up: for the later blows of an attack that has had one.
---@param effect string
---@param at Place
---@param move Move
---@return Ref
function kit.launch(effect, at, move)
  local attack = { team = self.fighter.team }
  for key, value in pairs(move) do
    if key ~= "at" and key ~= "windup" then attack[key] = value end
  end
  return spawn(effect, { place = copy(at), attack = attack })
end

--- Warns of my row, then sends a shot along it.
---@param move Move
---@return boolean
function kit.shoot(move)
  kit.wait(0)
  local from = copy(move.at or self.place)
  if not kit.windup(move.windup or 30, kit.ahead(1, from), "row") then return false end
  kit.launch("shot", from, move)
  return true
end

--- Warns of the move's shape at `at`, or just in front of me, then strikes there.
---@param move Move
---@return boolean
function kit.strike(move)
  kit.wait(0)
  local at = copy(move.at or kit.ahead())
  if not kit.windup(move.windup or 30, at, move.shape) then return false end
  kit.launch("strike", at, move)
  return true
end

--- Winds up, then throws at `at`, or at where the foe is by then. The landing is marked for the flight's `delay`.
---@param move Move
---@return boolean
function kit.throw(move)
  if not kit.windup(move.windup or 30) then return false end
  local thrown = { thrown = "effects/bomb", delay = 45, sound = "sounds/blast" }
  for key, value in pairs(move) do
    thrown[key] = value
  end
  kit.launch("strike", move.at or kit.aim(), thrown)
  return true
end

-- Company

--- Raises or drops my guard, which stops every hit that does not break guards.
---@param raised boolean
function kit.guard(raised) self.fighter.guarding = raised end

--- Waits for my turn among the group (my kind, unless given), does `act`, and passes the turn on.
---@param act fun()
---@param group? string
function kit.take_turn(act, group)
  kit.wait(0)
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
  local fighter = { team = self.fighter.team }
  return spawn(helper_kind, { place = place, fighter = fighter, health = { hp = hp }, linked = true })
end

--- Says a few words over my head.
---@param text string
function kit.say(text) spawn("popup", { text = text, position = { x = self.position.x, y = self.position.y - 92 } }) end

return kit
