-- Who can go on tour.

---@class Performer
---@field id string
---@field name string
---@field about string
---@field sprite string
---@field hp integer
---@field charge_ticks integer
---@field pellet table fields of an attack
---@field charged table
---@field folder string[]
---@field acts integer that must have been won, in any tour, to unlock this performer

---@type Performer[]
local performers = {
  {
    id = "pip", name = "Pip", sprite = "cast/pip", hp = 300, acts = 0, charge_ticks = 90,
    about = "The tin understudy. A horn whose charged shot hits hard, and cannons that fuse into a Grand Salvo.",
    pellet = { damage = 2, speed = 32, sprite = "effects/pellet", sound = "sounds/pop" },
    charged = { damage = 20, speed = 24, sprite = "effects/comet", sound = "sounds/cannon" },
    folder = { "cannon A", "cannon B", "cannon C", "popper A", "popper B", "rattle A", "rumble A", "bomb B", "bomb C",
               "bubble *" },
  },
  {
    id = "pim", name = "Pim", sprite = "cast/pim", hp = 340, acts = 1, charge_ticks = 55,
    about = "The duellist. A quick dart that goes through a whole row, and blades for whoever is hooked close.",
pellet = { damage = 2, speed = 40, sprite = "effects/pellet", sound = "sounds/pop" },
charged = { damage = 16, speed = 32, pierces = true, sprite = "effects/needle", sound = "sounds/slash" },
    folder = { "battle:hook B", "battle:hook A", "sabre B", "rapier B", "dagger C", "entrance A", "entrance C",
               "hatpin B", "hatpin A", "cymbal *" },
  },
  {
    id = "posy", name = "Posy", sprite = "troupe/posy", hp = 270, acts = 2, charge_ticks = 80,
    about = "The fire-eater. Frail, but her charged shot burns. Grass doubles her flames, and bellows fan them.",
    pellet = { damage = 2, speed = 28, element = "fire", sprite = "effects/pellet", sound = "sounds/pop" },
    charged = { damage = 8, speed = 20, element = "fire", status = "burn", sprite = "effects/flare",
                sound = "sounds/blast" },
    folder = { "battle:sparkler C", "battle:sparkler A", "battle:firework C", "battle:firework B", "torch B",
               "acorn C", "battle:bellows C", "battle:dart A", "gust B", "encore *" },
  },
}

for _, performer in ipairs(performers) do performers[performer.id] = performer end
return performers
