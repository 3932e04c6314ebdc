-- The three acts: their scenery, their fights and their bosses. A bill lists enemies as "KIND COLUMN ROW".

---@class Bill
---@field title string
---@field terrain? string three rows of six marks, as in an encounter, parted by spaces
---@field backdrop? string
---@field line? string what a boss says as it comes on
---@field hp? integer of a boss

---@class Act
---@field title string
---@field music string
---@field backdrops string[] for its first half, and its second
---@field vigour integer percent of an enemy's own health
---@field peril integer percent of a hit's own damage
---@field fight Bill[]
---@field hard Bill[]
---@field boss Bill[]

---@type Act[]
return {
  {
    title = "The Provinces", music = "rooftops", backdrops = { "stage/rooftops", "troupe/big_top" },
    vigour = 200, peril = 90,
    fight = {
      { title = "Street Band", "drummer 5 1", "drummer 6 2", "drummer 5 3" },
      { title = "Follow Spot", "limelight 6 1", "drummer 4 2", "limelight 6 3" },
      { title = "Three in the Air", "juggler 5 2", "drummer 6 1", "drummer 6 3" },
      { title = "Dumb Show", "mime 4 2", "limelight 6 1" },
      { title = "The Nursery", "rocker 6 2", "jack 5 1", terrain = "..c... ...... ..c..." },
      { title = "After Hours", "sweeper 5 2", "thimble 6 1", "drummer 6 3" },
      { title = "Drawn to the Light", "moth 5 1", "moth 5 3", "limelight 6 2" },
      { title = "A Matter of Honour", "fencer 5 2", "juggler 6 3" },
    },
    hard = {
      { title = "The Heavy", "strongman 4 2", "thimble 6 1", "juggler 6 3" },
      { title = "Seconds Out", "fencer 4 1", "fencer 4 3", "carillon 6 2" },
      { title = "Against the Clock", "cuckoo 6 2", "mime 4 2", "drummer 5 1" },
    },
    boss = {
      { title = "The Ringmaster", "ringmaster 5 2", hp = 2200, backdrop = "troupe/big_top",
        line = "Roll up! Watch the tin one jump!" },
      { title = "The Prima", "prima 5 2", hp = 2000, backdrop = "stage/rooftops",
        line = "Nobody understudies me." },
    },
  },
  {
    title = "The Seaside", music = "paper_sea", backdrops = { "stage/paper_sea", "troupe/wildwood" },
    vigour = 440, peril = 105,
    fight = {
      { title = "Fresh Fish", "kipper 5 1", "kipper 5 3", "squall 6 2", terrain = "...... .i..i. ......" },
      { title = "The Rose Walk", "bramble 6 1", "moth 4 2", "bramble 6 3", terrain = "g...gg g...gg g...gg" },
      { title = "Pickpockets", "magpie 5 1", "magpie 5 3", "mime 4 2" },
      { title = "Bell Buoy", "carillon 6 2", "kipper 4 1", "squall 5 3" },
      { title = "Bonfire", "wick 4 2", "juggler 6 1", "moth 6 3", terrain = "...... ...... g....g" },
      { title = "Swab the Deck", "sweeper 5 1", "kipper 5 3", "thimble 6 2" },
      { title = "Test Your Strength", "strongman 4 2", "jack 6 1" },
      { title = "Donkey Rides", "rocker 6 1", "rocker 6 3", "magpie 5 2" },
    },
    hard = {
      { title = "Gale Warning", "squall 5 1", "squall 5 3", "cuckoo 6 2", terrain = "i..... ...... i....." },
      { title = "The Thicket", "bramble 6 1", "strongman 4 2", "carillon 6 3", terrain = "....gg .h..gg ....gg" },
      { title = "Pirates", "fencer 4 1", "magpie 5 2", "fencer 4 3", "kipper 6 2" },
    },
    boss = {
      { title = "The Kraken", "kraken 6 2", hp = 5000, backdrop = "stage/paper_sea",
        line = "Eight arms, and no applause." },
      { title = "The Conjuror", "conjuror 5 2", hp = 4200, backdrop = "troupe/wildwood",
        line = "For my next trick, I need a volunteer." },
    },
  },
  {
    title = "The Capital", music = "clockwork", backdrops = { "stage/clockwork", "troupe/furnace" },
    vigour = 660, peril = 125,
    fight = {
      { title = "The Trap Room", "wick 4 1", "rocker 6 2", "limelight 6 3", terrain = "p....l .h.... p..l.." },
      { title = "Changing of the Guard", "drummer 4 1", "drummer 4 3", "fencer 5 2", "carillon 6 2" },
      { title = "Clock Tower", "cuckoo 6 1", "carillon 6 3", "strongman 4 2" },
      { title = "Variety Night", "juggler 6 1", "mime 4 2", "jack 6 3" },
      { title = "Lamplighters", "wick 5 1", "moth 4 2", "wick 5 3" },
      { title = "Night Shift", "sweeper 5 2", "magpie 4 1", "squall 6 3" },
      { title = "The Hothouse", "bramble 6 2", "wick 4 1", "thimble 6 3", terrain = "g....g ...ggg g....g" },
      { title = "Thin Ice", "kipper 5 1", "strongman 4 2", "limelight 6 3", terrain = "..i... ...... i....." },
    },
    hard = {
      { title = "Full Company", "fencer 4 1", "fencer 4 3", "squall 5 2", "thimble 6 2" },
      { title = "Midnight", "cuckoo 6 1", "sweeper 5 2", "mime 4 3", "magpie 6 3" },
      { title = "Top of the Bill", "strongman 4 1", "juggler 6 2", "wick 4 3", "carillon 6 1" },
    },
    boss = {
      { title = "The Maestro", "maestro 5 2", hp = 7000, backdrop = "stage/clockwork",
        line = "From the top. And this time, in pieces." },
      { title = "The Dragon", "dragon 6 2", hp = 7500, backdrop = "troupe/furnace",
        line = "I bring the house down. Nightly." },
    },
  },
}
