-- A list of mods or of recorded games. The program sends its `stock`, and acts on the player's `reach`.
local screen = require("screen_kit")
kind { name = "shelf", uses = { "battle:mode" }, has = { reach = {} }, on_crash = "halt" }

local ROWS = 10
local WORDS = {
  mods = {
    title = "MODS", verb = "switch on or off", footnote = "A mod that is switched on joins when the game next starts.",
    empty = "No mods are installed.\n\nTo install one, run: troupe mod add FILE.zip",
  },
  replays = {
    title = "REPLAYS", verb = "watch", footnote = "In a replay: Space pauses, ↑↓ set the speed, and Escape comes back.",
    empty = "Every game in this window is recorded,\nand the last ten are kept.\n\nThis is your first.",
  },
}

local stock
local cursor, taken = 1, 0

function on.stock(news)
  stock = { words = WORDS[news.of], trouble = news.trouble }
  for index, name in ipairs(news.names) do
    stock[index] = { name = name, mark = news.marks[index], note = news.notes[index] }
  end
  cursor = math.max(1, math.min(cursor, #stock))
end

function on.command(command)
  if not command.pressed or not stock then return end
  self.reach.leaves = command.name == "back"
  if #stock == 0 then return end
  cursor = screen.moved(cursor, #stock, command.name)
  if command.name ~= "confirm" then return end
  taken = cursor
  sound("sounds/pick")
end

function tick()
  self.reach.item, taken = taken, 0
  if not stock then return end
  screen.plate(stock.words.title, 24, 22, 432, 224)
  screen.hint(("↑↓ choose    {key:shelf.confirm}: %s    {key:shelf.back}: back"):format(stock.words.verb))
  if #stock == 0 then return screen.text(stock.words.empty, 240, 110, screen.colors.dim, "center") end
  for row, index in screen.window(cursor, #stock, ROWS) do
    screen.row(screen.clipped(stock[index].name, 56), stock[index].mark, 40, 30 + 14 * row, 400, index == cursor)
  end
  local note = stock.trouble ~= "" and stock.trouble or stock[cursor].note
  screen.paragraph(screen.clipped(note, 190), 40, 192, 400, stock.trouble ~= "" and screen.colors.red or nil)
  screen.text(stock.words.footnote, 240, 232, screen.colors.dim, "center")
end
