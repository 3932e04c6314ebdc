-- Holds the folder that a player has brought to an online match. Each card comes as a command.
component("battle:pick", { cards = list("") })
kind { name = "battle:trunk", has = { ["battle:pick"] = {} } }

local FOLDER_SIZE = 30

function on.command(command)
  local cards = self["battle:pick"].cards
  if command.pressed and #cards < FOLDER_SIZE then table.insert(cards, command.name) end
end
