-- Holds the name "menu" for a page that its parent draws: it moves the cursor, and tells the parent what was chosen.
kind { name = "battle:picker", has = { menu = {} }, vars = { across = 1, slides = false, deaf_ticks = 0 } }

local has_answered

local function answer(item, index, noise)
  has_answered = true
  send(self.parent, "chose", { item = item, index = index })
  sound(noise)
end

local function move(step)
  local menu, count = self.menu, #self.menu.items
  if math.abs(step) == 1 then
    menu.cursor = (menu.cursor + step) % count
  elseif menu.cursor + step >= 0 and (menu.cursor + step) // self.across <= (count - 1) // self.across then
    menu.cursor = math.min(menu.cursor + step, count - 1)
  end
  sound("sounds/move")
end

function on.command(command)
  if not command.pressed or has_answered or self.age <= self.deaf_ticks then return end
  local name, cursor = command.name, self.menu.cursor
  if name == "back" then return answer(name, -1, "sounds/back") end
  if name == "confirm" or name == "start" then return answer(name, cursor, "sounds/pick") end
  if self.slides and (name == "left" or name == "right") then return answer(name, cursor, "sounds/move") end
  local step = ({ left = -1, right = 1, up = -self.across, down = self.across })[name]
  if step then move(step) end
end
