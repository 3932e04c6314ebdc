-- Lets one side of a versus work, with its own keys, the screen that both sides share.
kind { name = "battle:side_menu", has = { menu = { screen = "results" } } }

local function cursor()
  local shared = world.get("menu")
  return shared and shared.menu.cursor
end

-- At one keyboard the shared screen has the same keys for moving, and must not hear them twice.
local function move_unless_heard(command)
  local before = cursor()
  wait(1)
  if before and cursor() == before then send("menu", "command", command) end
end

function on.command(command)
  if not command.pressed or not cursor() then return end
  if command.name == "confirm" then
    send("menu", "command", command)
  elseif command.name ~= "back" and command.name ~= "start" then
    fork(move_unless_heard, command)
  end
end

function tick()
  if not cursor() then die() end
end
