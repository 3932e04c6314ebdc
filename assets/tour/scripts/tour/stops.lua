-- The stops with no fight in them but for events: rewards, shops and lodgings.
local alterations = require("tour.alterations")
local dice = require("tour.dice")
local fights = require("tour.fights")
local library = require("tour.library")
local pages = require("tour.pages")
local runs = require("tour.run")
local wares = require("tour.wares")
local stops = {}

local SHOP_CARDS, SHOP_PROPS = 5, 3
local PASS = { title = "Pass", text = "A thin folder deals its best cards more often.", icon = "props/pass" }
local LEAVE = { title = "Leave", text = "Back to the road.", icon = "props/pass" }
local SERVICES = {
  { title = "Cut", text = "Take a card out of your folder, if it has over eight.", icon = "props/scissors", price = 45,
    act = alterations.cut },
  { title = "Polish", text = "Make a card's code *, which goes with any.", icon = "props/polish", price = 45,
    act = alterations.polish },
  { title = "Supper", text = "Mend up to 70.", icon = "chips/tea", price = 45,
    act = function(run)
      if run.hp == run.max then return false end
      runs.mend(run, 70)
      return true
    end },
}

local function take(run, offer)
  if offer.prop then runs.give_prop(run, offer.prop) else table.insert(run.folder, offer.card) end
end

--- One of the offers, free, or none.
---@param run Run
---@param title string
---@param words string
---@param offers Offer[]
function stops.gift(run, title, words, offers)
  if #offers == 0 then return end
  for _, offer in ipairs(offers) do offer.price = nil end
  local page = pages.stall(run, { screen = "gift", title = title, words = words, offers = offers, pass = PASS,
                                  backdrop = not world.get("battle") and fights.backdrop(run) or nil })
  page.deaf_ticks = 30
  local choice
  repeat -- A slip on the back key must not lose a reward.
    choice = pages.choose(run, page)
  until choice
  if offers[choice] then take(run, offers[choice]) end
end

---@param run Run
---@param kind "fight"|"hard"|"boss"
---@param words string
function stops.reward(run, kind, words)
  dice.cast(run.seed, "reward", run.act, #run.path)
  local cards = wares.cards(run, 3 + runs.total(run, "choices"), ({ fight = 0, hard = 1, boss = 3 })[kind])
  local props = wares.props(run, ({ fight = 0, hard = 2, boss = 3 })[kind])
  stops.gift(run, "BRAVO!", words .. "\nTake a card.", cards)
  stops.gift(run, "A PROP", "It works for the rest of the tour.", props)
end

--- It is drawn for the visitor as they came in, so that what is bought does not change it.
local function stock(run)
  dice.cast(run.seed, "shop", run.act, #run.path)
  local visitor = { act = run.act, folder = {}, props = { table.unpack(run.props) } }
  for index = SHOP_CARDS + 1, SHOP_CARDS + SHOP_PROPS do
    if run.sold[index] then table.remove(visitor.props) end
  end
  local offers = wares.cards(visitor, SHOP_CARDS, 1)
  for _, offer in ipairs(wares.props(visitor, SHOP_PROPS)) do table.insert(offers, offer) end
  for _, service in ipairs(SERVICES) do table.insert(offers, { service = service, price = service.price }) end
  for index, offer in ipairs(offers) do
    offer.price = offer.price * (100 - runs.total(run, "discount")) * (run.level >= 4 and 125 or 100) // 10000
    offer.sold = run.sold[index] or offer.card and not runs.has_room(run, offer.card)
  end
  return offers
end

local function buy(run, offer)
  if offer.sold or offer.price > run.coins then return false end
  if offer.service and not offer.service.act(run) then return false end
  if not offer.service then take(run, offer) end
  run.coins = run.coins - offer.price
  return true
end

---@param run Run
function stops.shop(run)
  local cursor
  while true do
    local offers = stock(run)
    local page = pages.stall(run, { screen = "shop", title = "THE PROPS CART", words = "All of it nearly new.",
offers = offers, pass = LEAVE, verb = "buy", backdrop = fights.backdrop(run) })
    page.cursor = cursor
    cursor = pages.choose(run, page)
    if cursor == #page.items then return end
    local has_bought = cursor and buy(run, offers[cursor])
    if cursor then sound(has_bought and "troupe/coins" or "sounds/refuse") end
    if has_bought then
      run.sold[cursor] = true
      runs.keep(run)
    end
    cursor = cursor or #page.items -- The back key goes to the door, and not through it.
  end
end

---@param run Run
function stops.rest(run)
  local function sleep()
    runs.mend(run, runs.sleep(run))
    sound("sounds/heal")
    return true
  end
  local scene = {
    screen = "rest", title = "LODGINGS", backdrop = fights.backdrop(run), figure = library.enemy("thimble"),
    words = "The landlady has one candle to spare. It will last for one thing only.",
    cursor = run.hp == run.max and 2 or 1,
    choices = { ("Sleep: mend %d"):format(math.min(runs.sleep(run), run.max - run.hp)),
                "Polish: make a card's code *", "Cut: take a card out of the folder" },
  }
  repeat until ({ sleep, alterations.polish, alterations.cut })[pages.scene(run, scene)](run)
end

return stops
