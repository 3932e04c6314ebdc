-- The tour's luck. Every draw follows from the seed and from where it is made, so quitting changes nothing, and two
-- players who share a seed meet the same things at the same stops.
local dice = {}

dice.LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
dice.SEED_LENGTH = 6

---@return string
function dice.new_seed()
  return (("."):rep(dice.SEED_LENGTH):gsub(".", function()
    local index = math.random(#dice.LETTERS)
    return dice.LETTERS:sub(index, index)
  end))
end

--- Starts this object's random numbers over, from whatever is given.
---@param ... string|integer
function dice.cast(...)
  local hash = 0
  for _, byte in ipairs { table.concat({ ... }, " "):byte(1, -1) } do hash = hash * 257 + byte end
  math.randomseed(hash)
end

---@generic T
---@param list T[]
---@return T
function dice.any(list) return list[math.random(#list)] end

--- Takes up to `count` different items, each the likelier for its weight.
---@generic T
---@param list T[]
---@param count integer
---@param weight? fun(item: T): integer 1 unless given; 0 leaves the item out
---@return T[]
function dice.draw(list, count, weight)
  local weights, total, drawn = {}, 0, {}
  for index, item in ipairs(list) do
    weights[index] = weight and weight(item) or 1
    total = total + weights[index]
  end
  while #drawn < count and total > 0 do
    local index, left = 1, math.random(total)
    while left > weights[index] do index, left = index + 1, left - weights[index] end
    table.insert(drawn, list[index])
    total, weights[index] = total - weights[index], 0
  end
  return drawn
end

return dice
