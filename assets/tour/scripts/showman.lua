-- Gives fights their weight: hit-stop, sparks, and ceremony for bosses. It only watches, draws and keeps notes, so a
-- fight goes the same with it or without.
local library = require("tour.library")
local options = require("tour.options")
local store = require("store")
local window = require("window")

kind { name = "battle:showman", tags = { "audience" }, has = { ["battle:comfort"] = {} } }

local GLANCE_TICKS = 20
local HEAVY = 30
local FALL_TICKS = 66
local CHEST = vec(0, -20)
local GOLD, CREAM, RED = 0xf2b83e, 0xfff4dc, 0xff6a60

local chosen = { speed = 100 }
local followed = {}

local function hold(sixtieths)
  if chosen.hit_stop then window.freeze(sixtieths) end
end

local function burst(at, count, color, speed)
  draw.particles { at = at, count = count, color = color, speed = speed, life = 26, gravity = vec(0, 0.16), layer = 31 }
end

function on.impact(impact, victim)
  local at, fighter = victim.position, victim.fighter
  if not at or impact.guarded then return end
  local is_player, is_heavy = fighter.blinks, impact.damage >= HEAVY
  burst(at + CHEST, math.min(4 + impact.damage // 4, 40), is_player and RED or GOLD, is_heavy and 4 or 2)
  if not (is_heavy or is_player) then return end
  sound("troupe/thud", { volume = math.min(1.4, 0.5 + impact.damage / 150), pitch = 0.85 + math.random() * 0.3,
                         pan = (at.x - 240) / 400 })
  hold(impact.countered and 9 or is_player and 5 or math.min(2 + impact.damage // 40, 7))
end

local function bill(title)
  for age = 1, 150 do
    local x = 476 + math.max(0, 20 - age, age - 130) ^ 2
    draw.rectangle { at = vec(x - 100, 40), size = vec(216, 24), color = 0x1a1024, opacity = 0.85, layer = 61,
                     screen = true }
    draw.text { text = title, at = vec(x - 100, 33), size = 2, align = "center", color = GOLD, layer = 61,
                screen = true }
    wait(1)
  end
end

local function shock_wave(at)
  sound("troupe/gong")
  hold(24)
  burst(at, 80, CREAM, 6)
  for age = 1, 90 do
    -- The house lights dip, and come up again.
    draw.rectangle { at = vec(240, 135), size = vec(480, 270), color = 0x500818, opacity = 0.55 * (1 - age / 90),
                     layer = 30, screen = true }
    if age <= 30 then
      draw.circle { at = at, radius = age * 9, stroke = 8 - age // 4, color = GOLD, opacity = 1 - age / 30, layer = 31 }
    end
    wait(1)
  end
end

local function fall(facts, at)
  hold(24)
  for age = 1, FALL_TICKS do
    local shudder = vec(chosen.shake and age % 4 - 1.5 or 0, 4 + age * age / 400)
    draw.sprite { image = facts.sprite, animation = facts.animated and "hurt" or "", at = at + facts.lift + shudder,
                  flip_x = true, angle = age * age / 16000, layer = 29,
                  flash = chosen.flashes and age // 3 % 2 * 0.7 or 0, opacity = math.min(1, (FALL_TICKS - age) / 14) }
    if age % 8 == 1 then
      local spot = at + vec(math.random(-24, 24), math.random(-70, -5))
      burst(spot, 30, age % 16 == 1 and GOLD or CREAM, 4)
      sound("sounds/blast", { pitch = 1.3 - age / 100 })
    end
    wait(1)
  end
  burst(at + CHEST, 160, GOLD, 7)
  sound("troupe/applause")
end

local function phase_of(boss)
  local phase = 1
  for _, share in ipairs(boss["battle:boss"].phases) do
    if boss.health.hp / boss.health.max <= share then phase = phase + 1 end
  end
  return phase
end

local function follow(boss)
  -- A mode that stages its own fights brings its bosses on itself.
  if not (world.get("battle") or {})["battle:staging"] then fork(bill, boss["battle:boss"].title) end
  local facts, phase, at = library.enemies[boss.kind], phase_of(boss), vec(boss.position)
  while boss.alive do
    at = vec(boss.position)
    if phase_of(boss) > phase then
      phase = phase_of(boss)
      fork(shock_wave, at + CHEST)
    end
    wait(1)
  end
  followed[boss] = nil
  local battle = world.get("battle")
  if battle and battle.bout.phase == "fighting" and facts then fall(facts, at) end
end

--- For the book.
local function note_the_met(met)
  local player, is_news = world.get("player"), false
  local function note(name) is_news, met[name] = is_news or not met[name], true end
  for _, enemy in ipairs(world.tagged("enemy")) do note("enemy " .. enemy.kind) end
  for _, card in ipairs(player and player.deck.hand or {}) do note("chip " .. card:match("%S+")) end
  for _, id in ipairs(player and player.deck.loaded or {}) do note("chip " .. id) end
  if is_news then store.set("met", met) end
end

local function follow_options()
  local now = options.read()
  if now.speed ~= chosen.speed then window.pace(now.speed) end
  if chosen.shake ~= nil and now.shake ~= chosen.shake then options.keep(now) end
  chosen, self["battle:comfort"] = now, { shake = now.shake, flashes = now.flashes }
end

function run()
  library.load()
  local met = store.get("met", {})
  while true do
    follow_options()
    note_the_met(met)
    for _, boss in ipairs(world.with("battle:boss", "health", "position")) do
      followed[boss] = followed[boss] or fork(follow, boss)
    end
    if world.get("player") and not world.get("coach") and not world.get("bot") and not store.get("taught") then
      spawn("battle:coach", { name = "coach" })
    end
    wait(GLANCE_TICKS)
  end
end
