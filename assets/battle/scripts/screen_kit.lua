-- Draws screens in the theatre's style. Places are in view pixels, and a box is given by its top left.
local kit = {}

local LAYER = 100
kit.colors = { ink = 0x1a1024, plum = 0x2a1b45, slate = 0x493a6e, faint = 0x6c5c94, dim = 0xa898c8, cream = 0xfff4dc,
               gold = 0xf2b83e, bronze = 0x9a5c28, red = 0xff6a60, velvet = 0x9c2040, green = 0xb4e868 }
local colors = kit.colors

---@param x number
---@param y number
---@param width number
---@param height number
---@param color integer
---@param stroke? number for only a rim
function kit.box(x, y, width, height, color, stroke)
  draw.rectangle { at = vec(x + width / 2, y + height / 2), size = vec(width, height), color = color, stroke = stroke,
                   layer = LAYER, screen = true }
end

---@param words string
---@param x number
---@param y number
---@param color? integer
---@param align? "left"|"center"|"right"
---@param size? integer
function kit.text(words, x, y, color, align, size)
  draw.text { text = words, at = vec(x, y), color = color or colors.cream, align = align, size = size, layer = LAYER,
              screen = true }
end

---@param fields table as for `draw.sprite`
function kit.sprite(fields)
  fields.layer, fields.screen = LAYER, true
  draw.sprite(fields)
end

--- Breaks text at spaces.
---@param words string
---@param columns integer
---@return string
function kit.wrap(words, columns)
  local lines = {}
  for word in words:gmatch("%S+") do
    if #lines > 0 and #lines[#lines] + 1 + #word <= columns then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return table.concat(lines, "\n")
end

--- A dark board in a gilt frame, with a title on a ribbon.
---@param title string
---@param x number
---@param y number
---@param width number
---@param height number
function kit.plate(title, x, y, width, height)
  kit.box(x - 1, y - 1, width + 2, height + 2, colors.ink)
  kit.box(x, y, width, height, colors.plum)
  kit.box(x, y, width, height, colors.bronze, 2)
  kit.box(x, y, width - 1, height - 1, colors.gold, 1)
  for corner = 0, 3 do
    kit.sprite { image = "stage/stud", at = vec(x + 1 + corner % 2 * (width - 2), y + 1 + corner // 2 * (height - 2)) }
  end
  local ribbon, middle = #title * 12 + 24, x + width / 2
  kit.box(middle - ribbon / 2, y - 11, ribbon, 22, colors.velvet)
  kit.box(middle - ribbon / 2, y - 11, ribbon, 22, colors.gold, 1)
  kit.text(title, middle + 1, y - 7, colors.cream, "center", 2)
end

--- One line of a menu, centred on x.
---@param words string
---@param x number
---@param y number
---@param chosen boolean
function kit.item(words, x, y, chosen)
  if chosen then
    kit.box(x - 80, y - 3, 160, 13, colors.velvet)
    kit.text("▶", x - 76, y, colors.gold)
  end
  kit.text(words, x, y, chosen and colors.cream or colors.dim, "center")
end

--- The line along the bottom that says which keys do what.
---@param words string
function kit.hint(words)
  kit.box(0, 256, 480, 14, colors.ink)
  kit.text(words, 240, 259, colors.dim, "center")
end

--- Where a cursor goes for a command, wrapping round.
---@param cursor integer from 1
---@param count integer
---@param command string
---@return integer
function kit.moved(cursor, count, command)
  local step = ({ up = -1, down = 1 })[command]
  if not step then return cursor end
  sound("sounds/move")
  return (cursor - 1 + step) % count + 1
end

return kit
