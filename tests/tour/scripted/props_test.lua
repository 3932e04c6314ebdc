local set = require("set")

--- Deals the cards, picks them all, and gives what each gains.
local function bonuses(prop, cards, values)
  values = values or {}
  values.props, values.folder = { prop }, cards
  local player, slots = set.performer(values), {}
  for index = 1, #cards do slots[index] = index - 1 end
  send(player, "load", { slots = slots })
  wait(2)
  local gains = {}
  for index, id in ipairs(player.deck.loaded) do gains[id] = player.deck.bonuses[index] end
  return gains
end

local HAND = { "cannon A", "sabre A", "bomb A", "tea A" }
for prop, gains in pairs {
  whetstone = { 0, 40, 0 }, powder = { 12, 0, 0 }, sling = { 0, 0, 30 }, promptbook = { 15, 15, 15 },
  soliloquy = { 0, 0, 0 }, nerves = { 0, 0, 0 },
} do
  test(prop, function()
    expect(bonuses(prop, HAND), { cannon = gains[1], sabre = gains[2], bomb = gains[3], tea = 0 })
  end)
end

test("a soliloquy doubles a lone chip", function() expect(bonuses("soliloquy", { "bomb A" }), { bomb = 70 }) end)

test("stage fright needs wounds", function()
  expect(bonuses("nerves", { "bomb A" }, { health = { hp = 50, max = 100 } }), { bomb = 25 })
end)

test("a prop hears of a chip that acts on its own hits", function()
  local dummy = set.dummy(5, 2)
  set.performer { props = { "icebox" }, deck = { loaded = { "sponge" } } }
  press("player", "chip")
  wait(30)
  expect(dummy["battle:statuses"].names[1], "battle:freeze")
end)

test("copper wire and dominoes reach the others", function()
  local first, other = set.dummy(5, 2, { health = { hp = 10 } }), set.dummy(6, 1)
  set.performer { props = { "wire", "dominoes" }, deck = { loaded = { "arc" } } }
  set.use()
  expect({ first.alive, set.lost(other) }, { false, 35 + 60 })
end)

test("a hit is scaled by the act, and then by the corset", function()
  local dummy = set.dummy(5, 2)
  local player = set.performer { props = { "corset", "salts", "brooch" }, peril = 150 }
  send(player, "hit", { damage = 20, status = "burn" })
  wait(4)
  expect({ set.lost(player), set.lost(dummy), player["battle:statuses"] == nil }, { 24, 35, true })
end)

test("a fight mends only its own wounds", function()
  local player = set.performer { health = { hp = 60, max = 300 }, mends_to = 80, deck = { loaded = { "tea" } } }
  set.use()
  expect(player.health.hp, 80)
end)

for role, damage in pairs { pip = 2 + 20 + 24, pim = 2 + 16 + 24, posy = 2 + 8 + 18 + 24 } do
  test("the buster of " .. role .. ", with a mainspring and peas", function()
    local dummy = set.dummy(5, 2)
    set.performer { role = role, props = { "mainspring", "peas" } }
    hold("player", "fire")
    wait(95)
    release("player", "fire")
    wait(220)
    expect(set.lost(dummy), damage)
  end)
end
