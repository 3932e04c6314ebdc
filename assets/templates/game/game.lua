-- The running order: the menu, a round, and the menu again.
local data = require("data")
local store = require("store")

component("tally", { score = 0, lives = 0 })
message("landed", { caught = false })

kind { name = "game", has = { tally = {} }, vars = { screen = "menu", cursor = 1 } }

local MENU = { "Play", "Quit" }

local function pressed(command) return command.pressed end

local function choose()
  self.screen = "menu"
  while true do
    local command = receive { "command", where = pressed }
    if command.name == "confirm" then return MENU[self.cursor] end
    self.cursor = (self.cursor - 1 + (command.name == "down" and 1 or -1)) % #MENU + 1
  end
end

local function drop_stars()
  while true do
    local stars = data.read("tuning.toml").stars
    local pace = math.max(stars.hurry ^ self.tally.score, 0.25)
    spawn("star", { position = vec(math.random(20, 300), -5), fall = math.ceil(stars.fall * pace) })
    wait(math.ceil(stars.every * pace))
  end
end

local function play_round()
  self.screen = "round"
  self.tally = { lives = data.read("tuning.toml").lives }
  spawn("basket", { name = "basket", replace = true })
  local dropping = fork(drop_stars)
  while self.tally.lives > 0 do
    if receive({ "landed" }).caught then
      self.tally.score = self.tally.score + 1
    else
      self.tally.lives = self.tally.lives - 1
    end
  end
  cancel(dropping)
  store.set("best", math.max(self.tally.score, store.get("best", 0)))
end

function run()
  repeat
    kill { tag = "round" }
    local choice = choose()
    if choice == "Play" then play_round() end
  until choice == "Quit"
  quit()
end

local function show(text, y, color, size)
  draw.text { text = text, at = vec(160, y), align = "center", color = color, size = size }
end

function tick()
  if self.screen == "round" then
    return show(("Score %d    Lives %d"):format(self.tally.score, self.tally.lives), 6)
  end
  show("NAME", 36, 0xffd860, 3)
  for index, item in ipairs(MENU) do
    show(index == self.cursor and "> " .. item .. " <" or item, 78 + 14 * index)
  end
  show(("Last %d    Best %d"):format(self.tally.score, store.get("best", 0)), 140, 0x9098c0)
  show("Arrows move, Space chooses", 164, 0x606890)
end
