"""The parts of the library that Troupe replaces must give what stock Lua gives."""

import random
import subprocess
import unittest

from program import ProgramTest

PIECES = ["a", "b", ".", "%a", "%d", "%s", "%W", "%p", "%x", "[ab]", "[^a]", "[a-c]", "[%d%]]", "[]a]", "[a-]", "*", "+",
          "-", "?", "(", ")", "()", "(a*)", "(.-)", "%1", "^", "$", "%b()", "%f[%w]", "%.", "%", "[", " "]
PROGRAM = """
local function show(...)
  local results = table.pack(pcall(...))
  for index = 1, results.n do results[index] = tostring(results[index]) end
  print(results[1] == "true" and table.concat(results, "|") or "error")
end
local function all_matches(subject, pattern, from)
  local found = {}
  for first, second in subject:gmatch(pattern, from) do found[#found + 1] = first .. "," .. tostring(second) end
  return table.concat(found, ";")
end
local function edited(edit, ...)
  local list = { 1, 2, 3 }
  return tostring((edit(list, ...))), table.concat(list, ",")
end
local function main()
  for _, case in ipairs(CASES) do
    local subject, pattern, from = table.unpack(case)
    show(string.find, subject, pattern, from)
    show(string.find, subject, pattern, from, true)
    show(string.match, subject, pattern, from)
    show(all_matches, subject, pattern, from)
    show(string.gsub, subject, pattern, "<%0%1%%>")
    show(string.gsub, subject, pattern, { a = 1, b = false }, 2)
    show(string.gsub, subject, pattern, function(_, second) return second end)
  end
  for place = -1, 5 do
    show(edited, table.insert, place, 9)
    show(edited, table.remove, place)
    show(edited, table.concat, "-", place)
  end
  show(table.remove, {})
  show(xpcall, error, function(message) return message .. "!" end, "bad", 0)
  show(xpcall, math.max, print, 1, 2)
end
"""


class Library(ProgramTest):
    def test_seeded_random_patterns_match_as_in_stock_lua(self):
        dice = random.Random(1)
        cases = ", ".join(
            '{{ "{}", "{}", {} }}'.format("".join(dice.choices("aaabbc1 ().]", k=dice.randrange(9))),
                                          "".join(dice.choices(PIECES, k=dice.randrange(6))), dice.randrange(-3, 5))
            for _ in range(3000))
        program = PROGRAM.replace("CASES", f"{{ {cases} }}")
        self.write({"stock.txt": program + "main()", "scene.toml": '[[object]]\nkind = "matcher"',
                    "matcher.lua": program + 'kind { name = "matcher" } start = main'})
        stock = subprocess.run(["lua5.4", self.folder / "stock.txt"], check=True, capture_output=True, text=True)
        ours, expected = self.troupe("run", ".", "--ticks", 1).stdout.splitlines(), stock.stdout.splitlines()
        self.assertGreater(len(expected), 21000)
        self.assertEqual([pair for pair in enumerate(zip(ours, expected, strict=True)) if len(set(pair[1])) > 1][:5], [])


if __name__ == "__main__":
    unittest.main()
