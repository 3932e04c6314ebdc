-- What the modes for two have in common. Each side is commanded through its own SIDE_player and SIDE_menu.
local screen = require("screen_kit")
local kit = {}

kit.SIDES = { "left", "right" }
kit.NAMES = { left = "PIP", right = "PIM" }
local BOTS = { left = "bot", right = "rival_bot" } -- The command line knows that a scene has bots by the name "bot".

---@param winner string a side, or "none"
---@return string
function kit.headline(winner) return kit.NAMES[winner] and kit.NAMES[winner] .. " WINS" or "A DRAW" end

function kit.hire_stand_ins()
  if self.as_text then spawn("commentator", { linked = true }) end
  if not self.autoplay then return end
  for _, side in ipairs(kit.SIDES) do
    spawn("bot", { name = BOTS[side], player = side .. "_player", screen = side .. "_menu", linked = true })
  end
end

--- In every tick: gives each side a way to reach the screen that they share, while there is one.
function kit.attend_to_menu()
  if not world.get("menu") then return end
  for _, side in ipairs(kit.SIDES) do
    if not world.get(side .. "_menu") then spawn("battle:side_menu", { name = side .. "_menu", linked = true }) end
  end
end

--- During a bout, a lamp under each side's health for each that it has won, by my vars `left` and `right`.
---@param wins integer that take the match
function kit.draw_score(wins)
  if not world.get("battle") then return end
  for index, side in ipairs(kit.SIDES) do
    for win = 1, wins do
      local x = index == 1 and 8 + 9 * win or 466 - 9 * win
      screen.box(x - 1, 31, 8, 8, screen.colors.ink)
      screen.box(x, 32, 6, 6, screen.colors.gold, win > self[side] and 1 or nil)
    end
  end
end

--- A reload starts a mode over, perhaps in mid-fight.
function kit.clear_stage()
  kill("menu")
  if not world.get("battle") then return end
  send("battle", "dismiss")
  wait(1)
end

---@return table bout
function kit.fight()
  kit.clear_stage()
  spawn("battle", { name = "battle", versus = true, replace = true, linked = true })
  local bout = receive("bout")
  if self.autoplay then
    local seconds = bout.ticks // 60
    print(("%s after %d:%02d.%d"):format(kit.headline(bout.winner), seconds // 60, seconds % 60, bout.ticks % 60 // 6))
  end
  return bout
end

--- Shows the results, until either side chooses.
---@param bout table
---@param headline string
---@param items string[]
---@return string item
function kit.review(bout, headline, items)
  local choice
  repeat -- There is nowhere to go back to.
    spawn("results", { name = "menu", replace = true, linked = true, menu = { screen = "results", items = items },
                       bout = bout, headline = headline })
    choice = receive("chose")
  until choice.index >= 0
  return choice.item
end

return kit
