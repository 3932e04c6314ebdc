"""troupe new, check and test; the definitions for editors; and scripts as people's editors save them."""

import re
import unittest

from program import SOURCE, ProgramTest

DOOR = """message("knock", { times = 1 })
component("door", { open = false })
kind { name = "door", has = { door = {} } }
function on.command(key) self.door.open = key.pressed end
function on.knock(knock, from) send(from, "knock", { times = knock.times + 1 }) assert(knock.times < 9, "splinters") end
"""


class Tools(ProgramTest):
    def test_a_new_enemy_checks_passes_its_test_and_can_be_fought(self):
        self.assertIn("troupe play café", self.troupe("new", "enemy", "café").stdout)
        self.troupe("check", "café")
        self.assertRegex(self.troupe("test", "café").stdout, r"[1-9]\d* passed, 0 failed")
        self.troupe("run", "café", "--autoplay", "--ticks", 1200)

    def test_new_never_overwrites_and_stays_in_its_folder(self):
        self.write({"imp/imp.lua": "mine"})
        for name in ("imp", "../imp", "a/b", "a b", 'a"b', "", "imp_test", "combatant"):
            self.troupe("new", "enemy", name, status=2)
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["imp", "imp.lua"])
        self.assertEqual((self.folder / "imp/imp.lua").read_text(), "mine")

    def test_check_reports_every_problem_once(self):
        self.write({"a.lua": 'kind { name = "a" }\nfunction tik() end\nfunction on.nock() end', "door.lua": DOOR,
                    "b.lua": 'kind { name = "b" }\nif then', "door_test.lua": '\ntest("no function")',
                    "scene.toml": '[[object]]\nkind = "door"\ndor = {}\n[[object]]\nkind = "b"'})
        places = re.findall(r"^(\S+:\d+): ", self.troupe("check", ".", status=2).stderr, re.M)
        self.assertEqual(sorted(places), ["a.lua:2", "a.lua:3", "b.lua:2", "door_test.lua:2", "scene.toml:3"])

    def test_check_then_tries_each_kind(self):
        self.write({"door.lua": DOOR})
        self.troupe("check", "door.lua")
        self.write({"door.lua": DOOR + "function run() wait(100) self.door.opne = true end"})
        self.assert_contains(self.troupe("check", "door.lua", status=1).stderr, "door.lua:6", "'open'", "tick 101")

    def test_tests_spawn_press_wait_and_expect_in_fresh_worlds(self):
        self.write({"door.lua": DOOR, "scene.toml": '[[object]]\nname = "gate"\nkind = "door"', "door_test.lua": """
            test("keys", function()
              local door = spawn("door", { name = "front" })
              hold(door, "use") wait(2) expect(door.door, { open = true })
              release("front", "use") wait(2) expect(door.door.open, false)
            end)
            test("mail", function()
              expect({ world.get("front"), world.get("gate") }, {})
              send(spawn("door", { name = "back" }), "knock")
              expect(receive("knock").times, 2)
              expect_mail { from = "back", to = self.ref, type = "knock", fields = { times = 2 } }
              expect(#mail { to = "back" }, 1)
              expect(mail()[2].tick, 3)
            end)
            test("scene", { scene = true }, function() press("gate", "use") end)"""})
        self.assertIn("3 passed, 0 failed", self.troupe("test", ".").stdout)

    def test_a_failing_test_says_why(self):
        for body, told in {
            'local d = spawn("door") wait(1) expect(d.door, { open = true })':
                "door_test.lua:2: expected { open = true }, but the actual value is door { open = false }",
            "expect({ 1, 2 }, { 1 })": "expected { 1 }, but the actual value is { 1, 2 }",
            'send(spawn("door"), "knock") wait(1) expect_mail { type = "knock", fields = { times = 5 } }':
                "tick 2: knock { times = 1 } from 'test' to 'door#2'",
            'mail { type = "nock" }': "did you mean 'knock'?",
            'send(spawn("door"), "knock", { times = 9 })': "door.lua:5: splinters",
            'receive("knock")': "timeout",
            "die() wait(1)": "killed",
        }.items():
            with self.subTest(body):
                self.write({"door.lua": DOOR, "door_test.lua": f'test("good", function() end)\ntest("bad", function() {body} end)'})
                done = self.troupe("test", "door_test.lua", status=1)
                self.assert_contains(done.stdout + done.stderr, "FAIL door_test.lua: bad", "1 passed, 1 failed", told)

    def test_having_no_tests_is_no_pass(self):
        self.assertIn("no tests", self.troupe("test", ".", status=2).stderr)

    def test_definitions_lint_rules_and_reference_match_the_real_api(self):
        self.write({"api_test.lua": """test("names", function()
              for name in pairs(_G) do print(name) end
              for name in pairs(draw) do print("draw." .. name) end
              local function choices(probe) return select(2, pcall(probe)):match("choices are (.*)") end
              for name in choices(function() return world.zzzzzz end):gmatch("%w+") do print("world." .. name) end
            end)"""})
        standard = set("_G _VERSION assert coroutine error getmetatable ipairs load math next pairs pcall print rawequal rawget "
                       "rawlen rawset require select setmetatable string table tonumber tostring type utf8 xpcall".split())
        real = set(self.troupe("test", ".").stdout.splitlines()[:-2]) - standard
        definitions = (SOURCE / "assets/editor/troupe.lua").read_text()
        defined = set(re.findall(r"^(?:function )?([\w.]+)(?:\(| = \{\})", definitions, re.M))
        self.assertEqual(real, defined | {"world.tick"})

        linted = set(re.findall(r'"(\w+)"', (SOURCE / ".luacheckrc").read_text().partition("\nstd =")[0]))
        self.assertEqual(linted, {name for name in real if "." not in name} | {"start", "tick", "run", "stop"})
        reference = (SOURCE / "docs/scripts.md").read_text()
        self.assertEqual([name for name in real if not re.search(rf"`{re.escape(name)}\b", reference)], [])

    def test_defined_draw_fields_are_the_real_ones(self):
        definitions = (SOURCE / "assets/editor/troupe.lua").read_text()
        classes = {name: (base, re.findall(r"@field (\w+)", body))
                   for name, base, body in re.findall(r"---@class (\w+)(?:: (\w+))?\n((?:---@field.*\n)+)", definitions)}
        header = (SOURCE / "runtime/include/troupe/draw.hpp").read_text()
        for name in ("Sprite", "Text", "Rectangle", "Circle", "Line", "Camera", "Map", "Particles"):
            base, fields = classes[name]
            self.assertEqual(set(fields + (classes[base][1] if base else [])), set(re.findall(rf"&{name}::(\w+)", header)))

    def test_scripts_load_however_they_were_saved(self):
        text = 'kind { name = "é" }\nfunction start() print([[a\nb]], "é") error("here") end\n'
        for name, content, line in (("bom", b"\xef\xbb\xbf" + text.encode(), 3), ("crlf", text.replace("\n", "\r\n"), 3),
                                    ("utf16", text.encode("utf-16"), 3), ("comment", text + "-- the end", 3),
                                    ("hashbang", "\ufeff#!/usr/bin/env troupe\r\n" + text, 4)):
            with self.subTest(name):
                folder = f"mes ennemis {name} " + "é" * 40
                script = f"{folder}/très méchant {'x' * 70}.lua"
                self.write({script: content, f"{folder}/scene.toml": '\ufeff[[object]]\r\nkind = "é"'})
                done = self.troupe("run", folder, "--ticks", 1, status=1)
                self.assertEqual(done.stdout, "a\nb\té\n")
                self.assertIn(f"{script}:{line}: here\n", done.stderr)


class CheckingEnemies(ProgramTest):
    def check_edited(self, old, new, file="imp/imp.lua", status=1):
        self.setUp()
        self.troupe("new", "enemy", "imp")
        text = (self.folder / file).read_text()
        self.write({file: text.replace(old, new, 1)})
        return self.troupe("check", "imp", status=status).stderr, text[:text.index(old)].count("\n") + 1

    def test_the_trial_gets_into_the_fight_and_blames_the_authors_line(self):
        for old, new, cause in (("self.damage }", "self.damge }", "did you mean 'damage'"),
                                ("self.damage }", '1, element = "fyre" }', "did you mean 'fire'"),
                                ("self.damage }", "1, at = { 2, 2 } }", "a place is"),
                                ('"cross"', '"cros"', "did you mean 'cross'"),
                                ("kit.wait(60)", "kit:wait(60)", "a number of ticks"),
                                ("function run", "function on.hit() error('ouch') end function run", "ouch"),
                                ("kit.wait(60)", "print(self.ref.damage)", "private")):
            with self.subTest(new):
                errors, line = self.check_edited(old, new)
                self.assertRegex(errors, f"imp/imp.lua:{line}: .*{cause}")
        self.assertRegex(self.check_edited("cast/jack", "jack.png")[0], "imp/imp.lua:5: .*did you mean 'cast/jack'")

    def test_what_can_be_known_at_load_is_refused_there(self):
        for old, new, file, cause in (('["imp"]', '["ipm"]', "imp/scene.toml", "scene.toml:\\d+: .*did you mean 'imp'"),
                                      ('packages = ["battle"]', "", "imp/scene.toml", "no `packages`; there are battle"),
                                      ("packages", 'controls = "gone.toml"\npackages', "imp/scene.toml", "gone.toml"),
                                      ("health =", 'fighter = { element = "fyre" }, health =', "imp/imp.lua", "imp.lua:5: .*'fire'"),
                                      ("function run", "local function run", "imp/imp.lua", "imp.lua:16: .*leave out 'local'"),
                                      ("function run", "function update", "imp/imp.lua", "did you mean 'tick'"),
                                      ("function run", "function on:hit", "imp/imp.lua", "imp.lua:16: .*with a dot")):
            with self.subTest(new):
                self.assertRegex(self.check_edited(old, new, file, status=2)[0], cause)


if __name__ == "__main__":
    unittest.main()
