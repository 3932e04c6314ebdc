-- The prompter lets the members of a group act one at a time. Each request is a fork that queues behind the one before.
-- `ticks` is the longest that a turn can keep others waiting.
kind { name = "prompter", tags = { "battle" }, vars = { ticks = 600 } }

local last_of_group = {}
local requests = {} -- Of each member, its latest, until it ends its turn.

function on.want_turn(want, member)
  local ahead = last_of_group[want.group]
  local function over() return requests[member] ~= want or not member.alive end

  requests[member] = want
  last_of_group[want.group] = fork(function()
    if ahead then join(ahead) end
    if not over() then reply("your_turn") end
    wait_until(over, self.ticks) -- A holder that dies, crashes or forgets to end its turn blocks nobody.
    if not member.alive then requests[member] = nil end
  end)
end

function on.end_turn(_, member) requests[member] = nil end
