-- Props: what a performer carries through a tour. Each is its text, and whichever hooks it needs.
local kit = require("enemy_kit")

---@class Prop
---@field id string
---@field title string
---@field text string
---@field opening? fun() In a fight, as are the next eight, `self` is the performer.
---@field every_second? fun()
---@field bonus? fun(chip: ChipFacts, index: integer, count: integer): integer|false damage for a chip that is loaded
---@field played? fun(chip: ChipFacts)
---@field landed? fun(victim: Ref, landed: Landed) a chip has hit
---@field shot? fun(attack: table, charged: boolean)
---@field struck? fun(hit: table) before the defences
---@field stepped? fun()
---@field gained? fun(run: Run)
---@field won? fun(run: Run)
---@field takings? integer percent more coins
---@field discount? integer percent
---@field choices? integer more cards in each reward
---@field comfort? integer percent more from a rest

--- Past all defences, and so setting off no other prop.
local function sting(victim, damage)
  if not victim.health then return end
  kit.heal(-damage, victim)
  local at = victim.position
  spawn("popup", { text = tostring(damage), color = 0xf2b83e, position = { x = at.x + 14, y = at.y - 44 } })
end

local function sting_others(victim, damage)
  for _, foe in ipairs(kit.foes()) do
    if foe ~= victim then sting(foe, damage) end
  end
end

local function for_family(family, damage)
  return function(chip) return chip.family == family and damage end
end

local function inflicting(element, status, ticks)
  return function(victim, landed)
    if landed.element == element and victim.health then kit.inflict(status, victim, ticks) end
  end
end

local function hasten(ticks) send("battle", "battle:hasten", { ticks = ticks }) end

local steps = 0

---@type Prop[]
local props = {
  { id = "whetstone", title = "Whetstone", text = "Blades, and whatever else strikes just ahead, do 40 more.",
    bonus = for_family("swing", 40) },
  { id = "powder", title = "Powder Horn", text = "Chips that shoot do 12 more with every shot.",
    bonus = for_family("shoot", 12) },
  { id = "sling", title = "Sling", text = "Chips that are thrown or dropped do 30 more.",
    bonus = for_family("throw", 30) },
  { id = "promptbook", title = "Prompt Book", text = "Pick four or more chips together, and each does 15 more.",
    bonus = function(_, _, count) return count >= 4 and 15 end },
  { id = "soliloquy", title = "Soliloquy", text = "A chip that is picked alone, or fused alone, does double.",
    bonus = function(chip, _, count) return count == 1 and chip.damage end },
  { id = "last_word", title = "Last Word", text = "The last of three or more picks does 50 more, shared by its shots.",
    bonus = function(chip, index, count) return count >= 3 and index == count and 50 // chip.volley end },
  { id = "nerves", title = "Stage Fright", text = "Chips that you pick at half health or less do 25 more.",
    bonus = function() return self.health.hp * 2 <= self.health.max and 25 end },

  { id = "matchbook", title = "Matchbook", text = "Fire chips burn whatever they hit, on top of any burn of their own.",
    landed = inflicting("fire", "burn") },
  { id = "icebox", title = "Icebox", text = "Aqua chips freeze whatever they hit for a second.",
    landed = inflicting("aqua", "freeze", 60) },
  { id = "wire", title = "Copper Wire", text = "When a volt chip hits, every other foe takes 35.",
    landed = function(victim, landed)
      if landed.element == "volt" then sting_others(victim, 35) end
    end },
  { id = "watering_can", title = "Watering Can", text = "Each hit with a wood chip mends 8 of this fight's wounds.",
    landed = function(_, landed)
      if landed.element == "wood" then kit.heal(8) end
    end },
  { id = "mirror", title = "Hand Mirror", text = "A foe that bears a status takes 15 more from each chip's hit.",
    landed = function(victim)
      if victim["battle:statuses"] then sting(victim, 15) end
    end },
  { id = "dominoes", title = "Dominoes", text = "When a chip fells a foe, all the others take 60.",
    landed = function(victim, landed)
      if landed.felled then sting_others(victim, 60) end
    end },
  { id = "quill", title = "Critic's Quill", text = "A counter hit does 40 more, and fills a third of the gauge.",
    landed = function(victim, landed)
      if not landed.countered then return end
      sting(victim, 40)
      hasten(200)
    end },

  { id = "metronome", title = "Metronome", text = "The gauge fills a quarter faster.",
    every_second = function() hasten(15) end },
  { id = "cue_cards", title = "Cue Cards", text = "Each chip that you use fills half a second of the gauge.",
    played = function() hasten(30) end },
  { id = "wand", title = "Paper Wand", text = "A chip that does no damage also raises a barrier of 20.",
    played = function(chip)
      if not chip.attacks then send(self.ref, "protect", { barrier = 20 }) end
    end },
  { id = "mainspring", title = "Mainspring", text = "Your charged shot does 20 more.",
    shot = function(attack, charged) attack.damage = attack.damage + (charged and 20 or 0) end },
  { id = "peas", title = "Dried Peas", text = "Your pellets do 4 more.",
    shot = function(attack, charged) attack.damage = attack.damage + (charged and 0 or 4) end },
  { id = "tap_shoes", title = "Tap Shoes", text = "Every fifth step sends a note of 25 down your row.",
    stepped = function()
      steps = steps + 1
      if steps % 5 > 0 then return end
      kit.launch("shot", self.place, { damage = 25, flinches = false, speed = 14, sprite = "effects/note" })
    end },

  { id = "greasepaint", title = "Greasepaint", text = "You begin each fight with a barrier of 30.",
    opening = function() send(self.ref, "protect", { barrier = 30 }) end },
  { id = "stilts", title = "Stilts", text = "No panel troubles you, or helps you: not even a hole.",
    opening = function() self.fighter.floats = true end },
  { id = "corset", title = "Corset", text = "Each hit does you a fifth less.",
    struck = function(hit) hit.damage = hit.damage * 4 // 5 end },
  { id = "salts", title = "Smelling Salts", text = "Hits cannot stun you, push you or give you a status.",
    struck = function(hit) hit.status, hit.stun, hit.push = "", 0, 0 end },
  { id = "brooch", title = "Thorny Brooch", text = "When you are hit, even on a guard or barrier, every foe takes 35.",
    struck = function() sting_others(nil, 35) end },

  { id = "sewing_kit", title = "Sewing Kit", text = "You gain 60 health, and room for it.",
    gained = function(run) run.hp, run.max = run.hp + 60, run.max + 60 end },
  { id = "bouquet", title = "Bouquet", text = "You mend 12 after every fight.",
    won = function(run) run.hp = math.min(run.max, run.hp + 12) end },
  { id = "pillow", title = "Feather Pillow", text = "Sleep mends half as much again.", comfort = 50 },
  { id = "tip_jar", title = "Tip Jar", text = "Fights pay half as much again.", takings = 50 },
  { id = "ticket", title = "Season Ticket", text = "Shops charge you 30% less.", discount = 30 },
  { id = "glasses", title = "Opera Glasses", text = "Each reward has two more cards to choose from.", choices = 2 },
}

for _, prop in ipairs(props) do props[prop.id] = prop end
return props
