-- Two players choose their folders, and play until one has won two bouts.
local kit = require("versus_kit")
kind { name = "battle:match", uses = { "battle:mode" }, has = { ["battle:folders"] = {} }, on_crash = "halt",
       vars = { left = 0, right = 0 } }

local WINS = 2

function start() kit.hire_stand_ins() end

function tick()
  kit.attend_to_menu()
  kit.draw_score(WINS)
end

local function choose_folders()
  kit.clear_stage()
  for _, side in ipairs(kit.SIDES) do
    spawn("battle:folder_picker", { name = side .. "_menu", side = side, replace = true, linked = true })
  end
  wait(1)
  local left, right = world.get("left_menu"), world.get("right_menu")
  wait_until(function() return #left["battle:pick"].cards > 0 and #right["battle:pick"].cards > 0 end)
  self["battle:folders"] = { left = left["battle:pick"].cards, right = right["battle:pick"].cards }
  wait(30)
  kill(left)
  kill(right)
end

local function play_match()
  self.left, self.right = 0, 0
  while true do
    local bout = kit.fight()
    local winner = kit.NAMES[bout.winner] and bout.winner
    if winner then self[winner] = self[winner] + 1 end
    local headline = ("%s %d-%d"):format(kit.headline(bout.winner), self.left, self.right)
    if winner and self[winner] == WINS then return kit.review(bout, headline, { "Rematch", "Quit" }) end
    if kit.review(bout, headline, { "Next bout", "Quit" }) == "Quit" then return "Quit" end
  end
end

function run()
  repeat
    choose_folders()
  until play_match() == "Quit"
  quit()
end
