"""A shortcut changes nothing but the time that code takes. See runtime/src/script/source/shortcuts.hpp."""

import re
import unittest

from program import ProgramTest

HEAD = """message("hit", { damage = 1, word = "" }) component("post", { x = 0, lean = 0.5, at = vec(0, 0) }) component("rare", { x = 0 })
kind { name = "probe", has = { post = {} }, vars = { tally = 0, friend = ref(), nobody = ref(), label = "a" } }
function on.hit(hit) print(hit.damage, hit.word) end
local function two() return 2, "b" end
"""
# No shortcut is taken in a scene where some script might replace any global.
NO_SHORTCUTS = "function never_called(name) _G[name] = \"self\" end"
LINES = """self.tally = self.tally + 1 return self.tally
self.tally = two() return self.tally
self.tally = 1.5
self.tally = nil
self.label = self.label .. self.tally return self.label:upper(), #self.label
return self.label + 1
return self.tally.x
return self.tally()
self.post.x = 3 return self.post.x, self.post.at.x, self.post.at + vec(1, 2)
self.post.x = "three"
self.post.x = "3"
self.post.lean = self.post.lean + 1 return self.post.lean, self.friend.post.lean
self.post.lean = 2 return self.post.lean
self.post.lean = 0 / 0
return (nil or self.nobody).x
return self.post.at ^ 2
self.post.lean = 0.5 return self.post.lean & 1
self.post.y = 1
return self.rare.x
self.rare.x = 1
local post = self.post post.x = post.x + 1 return post.x
local rare = self.rare return rare.x
local rare = self.rare rare.x = 1
return self.friend.post.x
return self.friend.rare.x
return self.nobody.post.x
self.friend.post.x = 1
return world.get("probe").post.x
return world.get("stranger").post.x
local other = world.get("stranger") return other.post.x
for _, other in ipairs(world.with("post")) do return other.post.x end
local self = { tally = 7, post = { x = 8 } } return self.tally, self.post.x
send(self.ref, "hit", { damage = 4, word = "four" })
send(self.ref, "hit", { word = "first"; damage = two(), })
send(self.ref, "hit", { damage = nil })
send(self.ref, "hit", { damage = "much" })
send(self.ref, "hit", { damge = 1 })
send(7, "hit", { damage = "much" })
return after(1, "hit", { damage = 5 })
return after(0, "hit", { damage = 5 })
broadcast("none", "hit", { damage = 6 })
return "north" .. self.tally + 1, "a" .. (two() // 1), "least" .. math.mininteger + 0, "half" .. self.tally + 0.5
return ("north" .. self.tally % 2):upper(), "a" .. "b" .. 1 + 2, "a" .. 1 + 2 .. "b", "n" .. 1 + 2 == "n3"
return "at " .. vec(1, 2) * 2
return "sum" .. setmetatable({}, { __add = function() end }) + 1
return "sum" .. setmetatable({}, { __add = function() return " of words" end }) + 1
return "sum" .. setmetatable({}, { __add = function(t) return t end, __concat = function(a) return a, 2 end }) + 1
spawn("extra", {}) return spawn("extra", { rare = {}, tags = { "a", "b" }, name = nil; post = { x = two(), lean = 2 }, }) ~= nil
spawn("extra", { post = self.post, rare = { x = (function() end)() }, name = "kept", size = two() })
spawn("extra", { size = "big", post = { x = "far", at = 1 }, sise = 1 })
spawn("extra", { size = "big", post = { y = 1 } })
spawn("extra", { size = "big", size = 2, post = { x = 1, x = 2 } })
spawn("extar", { size = "big" })
spawn(two(), { size = 1 })
draw.text { text = 5 > 4 }
draw.circle { radius = 2 }""".splitlines()


class Shortcuts(ProgramTest):
    def outcome(self, last_line):
        attempts = "".join(f"  print(pcall(function() {line} end))\n" for line in LINES)
        self.write({"scene.toml": 'object = [{ name = "probe", kind = "probe", friend = "probe" }]',
                    "extra.lua": 'kind { name = "extra", vars = { size = 0 } }',
                    "probe.lua": f"{HEAD}function run()\n{attempts}  wait(2)\n  quit()\nend\n{last_line}"})
        return re.sub(r',"ms_per_tick":[^,}]*', "", self.troupe("run", ".", "--json", "--digest").stdout).splitlines()

    def test_results_and_errors_are_those_of_the_code_as_written(self):
        with_shortcuts = self.outcome("")
        self.assertGreater(len(with_shortcuts), len(LINES))
        self.assertEqual(with_shortcuts, self.outcome(NO_SHORTCUTS))

    def test_a_handler_is_lent_its_message_only_if_it_cannot_tell(self):
        names = "reads keeps captures edits misspells swapped".split()
        self.write({"scene.toml": 'object = [{ kind = "probe" }]', "probe.lua": f"""
            {" ".join(f'message("{name}", {{ n = 0, flag = false, half = 0.5 }})' for name in names)}
            kind {{ name = "probe" }}
            local kept, later
            function on.reads(m) print(m.n, m.flag, m.half) end
            function on.keeps(m) kept = kept or m end
            function on.captures(m) later = later or function() return m.n end end
            function on.edits(m) print(pcall(function() m.n = "x" end) == false) end
            function on.misspells(m) print(m.m) end
            function on.swapped(m) print(m.flag) end
            function run()
              on.swapped = on.reads
              on.reads {{ n = "mine" }}
              for n, name in ipairs {{ "reads", "keeps", "captures", "edits", "swapped", "keeps", "captures", "reads" }} do
                after(1, name, {{ n = n, flag = n > 1 }})
              end
              wait(1)
              print(kept.n, later())
              after(1, "misspells")
            end"""})
        done = self.troupe("run", ".", "--ticks", 3, status=1)
        self.assertEqual(done.stdout.split(), "mine nil nil 1 false 0.5 true 5 true 0.5 8 true 0.5 2 3".split())
        self.assertIn("misspells field 'm'", done.stderr)


if __name__ == "__main__":
    unittest.main()
