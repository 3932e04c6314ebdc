-- The player on tour: a performer's buster, and the props that they carry.
local kit = require("enemy_kit")
local library = require("tour.library")
local performers = require("tour.performers")
local props = require("tour.props")

message("battle:filch")
kind {
  name = "battle:performer",
  uses = { "player" },
  has = { ["battle:arms"] = {} },
  vars = { role = "pip", props = list(""), peril = 100, mends_to = 0 },
}

local has_loaded

--- Goes through the carried props' hooks of that name.
local function hooks(name)
  local index = 0
  return function()
    while index < #self.props do
      index = index + 1
      local hook = props[self.props[index]][name]
      if hook then return hook end
    end
  end
end

local function call(name, ...)
  for hook in hooks(name) do hook(...) end
end

function start()
  self["battle:arms"].charge_ticks = performers[self.role].charge_ticks
  call("opening")
end

on["battle:trigger"] = function(trigger)
  local attack = { flinches = false }
  for field, value in pairs(performers[self.role][trigger.charged and "charged" or "pellet"]) do
    attack[field] = value
  end
  call("shot", attack, trigger.charged)
  kit.launch("shot", self.place, attack)
end

on["battle:played"] = function(played) call("played", library.chip(played.chip)) end
on["battle:landed"] = function(landed, from)
  -- A chip that acts on its own hits passes the news on.
  call("landed", from["battle:chip"] and kit.panel(landed).panel.occupant or from, landed)
end

on["battle:filch"] = function()
  if #self.deck.loaded == 0 then return end
  table.remove(self.deck.loaded, 1)
  table.remove(self.deck.bonuses, 1)
  kit.say("My chip!")
end

function on.stepped(step)
  if not step.teleport then call("stepped") end
end

function on.hit(hit)
  hit.damage = hit.damage * self.peril // 100
  if self.status.invulnerable == 0 then call("struck", hit) end
end

-- If a fight could mend old wounds, the best play would be to drag it out.
function on.heal(heal)
  if self.mends_to > 0 then heal.amount = math.min(heal.amount, math.max(0, self.mends_to - self.health.hp)) end
end

function on.load(load) has_loaded = #load.slots > 0 end

local function add_bonuses(deck)
  for index, id in ipairs(deck.loaded) do
    local chip = library.chip(id)
    for bonus in hooks("bonus") do
      deck.bonuses[index] = deck.bonuses[index] + (chip.attacks and bonus(chip, index, #deck.loaded) or 0)
    end
  end
end

function tick()
  if has_loaded then add_bonuses(self.deck) end
  has_loaded = false
  if self.age % 60 == 0 then call("every_second") end
end

function run() library.load() end
