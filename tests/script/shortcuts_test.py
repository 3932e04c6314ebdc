"""A shortcut changes nothing but the time that code takes. See runtime/src/script/source/shortcuts.hpp."""

import unittest

from program import ProgramTest

HEAD = """message("hit", { damage = 1, word = "" }) component("post", { x = 0, at = vec(0, 0) }) component("rare", { x = 0 })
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
draw.text { text = 5 > 4 }
draw.circle { radius = 2 }""".splitlines()


class Shortcuts(ProgramTest):
    def outcome(self, last_line):
        attempts = "".join(f"  print(pcall(function() {line} end))\n" for line in LINES)
        self.write({"scene.toml": 'object = [{ name = "probe", kind = "probe", friend = "probe" }]',
                    "probe.lua": f"{HEAD}function run()\n{attempts}  wait(2)\n  quit()\nend\n{last_line}"})
        return self.troupe("run", ".", "--json", "--digest").stdout.rpartition(',"ms_per_tick"')[0].splitlines()

    def test_results_and_errors_are_those_of_the_code_as_written(self):
        with_shortcuts = self.outcome("")
        self.assertGreater(len(with_shortcuts), len(LINES))
        self.assertEqual(with_shortcuts, self.outcome(NO_SHORTCUTS))


if __name__ == "__main__":
    unittest.main()
