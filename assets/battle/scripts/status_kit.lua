-- The status kit: `kit.status`, and all of the enemy kit, acting for whoever bears the status.
-- See docs/chips-and-statuses.md.
local actor = require("kit_actor")
---@class StatusKit: EnemyKit
local kit = require("enemy_kit")

---@class StatusSpec: table The keys of `kind`, and:
---@field name string
---@field ticks? integer how long it lasts, 180 unless given
---@field stacking? "refresh"|"extend"|"stack"|"ignore" what a second dose does
---@field most_stacks? integer 5 unless given
---@field every? integer ticks between calls of `pulse`
---@field mark? string the sprite beside the bearer
---@field tint? integer the bearer's colour
---@field takes? integer the percentage of each hit's damage that the bearer takes
---@field stuns? boolean the bearer can do nothing
---@field roots? boolean the bearer cannot move
---@field blinds? boolean the bearer aims at where it last saw a foe
---@field confuses? boolean the bearer steps the opposite way

---@class StatusHooks Each is optional, and is a sequence.
---@field begin fun()
---@field pulse fun(stacks: integer)
---@field hit fun(hit: table) A hit has got through to the bearer.
---@field finish fun() The time is up, or the bearer is cured.

--- Declares this file's kind, as a status. Define its functions in the table that it gives.
---@param spec StatusSpec
---@return StatusHooks
function kit.status(spec)
  local status
  local function call(hook, ...)
    if status[hook] then actor.meanwhile(status[hook], ...) end
  end

  local declaration = actor.kind_with(spec, "battle:status")
  status = actor.declare_remote(declaration, { "begin", "pulse", "hit", "finish" }, function()
    if status.pulse and not spec.every then actor.refuse("has a pulse(), but no `every` to say how often") end
    if self.age == 1 and status.begin then status.begin() end
  end)

  on["battle:pulse"] = function(pulse) call("pulse", pulse.stacks) end
  on.hit = function(hit) call("hit", hit) end
  on["battle:cure"] = function()
    switch(function()
      actor.drop_everything()
      call("finish")
      actor.retire()
    end)
  end
  return status
end

return kit
