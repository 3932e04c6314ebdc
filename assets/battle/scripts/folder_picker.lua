-- One side's choice of a folder, before a match.
local screen = require("screen_kit")
local versus = require("versus_kit")
component("battle:pick", { cards = list("") })
kind { name = "battle:folder_picker", vars = { side = "left", cursor = 1 },
       has = { ["battle:pick"] = {}, menu = { screen = "results" } } }

---@param name string
---@param about string
---@param copies integer
---@param text string cards, with commas between
local function folder(name, about, copies, text)
  local cards = {}
  for card in text:gmatch("[^, ][^,]*") do
    for _ = 1, copies do cards[#cards + 1] = card end
  end
  return { name = name, about = about, cards = cards }
end

local FOLDERS = {
  folder("Repertory", "A little of everything, for those who like to improvise.", 2,
         "cannon A, hatpin A, rumble A, torch A, rocket A, tide B, bomb B, snowball B, sabre S, arc S, entrance S, "
         .. "tea *, bubble *, cymbal *, encore *"),
  folder("Artillery", "Keep your distance. Cannons A, B and C make a Grand Salvo.", 3,
         "cannon A, cannon B, cannon C, popper A, rattle B, rocket A, hatpin A, gust *, crate *, tea *"),
  folder("Swordplay", "Steal a column, and close in. Dagger, Sabre and Rapier make the Finale.", 3,
         "dagger S, sabre S, rapier S, mallet S, entrance S, arc S, upstage *, cymbal *, bubble *, encore *"),
  folder("Stagecraft", "Leave them nowhere to stand. Three Bombs make a Barrage.", 3,
         "bomb B, bomb B, snowball B, hemlock B, sandbag B, trapdoor B, tide B, upstage *, halo *, tea *"),
}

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
