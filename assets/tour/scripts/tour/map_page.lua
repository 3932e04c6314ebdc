-- The map of an act, on which the player picks the next stop.
local acts = require("tour.acts")
local fights = require("tour.fights")
local pages = require("tour.pages")
local performers = require("tour.performers")
local pictures = require("tour.pictures")
local route = require("tour.route")
local screen = require("screen_kit")
local colors = screen.colors

local ABOUT = {
  fight = "A fight. It pays coins and a card.",
  hard = "A hard fight. It pays a prop too, and a better card.",
  event = "Something on the road.",
  shop = "A shop: cards, props, and alterations to your folder.",
  rest = "Lodgings: sleep, or work on your folder.",
}

local function spot(step, lane)
  if step == 0 then return vec(34, 130) end
  if step == route.STEPS then return vec(438, 130) end
  return vec(34 + 30 * step, 40 + 36 * lane + (step * 7 + lane * 3) % 5 - 2)
end

local function road(from, to, color, stroke)
  draw.line { at = from, to = to, color = color, stroke = stroke, layer = 100, screen = true }
end

local function draw_roads(steps, path, chosen)
  for step = 0, route.STEPS - 1 do
    for lane, stop in pairs(steps[step] or { [0] = { next = steps[1] } }) do
      local is_trodden = step == 0 or path[step] == lane
      for to in pairs(stop.next) do
        local is_taken = is_trodden and to == (step == #path and chosen or path[step + 1])
        road(spot(step, lane), spot(step + 1, to), is_taken and colors.gold or colors.faint, is_taken and 3 or 1.5)
      end
    end
  end
end

--- Stops that the way under the cursor leads to are bright.
local function draw_stops(steps, path, chosen)
  local in_reach = {}
  for step, stops in ipairs(steps) do
    local lanes = step <= #path + 1 and { [path[step] or chosen] = true } or in_reach
    in_reach = {}
    for lane, stop in pairs(stops) do
      local is_missed = not lanes[lane]
      for to in pairs(lanes[lane] and stop.next or {}) do in_reach[to] = true end
      screen.sprite { image = "troupe/stops", animation = stop.kind, at = spot(step, lane),
                      scale = stop.kind == "boss" and 2 or 1, tint = step <= #path and 0x807090 or nil,
opacity = not is_missed and 1 or step <= #path and 0.3 or 0.5 }
    end
  end
end

--- Gives the lane that the player takes, or nil if they go back.
---@param run Run
---@return integer?
return function(run)
  local steps, step = route.of(run.seed, run.act), #run.path + 1
  local ways, boss = route.ways(steps, run.path), fights.bill(run, "boss", route.STEPS)
  local page = { screen = "map", items = {} }
  for index, lane in ipairs(ways) do page.items[index] = steps[step][lane].kind end
  function page.draw(cursor)
    screen.sprite { image = fights.backdrop(run) }
    screen.plate(("ACT %s: %s"):format(pages.NUMERALS[run.act], acts[run.act].title:upper()), 12, 32, 456, 216)
    draw_roads(steps, run.path, ways[cursor])
    draw_stops(steps, run.path, ways[cursor])
    local here, there = spot(#run.path, run.path[#run.path]), spot(step, ways[cursor])
    local half = step == route.STEPS and 22 or 11
    pictures.cursor(there.x - half, there.y - half, 2 * half, 2 * half)
    screen.sprite { image = performers[run.performer].sprite, animation = "idle", at = here + vec(0, 8), scale = 0.5 }
    screen.text(boss.title:gsub(" ", "\n"), 462, 158, colors.dim, "right")
    screen.box(24, 212, 432, 1, colors.slate)
    screen.text(ABOUT[page.items[cursor]] or boss.title .. " is waiting.", 240, 225, colors.cream, "center")
    pages.purse(run)
    screen.hint("↑↓ choose    {key:menu.confirm}: go    {key:menu.start}: the trunk    {key:menu.back}: stop for now")
  end
  return ways[pages.choose(run, page)]
end
