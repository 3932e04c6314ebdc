local acts = require("tour.acts")
local company = require("tour.company")
local library = require("tour.library")
local props = require("tour.props")
local route = require("tour.route")
local runs = require("tour.run")
local wares = require("tour.wares")

test("every stop leads on to the boss, and no roads cross", function()
  for seed = 1, 30 do
    local steps = route.of(tostring(seed), 1)
    expect(steps, route.of(tostring(seed), 1))
    expect(#route.ways(steps, {}) > 1, true)
    for step = 1, route.STEPS - 1 do
      local lowest = 0
      for _, stop in pairs(steps[step]) do
        expect(next(stop.next) ~= nil, true)
        for to in pairs(stop.next) do
          expect(steps[step + 1][to] ~= nil and to >= lowest, true)
          lowest = to
        end
      end
    end
    expect(steps[route.STEPS], { { kind = "boss", next = {} } })
  end
end)

test("every chip but a combination can be offered, and every enemy in the book is on a bill", function()
  library.load()
  local offered, billed, backdrops = {}, {}, {}
  for _, each in ipairs(wares.pool()) do offered[each.id] = true end
  for id, chip in pairs(library.chips) do expect({ id, offered[id] == nil }, { id, #chip.parts > 0 }) end
  for _, act in ipairs(acts) do
    for _, backdrop in ipairs(act.backdrops) do backdrops[#backdrops + 1] = backdrop end
    for _, kind in ipairs { "fight", "hard", "boss" } do
      for _, bill in ipairs(act[kind]) do
        for _, role in ipairs(bill) do billed[library.enemy(role:match("%S+")).id] = true end
      end
    end
  end
  local bosses = 0
  for _, entry in ipairs(company.enemies()) do
    expect({ entry.name, billed[entry.facts.id] }, { entry.name, true })
    if entry.facts.boss then bosses = bosses + 1 end
  end
  expect({ #company.chips(), #props, #company.enemies() - bosses, bosses, #backdrops }, { 76, 31, 18, 6, 6 })
end)

test("nothing is offered that there is no room for", function()
  library.load()
  local tour = runs.new("A", "pip", 0) -- Pip has three cannons.
  tour.props = { "corset" }
  expect(#wares.cards(tour, 99, 0), #wares.pool() - 1)
  expect(#wares.props(tour, 99), #props - 1)
end)
