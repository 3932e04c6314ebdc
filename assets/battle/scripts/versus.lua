-- Two players fight, and fight again. Each side is commanded through its own SIDE_player and SIDE_menu.
kind { name = "battle:versus", uses = { "battle:mode" }, on_crash = "halt" }

local SIDES = { "left", "right" }
local BOTS = { left = "bot", right = "rival_bot" } -- The command line knows that a scene has bots by the name "bot".
local HEADLINES = { left = "PIP WINS", right = "PIM WINS", none = "A DRAW" }

function start()
  if self.as_text then spawn("commentator", { linked = true }) end
  if not self.autoplay then return end
  for _, side in ipairs(SIDES) do
    spawn("bot", { name = BOTS[side], player = side .. "_player", screen = side .. "_menu", linked = true })
  end
end

local function summary(bout)
  local seconds = bout.ticks // 60
  return ("%s after %d:%02d.%d"):format(HEADLINES[bout.winner], seconds // 60, seconds % 60, bout.ticks % 60 // 6)
end

local function review(bout)
  for _, side in ipairs(SIDES) do
    spawn("battle:side_menu", { name = side .. "_menu", replace = true, linked = true })
  end
  local menu = { screen = "results", items = { "Rematch", "Quit" } }
  local choice
  repeat -- There is nowhere to go back to.
    spawn("results", { name = "menu", replace = true, linked = true, menu = menu, bout = bout,
                       headline = HEADLINES[bout.winner] })
    choice = receive("chose")
  until choice.index >= 0
  for _, side in ipairs(SIDES) do kill(side .. "_menu") end
  return choice.item
end

function run()
  repeat
    -- A reload starts this over, perhaps in mid-fight.
    if world.get("battle") then
      send("battle", "dismiss")
      wait(1)
    end
    kill("menu")
    spawn("battle", { name = "battle", versus = true, replace = true, linked = true })
    local bout = receive("bout")
    if self.autoplay then print(summary(bout)) end
  until self.as_text or review(bout) == "Quit"
  quit()
end
