-- The chip kit: `kit.chip`, and all of the enemy kit, acting for whoever uses the chip. See docs/chips-and-statuses.md.
local actor = require("kit_actor")
---@class ChipKit: EnemyKit
local kit = require("enemy_kit")

---@class ChipSpec: table The keys of `kind`, and:
---@field name string the id that cards give, as in "NAME A"
---@field title string
---@field icon string a sprite, 26 pixels square
---@field text? string three lines of 26 letters fit
---@field attack? table fields of `attack`: what the card shows, and where each move starts from
---@field plays_like? "shot"|"strike"|"mend" what the bot and the card's diagram take it for
---@field recovery? integer ticks until the player can act, 18 unless given
---@field reach? integer `self.place` is this many panels ahead
---@field homing? boolean `self.place` is the nearest foe's
---@field all_rows? boolean it also goes off in the rows beside that
---@field volley? integer how many times it goes off
---@field boost? integer added to the damage of the chip picked before it
---@field parts? string[] cards that fuse into it

---@class Chip
---@field use fun() What the chip does. It is a sequence, and so can wait.

--- Declares this file's kind, as a chip. Define `use` in the table that it gives.
---@param spec ChipSpec
---@return Chip
function kit.chip(spec)
  local declaration = actor.kind_with(spec, "battle:chip")
  local card = declaration.has["battle:chip"]
  if not (card.title and card.icon) then error("a chip needs a 'title', and an 'icon' such as \"chips/cannon\"") end
  declaration.has.attack, card.attack = card.attack or { damage = 0 }, nil

  local chip
  chip = actor.declare_remote(declaration, { "use" }, function()
    if not chip.use then actor.refuse("has no function use()") end
    if self.age == 1 then chip.use() end -- A reload starts this again, and a chip goes off only once.
    actor.retire()
  end)
  return chip
end

return kit
