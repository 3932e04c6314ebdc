-- The pages before a tour: who goes, at what level and with what seed; and how past tours went.
local career = require("tour.career")
local dice = require("tour.dice")
local pages = require("tour.pages")
local performers = require("tour.performers")
local pictures = require("tour.pictures")
local runs = require("tour.run")
local screen = require("screen_kit")
local ui = require("tour.ui")
local colors = screen.colors
local casting = {}

--- Letter by letter, so that a pad will do. Gives nil if the player goes back.
local function spell(seed)
  local page = { screen = "seed", items = {}, across = 8 }
  local typed = ""
  for letter in dice.LETTERS:gmatch(".") do table.insert(page.items, letter) end
  function page.draw(cursor)
    screen.plate("SEED", 124, 50, 232, 170)
    screen.text(typed .. ("·"):rep(#seed - #typed), 240, 76, colors.gold, "center", 3)
    for index, letter in ipairs(page.items) do
      local x, y = 138 + (index - 1) % 8 * 26, 120 + (index - 1) // 8 * 28
      screen.text(letter, x + 12, y + 4, index == cursor and colors.cream or colors.dim, "center", 2)
      if index == cursor then pictures.cursor(x, y, 22, 22) end
    end
    screen.hint("Arrows: choose    {key:menu.confirm}: add the letter    {key:menu.back}: take one back")
  end
  while #typed < #seed do
    local choice = ui.choose(page)
    if not choice and typed == "" then return nil end
    typed = choice and typed .. page.items[choice] or typed:sub(1, -2)
  end
  return typed
end

local function show_performer(performer, is_open)
  pictures.figure(performer, 376, 150, { scale = 2, tint = not is_open and 0x100818 or nil })
  if not is_open then return screen.text("Locked", 376, 164, colors.red, "center") end
  screen.text(("♥ %d"):format(performer.hp), 376, 164, colors.green, "center")
  for index, card in ipairs(performer.folder) do pictures.card(card, 8 + 30 * index, 150) end
end

--- A new tour as the player would have it, or nil.
---@return Run?
function casting.new_tour()
  local record, choice, seed, troupe, levels = career.read(), {}, dice.new_seed(), {}, {}
  local function is_open() return performers[choice.performer].acts <= record.acts end
  for index, performer in ipairs(performers) do
    troupe[index] = performer.acts <= record.acts and performer
      or { name = "?", about = ("Win act %s to meet this performer."):format(pages.NUMERALS[performer.acts]) }
  end
  for level = 0, record.level do
    local about = record.level == 0 and "Win a tour to open a harder level." or runs.LEVELS[level]
    levels[level + 1] = { name = tostring(level), about = about }
  end
  local begins = ui.form {
    title = "CASTING",
    aside = function() show_performer(performers[choice.performer], is_open()) end,
    rows = {
      { label = "Curtain up", about = "Three acts, in half an hour or more. You can stop at any time.",
        act = function() return is_open() or sound("sounds/refuse") end },
      ui.carousel("Performer", troupe, choice, "performer"),
      ui.carousel("Level", levels, choice, "level"),
      { label = "Seed", value = function() return seed end, act = function() seed = spell(seed) or seed end,
        about = "The same seed gives the same road, fights and offers. Confirm to spell a friend's." },
    },
  }
  return begins and runs.new(seed, performers[choice.performer].id, choice.level - 1) or nil
end

function casting.past_tours()
  local record = career.read()
  local page = { screen = "past", items = { "Back" } }
  for index, run in ipairs(record.past) do page.items[index] = run.seed end
  function page.draw(cursor)
    screen.plate("PAST TOURS", 12, 24, 456, 222)
    screen.text(("Tours: %d     Triumphs: %d     Open to level %d"):format(record.tours, record.wins, record.level),
                240, 44, colors.gold, "center")
    if #record.past == 0 then screen.text("No notices yet.", 240, 130, colors.dim, "center") end
    for line, index in screen.window(cursor, #record.past, 12) do
      local run = record.past[index]
      screen.row(("%-4s ★%d  %s"):format(performers[run.performer].name, run.level, run.ending),
                 ("%s  %s"):format(pictures.clock(run.ticks), run.seed), 22, 50 + 14 * line, 436, index == cursor)
    end
    screen.hint("↑↓ choose    {key:menu.confirm}: look in its trunk    {key:menu.back}: back")
  end
  while true do
    local run = record.past[ui.choose(page)]
    if not run then return end
    pages.trunk(run)
  end
end

return casting
