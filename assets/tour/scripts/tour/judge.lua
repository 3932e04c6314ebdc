-- How the bot that builds its folder chooses: strong chips of one code, few weak ones, and props that suit them.
local library = require("tour.library")
local props = require("tour.props")
local runs = require("tour.run")
local judge = {}

local FAMILY_PROPS = { whetstone = "swing", powder = "shoot", sling = "throw" }
local ELEMENT_PROPS = { matchbook = "fire", icebox = "aqua", wire = "volt", watering_can = "wood" }
local PROP_WORTH = { corset = 9, bouquet = 10, greasepaint = 10, metronome = 8, promptbook = 8, cue_cards = 7,
                     mainspring = 8, sewing_kit = 7, last_word = 6, dominoes = 6, brooch = 5, tap_shoes = 6, quill = 5 }

local dodges = true

--- Roughly the damage that a use comes to, with misses counted.
local function strength(card)
  local chip = library.chip(card)
  if not chip.attacks then return chip.boost + (chip.plays_like == "ward" and 45 or 20) end
  local _, covered = chip.reach:gsub("#", "")
  local aim = chip.homing and 0.85 or chip.family == "shoot" and 0.75 or chip.reach == "" and 1.6 or 0.4
  if not dodges and not chip.homing then aim = aim / 3 end
  return chip.damage * chip.volley * aim * (1 + math.min(covered, 12) / 16)
end

local function main_code(run)
  local sums, best = {}, nil
  for _, card in ipairs(run.folder) do
    local _, code = library.parted(card)
    sums[code] = (sums[code] or 0) + strength(card)
    if code ~= "*" and (not best or sums[code] > sums[best]) then best = code end
  end
  return best
end

local function fits(run, card) return card:sub(-1) == "*" or card:sub(-1) == main_code(run) end
local function worth(run, card) return strength(card) * (fits(run, card) and 1 or 0.55) end

--- Over the folder's average, and so 0 for a card that makes no difference.
local function gain(run, card)
  local total = 0
  for _, held in ipairs(run.folder) do total = total + worth(run, held) end
  return worth(run, card) - total / #run.folder
end

local function prop_worth(run, id)
  local suited = 0
  for _, card in ipairs(run.folder) do
    local chip = library.chip(card)
    if chip.family == FAMILY_PROPS[id] or chip.element == ELEMENT_PROPS[id] then suited = suited + 1 end
  end
  return 5 * (PROP_WORTH[id] or 1 + 14 * suited / #run.folder)
end

local function polishing(run, card) return card:sub(-1) == "*" and -1 or fits(run, card) and 0 or strength(card) end

local function can_polish(run)
  for _, card in ipairs(run.folder) do
    if polishing(run, card) > 0 then return true end
  end
  return false
end

local function offer_worth(run, name)
  if props[name] then return prop_worth(run, name) end
  if name == "Cut" then return #run.folder > runs.FEWEST_CARDS and 16 or -1 end
  if name == "Polish" then return can_polish(run) and 12 or -1 end
  if name == "Supper" then return run.max - run.hp >= 70 and 60 * (1 - run.hp / run.max) or -1 end
  return name:find(" ") and gain(run, name) or 0
end

local SCORES = {
  gift = offer_worth,
  shop = function(run, item)
    local name, price = item:match("^(.*) for (%d+)$")
    if not name then return item == "Leave" and 10 or -1 end
    return tonumber(price) <= run.coins and offer_worth(run, name) or -1
  end,
  map = function(run, kind)
    local health = run.hp / run.max
    local pulls = { fight = 3, event = 4, hard = health > 0.8 and 5 or 0, shop = run.coins / 25, rest = 9 - 8 * health }
    return pulls[kind] or 0
  end,
  rest = function(run, item)
    if item:find("^Sleep") then return run.hp < run.max * 0.8 and 20 or 1 end
    return offer_worth(run, item:match("^%a+"))
  end,
  event = function(run, item, index, count)
    local code = item:match("become (%u)")
    if code then return code == main_code(run) and 2 or -1 end
    if index == count then return 0 end
    if item:find("^Cut") or item:find("^Polish") then return offer_worth(run, item:match("^%a+")) end
    return item:find("health") and (run.hp > run.max * 0.6 and 1 or -1) or 1
  end,
  cut = function(run, card) return -worth(run, card) end,
  copy = function(run, card) return runs.has_room(run, card) and worth(run, card) or -1 end,
  polish = polishing,
}

---@param run Run
---@param screen string
---@param items string[]
---@param moves boolean whether the bot will line up its shots
---@return integer index
function judge.choose(run, screen, items, moves)
  dodges = moves
  local best, highest = 1, -math.huge
  for index, item in ipairs(SCORES[screen] and items or {}) do
    local score = SCORES[screen](run, item, index, #items)
    if score > highest then best, highest = index, score end
  end
  return best
end

return judge
