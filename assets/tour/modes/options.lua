-- The options, and the keys.
local options = require("tour.options")
local store = require("store")
local ui = require("tour.ui")
local window = require("window")

kind { name = "battle:options", on_crash = "halt" }

local KEYS = {
  { "Alone", { "player", "up", "down", "left", "right", "fire", "chip" }, { "battle", "chips", "pause" } },
  { "Menus", { "menu", "up", "down", "left", "right", "confirm", "back", "start" } },
  { "Versus, left", { "left_player", "up", "down", "left", "right", "fire", "chip" },
    { "left_menu", "confirm", "back", "start" } },
  { "Versus, right", { "right_player", "up", "down", "left", "right", "fire", "chip" },
    { "right_menu", "confirm", "back", "start" } },
}
local LABELS = { chip = "Use a chip", chips = "Pick chips", start = "Go, or the trunk" }

local function rebinding(set)
  local rows = {}
  for _, commands in ipairs { table.unpack(set, 2) } do
    for _, command in ipairs { table.unpack(commands, 2) } do
      table.insert(rows, {
        label = LABELS[command] or command:gsub("^.", string.upper),
        value = function() return ("{key:%s.%s}"):format(commands[1], command) end,
        about = "Confirm, and then press a key or a pad's button. Keys and pads are kept apart.",
        act = function() window.rebind(commands[1], command) end,
      })
    end
  end
  return { label = "Keys: " .. set[1]:lower(), act = function() ui.form { title = set[1]:upper(), rows = rows } end }
end

local function volume(label, setting, prefix)
  return { label = label, value = function() return "{setting:" .. setting .. "}" end,
           slide = function(step) window.press(prefix .. (step < 0 and "quieter" or "louder")) end }
end

function run()
  local chosen = options.read()
  local function switch_for(label, field, about)
    return { label = label, about = about, value = function() return chosen[field] and "on" or "off" end,
             slide = function()
               chosen[field] = not chosen[field]
               options.keep(chosen)
             end }
  end
  local rows = {
    volume("Volume", "volume", ""),
    volume("Music", "music", "music_"),
    volume("Effects", "effects", "effects_"),
    { label = "Full screen", value = function() return "{setting:full_screen}" end,
      slide = function() window.press("full_screen") end },
    switch_for("Shake", "shake", "The stage shakes at heavy hits."),
    switch_for("Flashes", "flashes", "Fighters flash and blink when they are hit, and as they wind up."),
    switch_for("Hit-stop", "hit_stop", "The picture holds for an instant at heavy hits."),
    { label = "Speed", value = function() return chosen.speed .. "%" end, about = "The whole game, but not online.",
      slide = function(step)
        chosen.speed = math.max(50, math.min(100, chosen.speed + 10 * step))
        options.keep(chosen)
      end },
  }
  for _, set in ipairs(KEYS) do table.insert(rows, rebinding(set)) end
  table.insert(rows, { label = "Teach me again", about = "The next fight shows the keys.", act = function()
    store.set("taught", nil)
    store.set("lesson", nil)
    sound("sounds/ready")
  end })
  ui.form { title = "OPTIONS", rows = rows }
  ui.leave()
end
