-- Puts a fight on stage, from a mode's sequence.
local library = require("tour.library")
local performers = require("tour.performers")
local versus = require("versus_kit")
local staging = { clear = versus.clear_stage }

local TERRAINS = { ["."] = "plain", c = "cracked", b = "broken", p = "poison", i = "ice", g = "grass", l = "lava",
                   h = "holy" }

---@param role string a performer's id
---@param folder string[]
---@param values table more for the spawn
---@return Ref
function staging.performer(role, folder, values)
  values.name, values.replace, values.role = "player", true, role
  values.look, values.folder = { sprite = performers[role].sprite }, library.playable(folder)
  return spawn("battle:performer", values)
end

--- Spawn the fighters in the same turn. The result comes as a `bout`. The battle stays on stage, frozen,
--- until `staging.clear()`.
---@param setting { left: Ref, right: Ref?, backdrop: string, music: string, terrain: string? }
function staging.open(setting)
  local terrain = {}
  for mark in (setting.terrain or ""):gmatch("%S") do table.insert(terrain, TERRAINS[mark]) end
  local stage = spawn("stage", { backdrop = setting.backdrop, terrain = terrain })
  kill("menu")
  spawn("battle", { name = "battle", replace = true, linked = true, versus = setting.right ~= nil,
                    ["battle:staging"] = { left = setting.left, right = setting.right, stage = stage,
                                           music = setting.music } })
end

return staging
