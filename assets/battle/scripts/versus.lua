-- Two players fight, and fight again.
local kit = require("versus_kit")
kind { name = "battle:versus", uses = { "battle:mode" }, on_crash = "halt" }

function start() kit.hire_stand_ins() end
function tick() kit.attend_to_menu() end

function run()
  repeat
    local bout = kit.fight()
  until self.as_text or kit.review(bout, kit.headline(bout.winner), { "Rematch", "Quit" }) == "Quit"
  quit()
end
