-- Teaches in the first fight: one thing at a time, each until the player has done it or has had time to read it. A
-- lesson that a fight cuts short goes on in the next.
local store = require("store")
local text = require("text")
kind { name = "battle:coach", on_crash = "stop" }

local function bout() return world.get("battle") and world.get("battle").bout or {} end

local function has_moved()
  local from, steps = nil, 0
  return function(player)
    local place = player.place
    if from and (from.column ~= place.column or from.row ~= place.row) then steps = steps + 1 end
    from = place
    return steps >= 2
  end
end

local function has_used_a_chip()
  local held = 0
  return function(player)
    local had = held
    held = #player.deck.loaded
    return held < had
  end
end

local function has_charged(player)
  return player.buster.charge >= (player["battle:arms"] or { charge_ticks = 90 }).charge_ticks
end

local LESSONS = {
  { phase = "choosing",
    words = "Pick some chips with {key:menu.confirm}.\nThey must share a name\nor a letter. Then GO!",
    learnt = function(player) return #player.deck.loaded > 0 end },
  { words = "Step about with {key:player.up}{key:player.left}{key:player.down}{key:player.right}.\n"
      .. "Striped panels are about to be hit!", learnt = has_moved() },
  { words = "Get in a foe's row, and use a chip with {key:player.chip}.", learnt = has_used_a_chip(),
    applies = function(player) return #player.deck.loaded > 0 end },
  { words = "Hold {key:player.fire} until the muzzle glows, and let go.", learnt = has_charged },
  { words = "The gauge is full: pick more chips with {key:battle.chips}.",
    applies = function() return bout().gauge >= 600 end, learnt = function() return bout().phase == "choosing" end },
}

local PATIENCE_TICKS = 720
local LAST_WORD = "A chip that lands while a foe winds up stuns it. Break a leg!"

local function say(words, is_beside_hand, color)
  local at = is_beside_hand and vec(358, 72) or vec(240, 48)
  local width, height = text.measure(words)
  draw.rectangle { at = at + vec(0, height / 2), size = vec(width + 12, height + 8), color = 0x100818, opacity = 0.8,
                   layer = 101, screen = true }
  draw.text { text = words, at = at, align = "center", color = color, layer = 101, screen = true }
end

function run()
  for index = store.get("lesson", 1), #LESSONS do
    local lesson, shown = LESSONS[index], 0
    repeat
      wait(1)
      local player = world.get("player")
      if not player or not bout().phase then return die() end
      if bout().phase == (lesson.phase or "fighting") and (not lesson.applies or lesson.applies(player)) then
        say(lesson.words, lesson.phase, 0xfff4dc)
        shown = shown + 1
      end
    until lesson.learnt(player) or lesson.phase and bout().phase == "fighting"
      or not lesson.phase and shown == PATIENCE_TICKS
    store.set("lesson", index + 1)
    if not lesson.phase then sound("sounds/pick") end
  end
  store.set("taught", true)
  for _ = 1, 300 do
    if bout().phase == "fighting" then say(LAST_WORD, false, 0xf2b83e) end
    wait(1)
  end
  die()
end
