-- One soldier of the swarm. objects/stress/swarm.cpp is the same one in C++.
message("arrow")

kind {
  name = "archer",
  has = { position = {}, soldier = {} },
  vars = { field = vec(0, 0), camp = vec(0, 0), fell_at = vec(0, 0) },
}

local SIGHT <const>, ELBOW_ROOM <const> = 26, 9
local PACE <const>, TICKS_BETWEEN_LOOKS <const> = 0.9, 6

local urge = vec(0, 0)
local aim ---@type Vec?
local rhythm = 0 -- Keeps the army from all looking in one tick.

---@param at number
---@param side number
---@return number
local function inward(at, side)
  return at < SIGHT and 1.0 or at > side - SIGHT and -1.0 or 0.0
end

---Keeps with its friends but not too close, makes for the nearest foe and shoots at it, and shuns the edges.
---@param here Vec
local function look_around(here)
  local army = self.soldier.army
  local pull = vec(inward(here.x, self.field.x), inward(here.y, self.field.y)) * 30
  local foe
  aim = vec(0, 0)
  for _, other in ipairs(world.near(here.x, here.y, SIGHT)) do
    local position, theirs = other.position, other.soldier
    local apart = vec(position.x, position.y) - here
    local distance = apart:length()
    if theirs.army == army then
      pull = pull + theirs.heading + apart * (distance < ELBOW_ROOM and -27 / (distance * distance + 1) or 0.012)
    elseif not foe or distance < aim:length() then
      foe, aim = other, apart
    end
  end
  pull = pull + aim * 0.2
  urge = pull * (0.07 / math.max(pull:length(), 1e-9))
  if foe and math.random() <= 0.15 then send(foe, "arrow") else aim = nil end
end

---@param here Vec
local function fall(here)
  local angle = math.random() * 6.283
  local outward = vec(math.cos(angle), math.sin(angle))
  local gate = self.camp + outward * 12
  spawn("archer", {
    position = { x = gate.x, y = gate.y },
    soldier = { army = self.soldier.army, heading = outward },
    field = self.field, camp = self.camp, fell_at = here,
  })
  die()
end

---@param since_look integer
local function show(since_look)
  local mine = self.soldier
  local heading = mine.heading
  draw.sprite {
    image = mine.army == 0 and "swift" or "hornet",
    angle = math.atan(heading.y, heading.x),
    opacity = 0.4 + 0.2 * mine.hp,
  }
  if since_look < 4 and aim then
    draw.line { to = aim, color = 0xfff4c0, opacity = 1 - 0.25 * since_look, layer = 1 }
  end
  if self.age < 16 and self.fell_at ~= vec(0, 0) then
    local at = self.fell_at - vec(self.position.x, self.position.y)
    local tint = mine.army == 0 and 0x50d8ff or 0xff8a3c
    draw.sprite { image = "burst", animation = "play", at = at, tint = tint, layer = 1 }
  end
end

function start()
  rhythm = math.random(TICKS_BETWEEN_LOOKS)
end

function on.arrow()
  self.soldier.hp = self.soldier.hp - 1
end

function tick()
  local position, mine = self.position, self.soldier
  local here = vec(position.x, position.y)
  if mine.hp <= 0 then return fall(here) end
  local since_look = (self.age + rhythm) % TICKS_BETWEEN_LOOKS
  if since_look == 0 then look_around(here) end

  local turned = mine.heading + urge
  mine.heading = turned / math.max(turned:length(), 1e-9)
  local there, field = here + mine.heading * PACE, self.field
  position.x = math.min(math.max(there.x, 0.0), field.x)
  position.y = math.min(math.max(there.y, 0.0), field.y)
  show(since_look)
end
