-- Draws cards, props and figures. A card or a prop is 28 by 38 pixels, and its details 220 by 56.
local library = require("tour.library")
local screen = require("screen_kit")
local colors = screen.colors
local pictures = {}

local TILES = { fire = 0x8c3030, aqua = 0x24588c, volt = 0x7c6424, wood = 0x286040 }

local function tile(icon, color, x, y, scale)
  screen.box(x, y, 28 * scale, 28 * scale, colors.ink)
  screen.box(x + 1, y + 1, 28 * scale - 2, 28 * scale - 2, color)
  screen.sprite { image = icon, at = vec(x + 14 * scale, y + 14 * scale), scale = scale }
end

local function element_mark(element, x, y)
  if element ~= "" then screen.sprite { image = "chips/elements", animation = element, at = vec(x, y) } end
end

local function caption(title, text, x, y)
  screen.text(screen.clipped(title, 19), x + 62, y + 2, colors.gold)
  screen.box(x + 62, y + 13, 158, 1, colors.slate)
  screen.paragraph(screen.clipped(text, 104), x + 62, y + 17, 158)
end

---@param card string
---@param x number
---@param y number
function pictures.card(card, x, y)
  local chip, _, code = library.chip(card), library.parted(card)
  screen.box(x, y, 28, 38, colors.ink)
  tile(chip.icon, TILES[chip.element] or colors.slate, x, y, 1)
  screen.text(code, x + 15, y + 28, colors.gold, "center")
  element_mark(chip.element, x + 5, y + 32)
end

---@param card string
---@param x number
---@param y number
function pictures.card_details(card, x, y)
  local chip, _, code = library.chip(card), library.parted(card)
  local strength = chip.damage == 0 and "" or chip.damage .. (chip.volley > 1 and "×" .. chip.volley or "")
  tile(chip.icon, TILES[chip.element] or colors.slate, x, y, 2)
  caption(chip.title .. " " .. code, chip.text, x, y)
  screen.text(strength, x + 220, y + 2, colors.cream, "right")
  element_mark(chip.element, x + 213 - 6 * utf8.len(strength), y + 5)
  for index = 0, #chip.reach - 1 do
    local mark, left, top = chip.reach:sub(index + 1, index + 1), x + 178 + index % 6 * 7, y + 45 + index // 6 * 4
    screen.box(left, top, 6, 3, mark == "#" and colors.gold or colors.slate)
    if mark == "@" then screen.box(left + 2, top, 2, 3, 0x70e0f0) end
  end
end

---@param prop Prop
---@param x number
---@param y number
function pictures.prop(prop, x, y)
  screen.box(x, y, 28, 38, colors.ink)
  tile("props/" .. prop.id, colors.velvet, x, y, 1)
  screen.text("prop", x + 15, y + 28, colors.dim, "center")
end

---@param prop Prop
---@param x number
---@param y number
function pictures.prop_details(prop, x, y)
  tile("props/" .. prop.id, colors.velvet, x, y, 2)
  caption(prop.title, prop.text, x, y)
end

--- Round a card, or round a box of the given size.
---@param x number
---@param y number
---@param width? number
---@param height? number
function pictures.cursor(x, y, width, height)
  local color = world.tick % 30 < 15 and colors.cream or colors.gold
  screen.box(x - 2, y - 2, (width or 28) + 4, (height or 38) + 4, color, 2)
end

--- A fighter, standing at the point.
---@param who { sprite: string, animated: boolean?, lift: Vec? }
---@param x number
---@param y number
---@param manner? { scale: number?, flip_x: boolean?, tint: integer?, animation: string? }
function pictures.figure(who, x, y, manner)
  manner = manner or {}
  local scale = manner.scale or 1
  screen.sprite { image = "effects/shadow", at = vec(x, y), scale = scale }
  screen.sprite { image = who.sprite, animation = who.animated == false and "" or manner.animation or "idle",
                  at = vec(x, y) + (who.lift or vec(0, 0)) * scale, scale = scale, flip_x = manner.flip_x,
                  tint = manner.tint }
end

--- As many rows of a grid of fifteen across as fit, with the cursor's among them.
---@param count integer
---@param cursor integer
---@param rows integer
---@param top number
---@param paint fun(index: integer, x: number, y: number)
function pictures.grid(count, cursor, rows, top, paint)
  local all_rows = (count + 14) // 15
  for line, row in screen.window((cursor + 14) // 15, all_rows, rows) do
    for index = row * 15 - 14, math.min(row * 15, count) do
      local x, y = 16 + (index - 1) % 15 * 30, top + (line - 1) * 42
      paint(index, x, y)
      if index == cursor then pictures.cursor(x, y) end
    end
    if line == rows and row < all_rows then screen.text("▼ more", 464, top + rows * 42 - 1, colors.gold, "right") end
  end
end

---@param ticks integer
---@return string
function pictures.clock(ticks) return ("%d:%02d"):format(ticks // 3600, ticks // 60 % 60) end

return pictures
