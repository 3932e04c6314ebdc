local manners = {}

function manners.say(...) print(world.tick, self.name, ...) end

function manners.names(refs)
  local names = {}
  for index, who in ipairs(refs) do names[index] = who.name end
  return table.concat(names, ",")
end

return manners
