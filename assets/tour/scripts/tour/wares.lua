-- The cards and props that a tour offers.
local dice = require("tour.dice")
local library = require("tour.library")
local props = require("tour.props")
local runs = require("tour.run")
local wares = {}

local COMMON, UNCOMMON, RARE = 1, 2, 3
local SHIPPED = {
  [COMMON] = "cannon popper rattle gust arc hatpin rumble dagger sabre rapier bomb snowball acorn hemlock tea bubble "
    .. "cymbal crate halo upstage trapdoor encore sparkler dart flashbulb kazoo grapeshot hook pirouette briar "
    .. "firework custard piano boomerang mousetrap overture quick_change",
  [UNCOMMON] = "tide mallet torch entrance rocket sandbag icicle long_tom tattoo skittle flambe cutlass live_wire "
    .. "safety_curtain anvil thunder parasol follow_spot sponge music_box cue ice_pick stomp ham daisy_chain "
    .. "showstopper bellows",
  [RARE] = "chandelier bravo ticker_tape death_scene alarm_clock broom",
}
local CODES = { "A", "A", "A", "B", "B", "B", "C", "C", "C", "*" }
local CARD_PRICES = { 35, 55, 90 }
--- A chip's weight by its rarity, as luck rises: with each act, and in a hard fight's or a boss's reward.
local WEIGHTS = { { 6, 3, 1 }, { 4, 5, 4 }, { 2, 5, 9 }, { 0, 4, 16 } }
local GUEST_WEIGHT = 12

local pool

--- Every chip that can be offered, by id. Combinations cannot.
---@return { id: string, rarity: integer, is_guest: boolean? }[]
function wares.pool()
  if pool then return pool end
  pool = {}
  for rarity, names in ipairs(SHIPPED) do
    for name in names:gmatch("%S+") do
      local chip = library.chips[name] or library.chips["battle:" .. name]
      table.insert(pool, { id = chip.id, rarity = rarity })
    end
  end
  for id, chip in pairs(library.chips) do
    if chip.mod ~= "" and #chip.parts == 0 then table.insert(pool, { id = id, rarity = UNCOMMON, is_guest = true }) end
  end
  return pool
end

--- Different cards that the folder has room for, and what each would cost.
---@param run Run
---@param count integer
---@param luck integer 0, or more for better ones
---@return { card: string, price: integer }[]
function wares.cards(run, count, luck)
  local weights = WEIGHTS[math.min(#WEIGHTS, run.act + luck)]
  local offers = dice.draw(wares.pool(), count, function(each)
    return not runs.has_room(run, each.id) and 0 or each.is_guest and GUEST_WEIGHT or weights[each.rarity]
  end)
  for index, each in ipairs(offers) do
    local code = dice.any(CODES)
    offers[index] = { card = each.id .. " " .. code, price = CARD_PRICES[each.rarity] + (code == "*" and 15 or 0) }
  end
  return offers
end

--- Different props that are not yet carried.
---@param run Run
---@param count integer
---@return { prop: Prop, price: integer }[]
function wares.props(run, count)
  local offers = dice.draw(props, count, function(prop) return runs.carries(run, prop.id) and 0 or 1 end)
  for index, prop in ipairs(offers) do offers[index] = { prop = prop, price = 110 } end
  return offers
end

return wares
