-- The tour's ceremonies: a boss's entrance, the interval between acts, and the last curtain.
local acts = require("tour.acts")
local music = require("music")
local pages = require("tour.pages")
local performers = require("tour.performers")
local pictures = require("tour.pictures")
local screen = require("screen_kit")
local tween = require("tween")
local ui = require("tour.ui")
local colors = screen.colors
local notices = {}

local function unlocked(before, after)
  local news = ""
  for _, performer in ipairs(performers) do
    if before.acts < performer.acts and performer.acts <= after.acts then
      news = news .. ("\n\n★ %s has joined the troupe, and can lead your next tour."):format(performer.name)
    end
  end
  return news .. (after.level > before.level and ("\n\n★ Level %d is open."):format(after.level) or "")
end

--- The house goes dark, a light finds the boss, and it has its line.
---@param run Run
---@param bill Bill
---@param boss EnemyFacts
function notices.entrance(run, bill, boss)
  local began = world.tick
  music.stop { fade = 40 }
  sound("troupe/drum_roll")
  ui.insist { screen = "entrance", items = { "Begin" }, deaf_ticks = 60, draw = function()
    local age = world.tick - began
    local is_lit, x = age >= 60, tween.mix(580, 340, tween.ease.cubic_out(math.min(1, age / 55)))
    screen.sprite { image = bill.backdrop, tint = is_lit and 0xa090b0 or 0x302840 }
    if is_lit then screen.sprite { image = "stage/spotlight", at = vec(340, 236) } end
    pictures.figure(performers[run.performer], 84, 236, { tint = is_lit and 0xffffff or 0x504060 })
    pictures.figure(boss, x, 236, { scale = 2, flip_x = true, tint = is_lit and 0xffffff or 0x100818,
                                    animation = is_lit and age < 100 and "attack" or "idle" })
    screen.sprite { image = "stage/proscenium" }
    if age == 60 then
      sound("troupe/gong")
      draw.particles { at = vec(340, 130), count = 90, speed = 5, life = 50, color = colors.gold, size = 3,
                       gravity = vec(0, 0.08), layer = 101, screen = true }
    end
    if not is_lit then return end
    screen.box(0, 64, 270, 50, colors.ink)
    screen.box(0, 113, 270, 1, colors.gold)
    screen.text(bill.title:upper(), 146, 72, colors.gold, "center", 2)
    screen.text(bill.line:sub(1, (age - 60) // 2), 146 - 3 * #bill.line, 97)
    screen.hint("{key:menu.confirm}: curtain up")
  end }
end

---@param run Run
---@param before Career
---@param after Career
function notices.interval(run, before, after)
  sound("troupe/applause")
  pages.scene(run, {
    screen = "interval", title = "ON THE ROAD", backdrop = acts[run.act].backdrops[1],
    choices = { "On with the show" },
    words = ("The wagon rolls on, and most of your dents come out on the way. Next: %s, where they hit harder.%s")
      :format(acts[run.act].title, unlocked(before, after)),
  })
end

---@param run PastTour
---@param before Career
---@param after Career
function notices.last_curtain(run, before, after)
  local has_won = after.wins > before.wins
  if has_won then sound("troupe/applause") end
  pages.scene(run, {
    screen = "ending", title = has_won and "A TRIUMPH!" or "CURTAINS", backdrop = acts[run.act].backdrops[2],
    choices = { has_won and "Take a bow" or "There is always tomorrow night" },
    mood = has_won and "triumph" or "defeat",
    words = ("%s\n\n%d fights won, in %s. The seed was %s: give it to a friend, and they get the same road.%s"):format(
      has_won and "The capital is on its feet. Tomorrow, your name is on the marquee." or run.ending .. ".",
      run.fights, pictures.clock(run.ticks), run.seed, unlocked(before, after)),
  })
end

return notices
