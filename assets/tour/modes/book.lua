-- The book of the chips and enemies that the player has met.
local company = require("tour.company")
local library = require("tour.library")
local pictures = require("tour.pictures")
local screen = require("screen_kit")
local ui = require("tour.ui")
local colors = screen.colors

kind { name = "battle:book", on_crash = "halt" }

local function tally(entries) return ("%d of %d"):format(#company.met(entries), #entries) end

local function recipe(chip)
  local parts = {}
  for index, part in ipairs(chip.parts) do
    parts[index] = (library.chip(part).title .. " " .. select(2, library.parted(part))):gsub(" $", "")
  end
  return #parts > 0 and "Pick these, in this order: " .. table.concat(parts, ", ") .. "." or ""
end

local function draw_chips(chips, cursor)
  screen.plate("CHIPS", 7, 18, 466, 232)
  pictures.grid(#chips, cursor, 3, 40, function(index, x, y)
    if chips[index].is_met then return pictures.card(chips[index].facts.id, x, y) end
    screen.box(x, y, 28, 38, colors.ink)
    screen.text(#chips[index].facts.parts > 0 and "★" or "?", x + 15, y + 15, colors.faint, "center")
  end)
  screen.box(16, 178, 448, 1, colors.slate)
  local chip = chips[cursor].facts
  screen.paragraph(recipe(chip), 260, 187, 200, colors.gold)
  if chips[cursor].is_met then return pictures.card_details(chip.id, 16, 185) end
  screen.text("Not yet played.", 16, 187, colors.dim)
end

local function draw_enemies(enemies, cursor)
  screen.plate("THE COMPANY", 24, 18, 432, 232)
  for line, index in screen.window(cursor, #enemies, 14) do
    local entry = enemies[index]
    screen.row(entry.is_met and screen.clipped(entry.name, 20) or "?", entry.facts.boss and "★" or "",
               34, 28 + 14 * line, 160, index == cursor)
  end
  local entry = enemies[cursor]
  pictures.figure(entry.facts, 326, 178, { scale = entry.facts.boss and 1.5 or 2, flip_x = true,
                                           tint = not entry.is_met and 0x100818 or nil })
  if not entry.is_met then return screen.text("Not yet met.", 326, 196, colors.dim, "center") end
  local element = entry.facts.element ~= "" and ", " .. entry.facts.element or ""
  screen.text(entry.name .. element, 326, 192, colors.gold, "center")
  screen.paragraph(entry.about, 210, 206, 236)
end

local function chapter(label, entries, across, paint)
  local page = { screen = "book", items = {}, across = across }
  for index, entry in ipairs(entries) do page.items[index] = entry.is_met and entry.name or "?" end
  function page.draw(cursor)
    paint(entries, cursor)
    screen.hint("Arrows: turn the pages    {key:menu.back}: back")
  end
  return { label = label, value = function() return tally(entries) end, act = function()
    while ui.choose(page) do end
  end }
end

function run()
  library.load()
  ui.form { title = "THE BOOK", rows = { chapter("Chips", company.chips(), 15, draw_chips),
                                         chapter("Enemies", company.enemies(), 1, draw_enemies) } }
  ui.leave()
end
