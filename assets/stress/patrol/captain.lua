-- Posts some of the guards, in the first tick. objects/stress/patrol.cpp has the same kinds in C++.
kind { name = "captain", vars = { guards = 1, first = 1, last = 1 } }

---@param index integer
---@return string
local function name_of(index) return ("tower_%x_guard"):format(index) end

function run()
  for index = self.first, self.last do
    spawn("guard", { name = name_of(index), dice = index, partner = name_of(index * 7919 % self.guards + 1) })
  end
  die()
end
