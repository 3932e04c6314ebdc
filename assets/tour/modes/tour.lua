-- The tour's front of house. With --autoplay, a bot of the given `habit` plays one tour, and the run ends.
local career = require("tour.career")
local casting = require("tour.casting")
local dice = require("tour.dice")
local journey = require("tour.journey")
local library = require("tour.library")
local music = require("music")
local pages = require("tour.pages")
local performers = require("tour.performers")
local pictures = require("tour.pictures")
local runs = require("tour.run")
local screen = require("screen_kit")
local staging = require("tour.staging")
local ui = require("tour.ui")

kind { name = "battle:tour", uses = { "battle:mode" }, on_crash = "halt",
       vars = { seed = "", performer = "pip", level = 0, habit = "builder" } }

function start()
  if not performers[self.performer] then error(("there is no performer '%s'"):format(self.performer)) end
  if not runs.LEVELS[self.level] then error(("the level is from 0 to %d"):format(#runs.LEVELS)) end
  if not world.get("showman") then spawn("battle:showman", { name = "showman", linked = true }) end
  if self.autoplay then spawn("battle:tour_bot", { name = "bot", habit = self.habit, linked = true }) end
end

local function is_given_up(run)
  return 2 == pages.scene(run, {
    screen = "give_up", title = "GIVE UP?", backdrop = "troupe/big_top", choices = { "Keep this tour", "Give it up" },
    words = "There is only one wagon. A new tour ends the one that is under way.",
  })
end

local function begin_anew()
  local old = runs.kept()
  local new = (not old or is_given_up(old)) and casting.new_tour()
  if not new then return end
  if old then career.note(old, old.act - 1, ("Gave up in act %d"):format(old.act)) end
  journey(new)
end

local DOORS = {
  ["Go on"] = function() journey((runs.kept())) end,
  ["New tour"] = begin_anew,
  ["Past tours"] = casting.past_tours,
  ["The Book"] = function() ui.visit("battle:book") end,
  Options = function() ui.visit("battle:options") end,
}

--- Gives the item that is chosen, or nil.
local function front_page()
  local kept, is_foreign = runs.kept()
  local items = { "Past tours", "The Book", "Options", self.parent and "Back" or "Quit" }
  if not is_foreign then table.insert(items, 1, "New tour") end
  if kept then table.insert(items, 1, "Go on") end
  local words = kept and ("%s is in act %d, with %d health."):format(performers[kept.performer].name, kept.act, kept.hp)
    or is_foreign and "A later release has a tour under way, which is left alone." or "Three acts. One life."
  local page = { screen = "tour", items = items }
  function page.draw(cursor)
    screen.sprite { image = "troupe/big_top" }
    pictures.figure(performers[kept and kept.performer or "pip"], 92, 226, { scale = 2 })
    pictures.figure(library.enemy("ringmaster"), 396, 222, { flip_x = true })
    screen.sprite { image = "stage/proscenium" }
    screen.plate("THE TOUR", 150, 70, 180, 70 + 14 * #items)
    screen.text(screen.wrap(words, 27), 240, 90, screen.colors.gold, "center")
    for index, item in ipairs(items) do screen.item(item, 240, 114 + 14 * index, index == cursor) end
    screen.hint("↑↓ choose    {key:menu.confirm}: confirm")
  end
  return items[(self.parent and ui.choose or ui.insist)(page)]
end

function run()
  staging.clear()
  library.load()
  if self.autoplay or (self.seed ~= "" and not runs.kept()) then
    journey(runs.new(self.seed ~= "" and self.seed:upper() or dice.new_seed(), self.performer, self.level))
    if self.autoplay then return quit() end
  end
  repeat
    wait(1) -- For what was just kept.
    music.play("music/title", { fade = 30 })
    local door = DOORS[front_page()]
    if door then door() end
  until not door
  ui.leave()
end
