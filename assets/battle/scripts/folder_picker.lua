-- One side's choice of a folder, before a match.
local screen = require("screen_kit")
local versus = require("versus_kit")
local FOLDERS = require("versus_folders")
component("battle:pick", { cards = list("") })
kind { name = "battle:folder_picker", vars = { side = "left", cursor = 1 },
       has = { ["battle:pick"] = {}, menu = { screen = "results" } } }

--- The player's own folder comes first, if that has arrived.
local function choices()
  local trunk = world.get(self.side .. "_trunk")
  local cards = trunk and trunk["battle:pick"].cards
  if not cards or #cards == 0 then return FOLDERS end
  return { { name = "My own", about = "The folder from your campaign.", cards = cards }, table.unpack(FOLDERS) }
end

local function is_ready() return #self["battle:pick"].cards > 0 end

function on.command(command)
  if not command.pressed or self.age < 20 or is_ready() then return end
  self.cursor = screen.moved(self.cursor, #choices(), command.name)
  if command.name ~= "confirm" then return end
  self["battle:pick"].cards = choices()[self.cursor].cards
  sound("sounds/ready")
end

function tick()
  local on_left = self.side == "left"
  local x, all = on_left and 126 or 354, choices()
  screen.plate(versus.NAMES[self.side], x - 102, 40, 204, 200)
  screen.sprite { image = on_left and "cast/pip" or "cast/pim", animation = "idle", time = self.age,
                  at = vec(x, 112), flip_x = not on_left }
  for index, choice in ipairs(all) do screen.item(choice.name, x, 110 + 14 * index, index == self.cursor) end
  screen.text(screen.wrap(all[self.cursor].about, 30), x, 196, screen.colors.dim, "center")
  screen.text(is_ready() and "READY" or "Choosing a folder", x, 226,
              is_ready() and screen.colors.green or screen.colors.faint, "center")
  if on_left then screen.hint("Best of three    ↑↓ choose    {key:menu.confirm}: confirm") end
end
