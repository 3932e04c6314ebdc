-- Whom the kits act for. An enemy acts for itself. A chip or a status is a child of its fighter, which it reads from
-- the snapshot and moves by mail. Only the kits require this.
local troupe = require("troupe:globals") -- A kind may have a `fork` of its own.

local actor = { remote = false }

local asked = {} -- What I have told my fighter to be like.
local holds = 0
local errands = 0
local made = {}
local declared_at = "" -- "FILE:LINE: "

--- The fighter's components.
---@return table
function actor.me() return actor.remote and self.parent or self end

---@return Ref
function actor.ref() return actor.remote and self.parent or self.ref end

--- Changes the fighter's stance.
---@param changes { guarding: boolean?, winding_up: boolean?, acting: integer?, held: boolean? }
function actor.pose(changes)
  for key, value in pairs(changes) do
    local stance = actor.remote and asked or key == "acting" and self.status or self.fighter
    stance[key] = value
  end
  if not actor.remote then return end
  send(self.parent, "battle:direct", asked)
  asked.acting = nil
end

local function count_hold(change)
  holds = holds + change
  if actor.remote then actor.pose { held = holds > 0 } end
end

--- Keeps a player's keys from working until `act` returns, and gives its result.
---@generic T
---@param act fun(): T
---@return T
function actor.holding(act)
  count_hold(1)
  local result = act()
  count_hold(-1)
  return result
end

--- Forks a sequence that a chip or status stays for.
---@param act function
function actor.meanwhile(act, ...)
  errands = errands + 1
  troupe.fork(function(...)
    act(...)
    errands = errands - 1
  end, ...)
end

--- Spawns an object that a chip or status stays for.
---@param kind_name string
---@param values table
---@return Ref
function actor.make(kind_name, values)
  local object = spawn(kind_name, values)
  if actor.remote then made[object] = true end
  return object
end

--- Call it after a `switch`, which ends every fork and whatever they were in the middle of.
function actor.drop_everything()
  if next(asked) then send(self.parent, "battle:direct") end
  asked, holds, errands = {}, 0, 0
end

--- Goes, once all that I have set going is over.
function actor.retire()
  repeat
    wait(1)
    for object in pairs(made) do
      made[object] = object.alive or nil
    end
  until errands == 0 and next(made) == nil
  die()
end

local KEYS_OF_A_KIND = { name = true, tags = true, has = true, vars = true, uses = true, on_crash = true }

--- Parts what an author wrote into a kind, and the fields of one more component for it.
---@param spec table
---@param component_name string
---@return table declaration for `kind`, with its own copies of `tags`, `has`, `vars` and `uses`
function actor.kind_with(spec, component_name)
  if type(spec) ~= "table" then error('expected a table, as in { name = "NAME" }') end
  local declaration, fields = { tags = {}, has = {}, vars = {}, uses = {} }, {}
  for key, value in pairs(spec) do
    if declaration[key] and type(value) == "table" then
      for inner, item in pairs(value) do
        declaration[key][inner] = item
      end
    else
      (KEYS_OF_A_KIND[key] and declaration or fields)[key] = value
    end
  end
  declaration.has[component_name] = fields
  return declaration
end

--- Fails at the line that declared my kind, for a mistake that shows only when none of the author's code is running.
---@param complaint string
function actor.refuse(complaint) error(("%s'%s' %s"):format(declared_at, self.kind, complaint), 0) end

--- Declares a kind that acts for its parent, and gives the table in which its author defines the named hooks.
---@param declaration table
---@param hook_names string[]
---@param main fun() the kind's sequence
---@return table hooks
function actor.declare_remote(declaration, hook_names, main)
  local listed = table.concat(hook_names, ", ")
  actor.remote = true
  declared_at = select(2, pcall(error, "", 4)) -- Past pcall, this function and the kit's.
  table.insert(declaration.tags, "battle")
  declaration.has.position = {}
  declaration.on_crash = declaration.on_crash or "stop"
  kind(declaration)

  local function sequence()
    if not self.parent then return die() end -- As in the trial of a scene that has no objects.
    if not self.parent.fighter then actor.refuse("acts for its parent, which is no fighter") end
    self.attached_to = { object = self.parent }
    main()
  end
  run = sequence
  function start()
    if run ~= sequence then actor.refuse("can have no run(); its functions are: " .. listed) end
  end

  return setmetatable({}, {
    __newindex = function(hooks, name, hook)
      if not (", " .. listed .. ","):find(", " .. name .. ",", 1, true) then
        error(("nothing calls '%s'; the functions are: %s"):format(name, listed))
      end
      rawset(hooks, name, hook)
    end,
  })
end

return actor
