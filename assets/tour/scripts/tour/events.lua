-- Things that happen on the road. Every choice says what it costs; the last is always safe.
local alterations = require("tour.alterations")
local dice = require("tour.dice")
local fights = require("tour.fights")
local library = require("tour.library")
local pages = require("tour.pages")
local route = require("tour.route")
local runs = require("tour.run")
local stops = require("tour.stops")
local wares = require("tour.wares")

---@class Choice
---@field [1] string
---@field coins? integer gained, or if negative paid; as are the next two
---@field hp? integer
---@field max? integer
---@field act? fun(run: Run): boolean|string|nil false if the player backed out; or words on how it went

local function cards(count, luck)
  return function(run) stops.gift(run, "A CARD", "Take one.", wares.cards(run, count, luck)) end
end

local function prop(count)
  return function(run) stops.gift(run, "A PROP", "It works for the rest of the tour.", wares.props(run, count)) end
end

local function recode(code)
  return function(run)
    local changed = {}
    local others = dice.draw(run.folder, 3, function(card) return card:match("[*" .. code .. "]$") and 0 or 1 end)
    for index, card in ipairs(run.folder) do
      for place, other in ipairs(others) do
        if card == other then
          run.folder[index] = library.parted(card) .. " " .. code
          table.insert(changed, library.chip(table.remove(others, place)).title)
          break
        end
      end
    end
    return #changed > 0 and ("These now have the code %s: %s."):format(code, table.concat(changed, ", ")) or nil
  end
end

local function wager(run)
  if math.random(2) == 1 then return "The pea was under the other one. It always is." end
  run.coins = run.coins + 100
  return "The pea! The juggler looks as surprised as you. You win 100 coins."
end

local function conjure(run)
  return alterations.conjure(run) and ("Hey presto: %s."):format(library.chip(run.folder[#run.folder]).title)
end

local EVENTS = {
  { title = "THE HAT", figure = "rocker",
    words = "The conjuror has left his hat with the horse. What goes in is gone, and what comes out keeps its code.",
    { "Drop a card in", act = conjure }, { "Feed the horse: mend 10", hp = 10 } },
  { title = "LOST PROPERTY", figure = "jack",
    words = "A trunk has fallen off somebody's wagon. Its lid has a strong spring, and teeth.",
    { "Reach in: a prop, for 35 health", hp = -35, act = prop(1) }, { "Leave it shut" } },
  { title = "THE CRITIC", figure = "limelight",
    words = "\"Too long,\" says the critic, who has not seen it. \"Cut something, and I may be kind.\"",
    { "Cut a card, and gain 25 coins", coins = 25, act = alterations.cut }, { "Every word stays" } },
  { title = "THE SIGN PAINTER", figure = "sweeper",
    words = "He has one pot of paint left, and can do one letter well. He will do it on three of your cards.",
    { "Three cards become A", act = recode("A") }, { "Three cards become B", act = recode("B") },
    { "Three cards become C", act = recode("C") }, { "Keep the paint off them" } },
  { title = "CUPS AND PEAS", figure = "juggler",
    words = "Two cups, one pea. \"Even odds,\" says the juggler, and for once it is true.",
    { "Stake 40 coins, to win 100", coins = -40, act = wager }, { "Walk on" } },
  { title = "THE TINSMITH", figure = "strongman",
    words = "\"I can beat those dents out, or rivet on a new plate. The plate hurts.\"",
    { "A plate: room for 40 more health; lose 20", max = 40, hp = -20 }, { "The dents: mend 45", hp = 45 } },
  { title = "THE MIME'S MIRROR", figure = "mime",
    words = "The mime holds up a mirror that is not there. Whatever you show it, there are suddenly two.",
    { "Copy a card", act = alterations.copy }, { "Applaud, silently" } },
  { title = "THE NEST", figure = "magpie",
    words = "High in the flies, something glitters. It is a long way up, and a short way down.",
    { "Climb: a fine card, for 25 health", hp = -25, act = cards(3, 3) }, { "Shake the rope: 30 coins", coins = 30 } },
  { title = "A BUSKER", figure = "drummer",
    words = "The drummer's partner has not turned up. There is a crowd, and a hat.",
    { "Dance till you rattle: 80 coins, for 30 health", coins = 80, hp = -30 },
    { "Drop in 30 coins, and learn a card", coins = -30, act = cards(4, 1) }, { "Listen a while: mend 15", hp = 15 } },
  { title = "THE GHOST LIGHT", figure = "wick",
    words = "One flame is left burning on the empty stage. It would like a little of you, for good.",
    { "Give up room for 30 health: one of 3 props", max = -30, act = prop(3) },
    { "Warm your hands: mend 20", hp = 20 } },
  { title = "THE MOTH", figure = "moth",
    words = "It has eaten its way through the wardrobe, and has opinions on what goes with what.",
    { "Polish a card, for 20 coins", coins = -20, act = alterations.polish }, { "Shut the wardrobe" } },
}

local function can_afford(run, choice)
  return run.coins + (choice.coins or 0) >= 0 and run.hp + (choice.hp or 0) > 0
end

--- Events are dealt from a shuffled pile, by act and by how many the path has passed.
local function event_at(run)
  local steps, met = route.of(run.seed, run.act), 0
  for step, lane in ipairs(run.path) do
    if steps[step][lane].kind == "event" then met = met + 1 end
  end
  dice.cast(run.seed, "events")
  return dice.draw(EVENTS, #EVENTS)[((run.act - 1) * 3 + met - 1) % #EVENTS + 1]
end

---@param run Run
return function(run)
  local event, open = event_at(run), {}
  local scene = { screen = "event", title = event.title, words = event.words, choices = {},
                  backdrop = fights.backdrop(run), figure = library.enemy(event.figure) }
  for _, choice in ipairs(event) do
    if can_afford(run, choice) then
      table.insert(open, choice)
      table.insert(scene.choices, choice[1])
    end
  end
  local choice, outcome
  repeat
    choice = open[pages.scene(run, scene)]
    dice.cast(run.seed, "outcome", run.act, #run.path)
    outcome = choice.act and choice.act(run)
  until outcome ~= false
  run.coins, run.max = run.coins + (choice.coins or 0), run.max + (choice.max or 0)
  runs.mend(run, choice.hp or 0)
  if type(outcome) ~= "string" then return end
  scene.words, scene.choices = outcome, { "Go on" }
  pages.scene(run, scene)
end
