-- Goes through the enemy kit.
local kit = require("enemy_kit")
local say = require("lib.manners").say

kind {
  name = "moth",
  uses = { "enemy" },
  has = { health = { hp = 60 }, look = { sprite = "moth" }, fighter = { floats = true } },
}

function on.hit(hit)
  hit.flinches = false
  say("hit", hit.damage, self.health.hp)
end

local function survey()
  local aim, ahead = kit.aim(), kit.ahead(2)
  say(kit.foe().name, aim.column, aim.row, #kit.allies(), kit.facing(), ahead.column, kit.panel(ahead).panel.terrain,
      kit.offset(ahead).x, kit.panel { column = 9, row = 1 })
end

local function attack()
  say("shoot", kit.shoot { damage = 5, speed = 10, sprite = "moth", sound = "chirp", windup = 20 })
  say("strike", kit.strike { at = kit.aim(), shape = "cross", damage = 5, element = "fire", push = 1 })
  say("throw", kit.throw { damage = 5, terrain = "poison", thrown = "moth" })
end

function run()
  kit.wait(10)
  if not kit.foe() then return end
  survey()
  kit.say("Flutter")
  kit.guard(true)
  say("step", kit.step(1, 0))
  say("teleport", kit.teleport(kit.free_place(function(place) return place.row == 3 end)))
  kit.guard(false)
  kit.line_up(5)
  kit.take_turn(attack, "moths")
  kit.summon("drummer", 10)
  kit.raid({ column = 1, row = 3 }, function() say("raid", self.place.column, self.place.row) end)
  say("windup", kit.windup(15, kit.ahead(1), "wide"))
  kit.warn(kit.ahead(1), "long", 10)
  kit.launch("strike", kit.ahead(1), { damage = 5, shape = "long", delay = 10 })
  send(self.ref, "heal", { amount = 5 })
  send(self.ref, "protect", { barrier = 10 })
  say("rests", self.fighter.team, world.get("battle").bout.phase)
end
