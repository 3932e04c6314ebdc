-- Lets one side of a versus confirm, with its own key, on the screen that both sides share.
-- It passes on no moves, since the shared screen has those keys too.
kind { name = "battle:side_menu", has = { menu = { screen = "results" } } }

function on.command(command)
  if command.name == "confirm" then send("menu", "command", command) end
end
