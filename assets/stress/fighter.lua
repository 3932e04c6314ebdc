-- One fighter of the skirmish. docs/performance.md gives the rules.
message("shot", { damage = 1 })
component("health", { hp = 100 })

kind { name = "fighter", has = { health = {} }, vars = { dice = 1, crowd = 1 } }

---@param shot { damage: integer }
function on.shot(shot)
  local health = self.health
  health.hp = health.hp - shot.damage
end

function tick()
  if self.health.hp <= 0 then
    die()
    spawn("fighter", { name = self.name, dice = self.dice, crowd = self.crowd })
    return
  end
  local dice = self.dice * 48271 % 2147483647
  self.dice = dice
  local target = "f" .. dice % self.crowd
  send(target, "shot", { damage = 1 + world.get(target).health.hp % 3 })
end
