-- Puts pages before the player, from a mode's sequence. The mode draws, and a `battle:picker` takes the keys.
local screen = require("screen_kit")
local ui = {}

local ROWS = 11 -- Of a form, at once.

---@class Page
---@field screen string its name, for bots and tests
---@field items string[] at least one
---@field draw fun(cursor: integer) in every tick
---@field cursor? integer from 1
---@field across? integer items in a row of a grid
---@field slides? boolean left and right are answers, and move nothing
---@field deaf_ticks? integer so that a button still being hammered from the fight chooses nothing

--- Shows the page until a key answers it.
---@param page Page its `cursor` is left where the player left it
---@return "confirm"|"back"|"start"|"left"|"right" key
---@return integer cursor
function ui.ask(page)
  page.cursor = math.min(page.cursor or 1, #page.items)
  local picker = spawn("battle:picker", {
    name = "menu", replace = true, linked = true, across = page.across, slides = page.slides,
    deaf_ticks = page.deaf_ticks, menu = { screen = page.screen, items = page.items, cursor = page.cursor - 1 },
  })
  page.deaf_ticks = nil
  local choice
  repeat
    page.draw(page.cursor)
    choice = receive { "chose", from = picker, timeout = 1 }
    if picker.alive then page.cursor = picker.menu.cursor + 1 end
  until choice
  return choice.item, page.cursor
end

--- The item that the player confirms, or nil if they go back.
---@param page Page
---@return integer?
function ui.choose(page)
  while true do
    local key, cursor = ui.ask(page)
    if key == "confirm" then return cursor end
    if key == "back" then return nil end
  end
end

--- The same, where there is no way back.
---@param page Page
---@return integer
function ui.insist(page)
  while true do
    local cursor = ui.choose(page)
    if cursor then return cursor end
  end
end

---@class Row
---@field label string
---@field about? string|fun(): string
---@field value? fun(): string
---@field slide? fun(step: integer) for left and right, and for confirm if there is no `act`
---@field act? fun(): boolean? for confirm; true closes the form

---@param form { title: string, rows: Row[], aside: fun()? }
---@param cursor integer
local function draw_form(form, cursor)
  local left, width = form.aside and 36 or 100, form.aside and 250 or 280
  screen.plate(form.title, left - 12, 24, 504 - 2 * left, 220)
  for line, index in screen.window(cursor, #form.rows, ROWS) do
    if line == ROWS and index < #form.rows then
      screen.text("▼ more", left + width, 198, screen.colors.gold, "right")
    end
    local row = form.rows[index]
    local value = row.value and row.value() or ""
    screen.row(row.label, row.slide and index == cursor and "◀ " .. value .. " ▶" or value, left, 32 + 14 * line, width,
               index == cursor)
  end
  local about = form.rows[cursor].about
  if type(about) == "function" then about = about() end
  screen.paragraph(about or "", left + 2, 208, 476 - 2 * left, screen.colors.dim)
  if form.aside then form.aside() end
  screen.hint("↑↓ choose    ←→ change    {key:menu.confirm}: confirm    {key:menu.back}: back")
end

--- A list of settings and buttons. Gives true if a button closed it, and false if the player went back.
---@param form { title: string, rows: Row[], aside: fun()?, cursor: integer? }
---@return boolean
function ui.form(form)
  local page = { screen = form.title:lower(), items = {}, slides = true, cursor = form.cursor }
  function page.draw(cursor) draw_form(form, cursor) end
  for index, row in ipairs(form.rows) do page.items[index] = row.label end
  while true do
    local key, cursor = ui.ask(page)
    local row = form.rows[cursor]
    form.cursor = cursor
    if key == "back" then return false end
    if key == "confirm" and row.act then
      if row.act() then return true end
    elseif key ~= "start" and row.slide then
      row.slide(key == "left" and -1 or 1)
    end
  end
end

--- A row that goes round a list, and keeps the index in `state[key]`.
---@param label string
---@param list { name: string, about: string? }[]
---@param state table
---@param key string
---@return Row
function ui.carousel(label, list, state, key)
  state[key] = math.min(state[key] or 1, #list)
  return {
    label = label,
    value = function() return screen.clipped(list[state[key]].name, 22) end,
    about = function() return list[state[key]].about or "" end,
    slide = function(step) state[key] = (state[key] - 1 + step) % #list + 1 end,
  }
end

--- Hands the keys to another mode, until the player leaves it.
---@param mode string a kind
function ui.visit(mode)
  receive { "chose", from = spawn(mode, { linked = true }) }
end

--- Ends this mode: back to whoever opened it, or out of the game.
function ui.leave()
  if not self.parent then return quit() end
  send(self.parent, "chose")
  die()
end

return ui
