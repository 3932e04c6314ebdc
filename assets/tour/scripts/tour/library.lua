-- What chips and enemies there are, the mods' included.
---@class Library
---@field chips table<string, ChipFacts> by id
---@field enemies table<string, EnemyFacts> by kind
local library = { chips = {}, enemies = {} }

---@alias ChipFacts table The fields of `battle:chip_facts`, and `attacks`.
---@alias EnemyFacts table The fields of `battle:enemy_facts`.

local HARMLESS = { mend = true, ward = true, build = true }
local AWAY = { id = "", title = "Away", text = "It sits out until its mod is back.", icon = "chips/away", element = "",
               damage = 0, volley = 1, boost = 0, reach = "", parts = {} }

--- Waits two ticks for the librarian.
function library.load()
  local librarian = spawn("battle:librarian")
  local facts, _, type = receive { "battle:chip_facts", from = librarian }
  repeat
    local copy = {}
    for field, value in pairs(facts) do copy[field] = field == "parts" and { table.unpack(value) } or value end
    if type == "battle:chip_facts" then copy.attacks = copy.damage > 0 and not HARMLESS[copy.plays_like] end
    library[type == "battle:chip_facts" and "chips" or "enemies"][copy.id] = copy
    facts, _, type = receive { "battle:chip_facts", "battle:enemy_facts", from = librarian, timeout = 0 }
  until not facts
end

--- A card's chip and code.
---@param card string
---@return string id
---@return string code
function library.parted(card) return card:match("^(%S+) ?(.*)$") end

--- A stand-in, for a chip that is not there.
---@param card string a card, or an id
---@return ChipFacts
function library.chip(card)
  local id = library.parted(card)
  return library.chips[id] or library.chips["battle:" .. id] or AWAY
end

--- The cards whose chips are there.
---@param cards string[]
---@return string[]
function library.playable(cards)
  local playable = {}
  for _, card in ipairs(cards) do
    if library.chip(card) ~= AWAY then table.insert(playable, card) end
  end
  return playable
end

--- The tour's own enemies go by their plain names in its tables.
---@param name string
---@return EnemyFacts
function library.enemy(name) return library.enemies[name] or library.enemies["battle:" .. name] end

return library
