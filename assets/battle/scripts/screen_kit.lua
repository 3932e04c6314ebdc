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

--- One line of a list, with a value at its right.
---@param label string
---@param value string
---@param x number
---@param y number
---@param width number
---@param chosen boolean
function kit.row(label, value, x, y, width, chosen)
  if chosen then
    kit.box(x, y - 3, width, 13, colors.velvet)
    kit.text("▶", x + 3, y, colors.gold)
  end
  kit.text(label, x + 13, y, chosen and colors.cream or colors.dim)
  kit.text(value, x + width - 5, y, chosen and colors.cream or colors.gold, "right")
end

--- Goes through as many items as fit, keeping the cursor among them. Gives each one's row and index.
---@param cursor integer
---@param count integer
---@param rows integer
---@return fun(): integer?, integer?
function kit.window(cursor, count, rows)
  local before, row = math.max(0, math.min(cursor - (rows + 1) // 2, count - rows)), 0
  return function()
    row = row + 1
    if row <= math.min(rows, count) then return row, before + row end
  end
end

---@param words string
---@param x number
---@param y number
---@param width integer
---@param color? integer
function kit.paragraph(words, x, y, width, color)
  draw.text { text = words, at = vec(x, y), width = width, color = color or colors.cream, layer = LAYER, screen = true }
end

---@param words string
---@param most integer letters
---@return string
function kit.clipped(words, most)
  return (utf8.len(words) or 0) > most and words:sub(1, utf8.offset(words, most) - 1) .. "…" or words
end

--- Darkens all that is drawn under the screens.
---@param opacity number
function kit.veil(opacity)
  draw.rectangle { at = vec(240, 135), size = vec(480, 270), color = colors.ink, opacity = opacity, layer = LAYER,
                   screen = true }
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
