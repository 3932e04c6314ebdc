-- The chips and enemies that the book lists, and which of them the player has met.
local library = require("tour.library")
local store = require("store")
local company = {}

local NOTES = {
  { "drummer", "Guards until its turn, then sends a wave down your row. Hit the one whose cymbal is up." },
  { "limelight", "Its cursor hunts you, and it fires where it catches you. Let it lock on, then step away." },
  { "juggler", "One ball for you, and two for where you might run. One neighbour is always safe." },
  { "mime", "Follows your row behind a wall, and throws back what the wall stops. Wait, or break it." },
  { "sweeper", "Sweeps your side from the front, and always misses the same row." },
  { "moth", "Its dust makes you step the wrong way. Move diagonally out of the cross." },
  { "fencer", "Cuts wide and long by turns. Step back from wide and aside from long, then use a blade." },
  { "thimble", "Mends the others. Take her first." },
  { "rocker", "Charges down your row. Step aside and hit it as it rests, or open a hole." },
  { "jack", "Hides, cracks your panel, then throws a cross. Move diagonally." },
  { "strongman", "Never flinches. Keep to the back as he lifts, or counter him." },
  { "cuckoo", "Counts down, and strikes all but two panels. Each chip that lands puts the count back." },
  { "carillon", "Rings a barrier round each of the others. Light hits wear those down." },
  { "magpie", "Drops in behind you, and steals your next chip. A Pirouette answers it." },
  { "kipper", "Slow bubbles that push, and ice. Volt does double." },
  { "squall", "Stunning lightning down your column. Step sideways. Wood does double." },
  { "bramble", "Heals on grass, and three thorns chase you. Keep walking. Fire does double." },
  { "wick", "Lava, then a long flame. Aqua does double." },
  { "ringmaster", "A whip for your row, and hoops with one gap. At half health the ring burns: corners, then middle." },
  { "prima", "Hairpins and a pirouette; at half health, a kipper and floods. Find the dry row." },
  { "kraken", "Arms take your column, and ink poisons. In the end it sinks your front column." },
  { "conjuror", "Cards, and a saw through your row and column. Her doubles vanish at a touch." },
  { "maestro", "Three movements. In the last, change panel on every beat." },
  { "dragon", "Its hide turns hits as it moves. Strike as it draws breath. Aqua does double." },
}

--- The shipped enemies, and then those of mods.
---@return { facts: EnemyFacts, name: string, about: string, is_met: boolean }[]
function company.enemies()
  local met, entries = store.get("met", {}), {}
  local function add(facts, about)
    table.insert(entries, { facts = facts, name = facts.title, about = about, is_met = met["enemy " .. facts.id] })
  end
  for _, note in ipairs(NOTES) do add(library.enemy(note[1]), note[2]) end
  for _, facts in pairs(library.enemies) do
    if facts.mod ~= "" then add(facts, "A guest from the mod " .. facts.mod .. ".") end
  end
  return entries
end

--- By title.
---@return { facts: ChipFacts, name: string, about: string, is_met: boolean }[]
function company.chips()
  local met, entries = store.get("met", {}), {}
  for id, facts in pairs(library.chips) do
    table.insert(entries, { facts = facts, name = facts.title, about = facts.text, is_met = met["chip " .. id] })
  end
  table.sort(entries, function(one, other) return one.name < other.name end)
  return entries
end

---@generic T
---@param entries T[]
---@return T[]
function company.met(entries)
  local met = {}
  for _, entry in ipairs(entries) do
    if entry.is_met then table.insert(met, entry) end
  end
  return met
end

return company
