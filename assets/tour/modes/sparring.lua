-- Versus against the computer, which has only a player's keys. Its strengths differ in how soon it reacts.
local folders = require("tour.folders")
local library = require("tour.library")
local screen = require("screen_kit")
local staging = require("tour.staging")
local ui = require("tour.ui")
local versus = require("versus_kit")
local READY_MADE = require("versus_folders")

kind { name = "battle:sparring", on_crash = "halt", vars = { left = 0, right = 0, wins = 0 } }

local HP = 400
local STRENGTHS = {
  { name = "Amateur", about = "It sees things half a second late.", reaction = 30 },
  { name = "Trouper", about = "About as quick as you are.", reaction = 13 },
  { name = "Star", about = "It is out of the way before you have let go.", reaction = 2 },
}
local LENGTHS = {
  { name = "Best of three", wins = 2 }, { name = "Best of five", wins = 3 }, { name = "One bout", wins = 1 },
}
local STAGES = {
  { name = "Rooftops", about = "Bare boards.", backdrop = "stage/rooftops", music = "rooftops" },
  { name = "Big Top", about = "A holy panel for each of you, in the front line.", backdrop = "troupe/big_top",
    music = "rooftops", terrain = "...... ..hh.. ......" },
  { name = "Paper Sea", about = "Ice in the middle of each side.", backdrop = "stage/paper_sea", music = "paper_sea",
    terrain = "...... .i..i. ......" },
  { name = "Wildwood", about = "Grass at the back, which doubles fire.", backdrop = "troupe/wildwood",
    music = "paper_sea", terrain = "gg..gg g....g gg..gg" },
  { name = "Clockwork", about = "Cracked corners.", backdrop = "stage/clockwork", music = "clockwork",
    terrain = "c.cc.c ...... c.cc.c" },
  { name = "Furnace", about = "Lava at your backs.", backdrop = "troupe/furnace", music = "boss",
    terrain = "l....l ...... l....l" },
}

local function seat(name, team, column, sprite, cards)
  return spawn("player", { name = name, replace = true, place = { column = column, row = 2 }, health = { hp = HP },
                           fighter = { team = team, blinks = true }, look = { sprite = sprite }, folder = cards })
end

local function bout(stage, strength, own, rivals)
  staging.open { left = seat("player", "left", 2, "cast/pip", own),
                 right = seat("rival_player", "right", 5, "cast/pim", rivals),
                 backdrop = stage.backdrop, music = stage.music, terrain = stage.terrain }
  spawn("battle:sparring_bot", { player = "rival_player", reaction = strength.reaction, tags = { "battle" } })
  local picker = spawn("menu_bot", { screen = "rival_menu", linked = true })
  local result = receive("bout")
  kill(picker)
  return result
end

--- Says whether the player wants another.
local function match(stage, strength, own)
  local rivals = READY_MADE[math.random(#READY_MADE)].cards
  self.left, self.right = 0, 0
  while true do
    local result = bout(stage, strength, own, rivals)
    local winner = versus.NAMES[result.winner] and result.winner
    if winner then self[winner] = self[winner] + 1 end
    local is_over = not winner or self[winner] == self.wins
    local has_walked_out = not winner and world.get("player") and world.get("player").health.hp > 0
    local verdict = has_walked_out and "FORFEIT" or versus.headline(result.winner)
    local headline = ("%s %d-%d"):format(verdict, self.left, self.right)
    local choice = versus.review(result, headline, { is_over and "Rematch" or "Next bout", "Back" })
    staging.clear()
    if is_over or choice == "Back" then return choice == "Rematch" end
  end
end

function tick() versus.draw_score(self.wins) end

function run()
  staging.clear()
  library.load()
  local choice, hands = { strength = 2 }, folders()
  local form = {
    title = "SPARRING",
    aside = function() screen.sprite { image = STAGES[choice.stage].backdrop, at = vec(298, 44), scale = 0.3 } end,
    rows = {
      { label = "Begin", about = "You against Pim, with 400 health each.", act = function() return true end },
ui.carousel("Pim's skill", STRENGTHS, choice, "strength"),
      ui.carousel("Length", LENGTHS, choice, "length"),
      ui.carousel("Stage", STAGES, choice, "stage"),
      ui.carousel("Folder", hands, choice, "folder"),
    },
  }
  while ui.form(form) do
    self.wins = LENGTHS[choice.length].wins
    while match(STAGES[choice.stage], STRENGTHS[choice.strength], hands[choice.folder].cards) do end
  end
  ui.leave()
end
