-- The options that a game keeps for itself. Volumes, full screen and keys are the window's.
local store = require("store")
local options = {}

---@class Options
---@field shake boolean
---@field flashes boolean
---@field hit_stop boolean
---@field speed integer percent

--- In the campaign, the shake is its title screen's.
---@return Options
function options.read()
  local kept, campaign = store.get("options", {}), world.get("campaign")
  local shake = kept.shake ~= false
  if campaign then shake = campaign.progress.shake end
  return { shake = shake, flashes = kept.flashes ~= false, hit_stop = kept.hit_stop ~= false,
           speed = kept.speed or 100 }
end

---@param chosen Options
function options.keep(chosen)
  store.set("options", chosen)
  local campaign = world.get("campaign")
  if not campaign or campaign.progress.shake == chosen.shake then return end
  local progress = {}
  for field, value in pairs(campaign.progress) do progress[field] = value end
  progress.shake = chosen.shake
  send(campaign, "progress", progress)
end

return options
