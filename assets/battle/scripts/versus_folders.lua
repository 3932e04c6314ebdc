-- The ready-made folders of the modes for two.

---@param name string
---@param about string
---@param copies integer
---@param text string cards, with commas between
local function folder(name, about, copies, text)
  local cards = {}
  for card in text:gmatch("[^, ][^,]*") do
    for _ = 1, copies do cards[#cards + 1] = card end
  end
  return { name = name, about = about, cards = cards }
end

return {
  folder("Repertory", "A little of everything, for those who like to improvise.", 2,
         "cannon A, hatpin A, rumble A, torch A, rocket A, tide B, bomb B, snowball B, sabre S, arc S, entrance S, "
         .. "tea *, bubble *, cymbal *, encore *"),
  folder("Artillery", "Keep your distance. Cannons A, B and C make a Grand Salvo.", 3,
         "cannon A, cannon B, cannon C, popper A, rattle B, rocket A, hatpin A, gust *, crate *, tea *"),
  folder("Swordplay", "Steal a column, and close in. Dagger, Sabre and Rapier make the Finale.", 3,
         "dagger S, sabre S, rapier S, mallet S, entrance S, arc S, upstage *, cymbal *, bubble *, encore *"),
  folder("Stagecraft", "Leave them nowhere to stand. Three Bombs make a Barrage.", 3,
         "bomb B, bomb B, snowball B, hemlock B, sandbag B, trapdoor B, tide B, upstage *, halo *, tea *"),
}
