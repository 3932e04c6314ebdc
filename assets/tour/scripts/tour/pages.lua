-- The pages that a tour's stops share: the purse along the top, the trunk, offers, and words with choices.
local acts = require("tour.acts")
local library = require("tour.library")
local performers = require("tour.performers")
local pictures = require("tour.pictures")
local props = require("tour.props")
local screen = require("screen_kit")
local ui = require("tour.ui")
local colors = screen.colors
local pages = { NUMERALS = { "I", "II", "III" } }

---@class Offer One of these three, and perhaps a price:
---@field card? string
---@field prop? Prop
---@field service? { title: string, text: string, icon: string }
---@field price? integer
---@field sold? boolean

---@param run Run
function pages.purse(run)
  screen.box(0, 0, 480, world.get("battle") and 20 or 15, colors.ink) -- Over the health bars, if they are there.
  screen.text(performers[run.performer].name, 8, 3)
  screen.text(("♥ %d/%d"):format(run.hp, run.max), 44, 3, run.hp * 3 <= run.max and colors.red or colors.green)
  screen.text(("● %d coins"):format(run.coins), 116, 3, colors.gold)
  screen.text(("%d cards, %d props"):format(#run.folder, #run.props), 200, 3, colors.dim)
  screen.text(("Act %s   %s%s"):format(pages.NUMERALS[math.min(run.act, #acts)], run.seed,
                                       run.level > 0 and " ★" .. run.level or ""), 472, 3, colors.dim, "right")
end

local function name_of(offer) return offer.card or offer.prop and offer.prop.id or offer.service.title end

local function paint(offer, x, y)
  if offer.card then return pictures.card(offer.card, x, y) end
  if offer.prop then return pictures.prop(offer.prop, x, y) end
  screen.box(x, y, 28, 38, colors.ink)
  screen.sprite { image = offer.service.icon, at = vec(x + 14, y + 19) }
end

local function explain(offer, x, y)
  if offer.card then return pictures.card_details(offer.card, x, y) end
  if offer.prop then return pictures.prop_details(offer.prop, x, y) end
  screen.text(offer.service.title, x + 110, y + 2, colors.gold, "center")
  screen.text(screen.wrap(offer.service.text, 36), x + 110, y + 17, colors.cream, "center")
end

--- How many cards have each code: what decides how many chips can be picked together.
local function codes_of(run)
  local counts, parts = {}, {}
  for _, card in ipairs(run.folder) do
    local _, code = library.parted(card)
    counts[code] = (counts[code] or 0) + 1
  end
  for code, count in pairs(counts) do table.insert(parts, ("%s×%d"):format(code, count)) end
  return "Your codes:  " .. table.concat(parts, "  ")
end

local function trunk_page(run, title, held, hint)
  local page = { screen = title:lower(), items = {}, across = 15 }
  for index, offer in ipairs(held) do page.items[index] = name_of(offer) end
  function page.draw(cursor)
    screen.plate(title, 7, 30, 466, 220)
    pictures.grid(#held, cursor, 3, 48, function(index, x, y) paint(held[index], x, y) end)
    screen.box(16, 183, 448, 1, colors.slate)
    explain(held[cursor], 16, 188)
    screen.text(codes_of(run), 464, 190, colors.gold, "right")
    screen.paragraph("Chips can be picked together if they share a name or a code. * goes with any.", 270, 205, 194,
                     colors.dim)
    pages.purse(run)
    screen.hint(hint)
  end
  return page
end

local function cards_of(run)
  table.sort(run.folder, function(one, other) return one:sub(-1) .. one < other:sub(-1) .. other end)
  local held = {}
  for index, card in ipairs(run.folder) do held[index] = { card = card } end
  return held
end

--- Shows the folder and the props.
---@param run Run
function pages.trunk(run)
  local held = cards_of(run)
  for _, id in ipairs(run.props) do table.insert(held, { prop = props[id] }) end
  ui.ask(trunk_page(run, "TRUNK", held, "Arrows: look    {key:menu.back}: back"))
end

--- The place in the folder of the card that the player picks, or nil.
---@param run Run
---@param title string
---@param verb string
---@param suits fun(run: Run, card: string): boolean only these are shown
---@return integer?
function pages.pick_card(run, title, verb, suits)
  local shown, places = {}, {}
  for place, held in ipairs(cards_of(run)) do
    if suits(run, held.card) then shown[#shown + 1], places[#shown + 1] = held, place end
  end
  if #shown == 0 then return sound("sounds/refuse") end
  local hint = ("Arrows: choose    {key:menu.confirm}: %s    {key:menu.back}: back"):format(verb)
  return places[ui.choose(trunk_page(run, title, shown, hint))]
end

--- Like `ui.choose`, but the start key shows the trunk meanwhile.
---@param run Run
---@param page Page
---@return integer?
function pages.choose(run, page)
  while true do
    local key, cursor = ui.ask(page)
    if key ~= "start" then return key == "confirm" and cursor or nil end
    pages.trunk(run)
  end
end

local function price_tag(run, offer, x, y)
  if offer.sold then
    screen.box(x, y + 11, 28, 13, colors.ink)
    screen.text("sold", x + 15, y + 14, colors.red, "center")
  elseif offer.price then
    local is_dear = offer.price > run.coins
    screen.text(tostring(offer.price), x + 15, y + 43, is_dear and colors.dim or colors.gold, "center")
    if is_dear then screen.box(x + 4, y + 46, 21, 1, colors.red) end
  end
end

---@class Stall
---@field screen string
---@field title string
---@field words string
---@field offers Offer[]
---@field pass table the service that goes on with nothing
---@field verb? string
---@field backdrop? string

--- A row of offers, and after them a way to pass. Gives the page, whose last item is that.
---@param run Run
---@param stall Stall
---@return Page
function pages.stall(run, stall)
  local offers = { table.unpack(stall.offers) }
  table.insert(offers, { service = stall.pass })
  local page = { screen = stall.screen, items = {} }
  for index, offer in ipairs(offers) do
    page.items[index] = offer.sold and "sold" or name_of(offer) .. (offer.price and " for " .. offer.price or "")
  end
  function page.draw(cursor)
    local width = math.max(260, 36 * #offers + 24)
    if stall.backdrop then screen.sprite { image = stall.backdrop } end
    screen.veil(0.45)
    screen.plate(stall.title, 240 - width // 2, 42, width, 198)
    screen.text(stall.words, 240, 62, colors.gold, "center")
    for index, offer in ipairs(offers) do
      local x = 208 + 36 * index - 18 * #offers
      paint(offer, x, 88)
      price_tag(run, offer, x, 88)
      if index == cursor then pictures.cursor(x, 88) end
    end
    screen.box(130, 147, 220, 1, colors.slate)
    explain(offers[cursor], 130, 154)
    screen.text(codes_of(run), 240, 222, colors.dim, "center")
    pages.purse(run)
    local verb = cursor == #offers and stall.pass.title:lower() or stall.verb or "take it"
    screen.hint(("←→ choose    {key:menu.confirm}: %s    {key:menu.start}: look in the trunk"):format(verb))
  end
  return page
end

---@class Scene
---@field screen string
---@field title string
---@field words string
---@field choices string[]
---@field backdrop string
---@field figure? table the performer, if none is given
---@field cursor? integer
---@field mood? "triumph"|"defeat"

local CONFETTI = { 0xf2b83e, 0xff6a60, 0x7fd0ff, 0xb4e868 }

local function draw_player(run, scene)
  local has_lost, has_won = scene.mood == "defeat", scene.mood == "triumph"
  screen.sprite { image = scene.backdrop, tint = has_lost and 0x504868 or nil }
  screen.sprite { image = "stage/spotlight", at = vec(84, 214) }
  local hop = has_won and 14 * math.abs(math.sin(world.tick / 9)) or 0
  pictures.figure(scene.figure or performers[run.performer], 84, 214 - hop,
                  { scale = 2, animation = has_lost and "hurt" or has_won and "cast" or nil })
  if not has_won or world.tick % 10 > 0 then return end
  local burst = world.tick // 10
  draw.particles { at = vec(burst * 173 % 480, 20), count = 24, speed = 2, life = 110, size = 3, gravity = vec(0, 0.03),
                   color = CONFETTI[burst % #CONFETTI + 1], layer = 101, screen = true }
end

--- A few words beside a picture, and what can be done about them. Gives the choice.
---@param run Run
---@param scene Scene
---@return integer
function pages.scene(run, scene)
  local page = { screen = scene.screen, items = scene.choices, cursor = scene.cursor, deaf_ticks = 15 }
  function page.draw(cursor)
    draw_player(run, scene)
    screen.sprite { image = "stage/proscenium" }
    screen.plate(scene.title, 166, 48, 290, 180)
    screen.paragraph(scene.words, 178, 68, 266)
    for index, choice in ipairs(scene.choices) do
      screen.row(choice, "", 174, 216 + 14 * (index - #scene.choices - 1) + 6, 274, index == cursor)
    end
    pages.purse(run)
    screen.hint("↑↓ choose    {key:menu.confirm}: confirm    {key:menu.start}: look in the trunk")
  end
  while true do
    local choice = pages.choose(run, page)
    if choice then return choice end
  end
end

return pages
