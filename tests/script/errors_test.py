"""Each mistake is told with its file, its line and its cause."""

import unittest

from program import ProgramTest

SCENE = '[[object]]\nname = "it"\nkind = "thing"\n'
HEAD = ('message("shot", { damage = 1 }) component("life", { hp = 1, speed = 0.5, marks = list(0) })\n'
        'kind { name = "thing", has = { life = {} }, vars = { target = "" }, on_crash = "stop" }\n')

CRASHES = {
    'send("it", "shoot")': "unknown message type 'shoot'; did you mean 'shot'?",
    'send("it", "life")': "'life' is a component, not a message type",
    'send("it", "shot", { damage = 1.5 })': "'damage' must be an integer, not 1.5",
    'send("it", "shot", { damage = "1" })': "'damage' must be an integer, not \"1\"",
    'send("it", "shot", { zz = 1, aa = 1, mm = 1 })': "unknown shot field 'aa'",
    'send("it", "shot", { 5 })': "needs a name",
    'send(nil, "shot")': "must be a name or a ref, not nil",
    'spawn("thnig")': "did you mean 'thing'?",
    'spawn("thing", { traget = "x" })': "did you mean 'target'?",
    'spawn("thing", { age = self.age })': "unknown var or component 'age'",
    'spawn("thing", { life = { pH = 1 } })': "did you mean 'hp'?",
    "self.traget = 1": "did you mean 'target'?",
    "print(self.lfe)": "did you mean 'life'?",
    "self.target = 1": "'target' must be a string, not 1",
    'self.name = "x"': "self.name is read-only",
    "self.life.speed = 0 / 0": "not NaN",
    "self.life.marks[3] = 1": "there is no place 3",
    'self.life.marks = { 1, "x" }': "each item of 'marks' must be an integer",
    "self.life.marks = { 1, nil, 3 }": "must be a list of integers",
    "self.ref.life.hp = 2": "read-only",
    "self.ref.life.marks[1] = 2": "read-only",
    "print(self.ref.target)": "'target' is a var, which is private",
    "local life = self.life; self.life = nil; print(life.hp)": "has no component 'life'",
    'world.with("lief")': "did you mean 'life'?",
    "print(world.tik)": "did you mean 'tick'?",
    'sned("it", "shot")': "did you mean 'send'?",
    "math.flor(1)": "did you mean 'floor'?",
    "draw.cirlce {}": "did you mean 'circle'?",
    "draw.circle { raduis = 1 }": "did you mean 'radius'?",
    'draw.sprite { image = "hero" }': "unknown sprite 'hero'",
    'sound("bang")': "unknown sound 'bang'",
    'io.open("x")': "scripts have no 'io'",
    "wait(1)": "works only in a sequence",
    'after(0, "shot")': "at least 1 tick",
    'after(1.5, "shot")': "must be an integer",
    "vec(1, 2).x = 3": "cannot be changed",
    'message("late")': "belongs at the top of a file",
    "error({ code = 7 })": "{ code = 7 }",
}

LOAD_ERRORS = {
    "function tik() end": "did you mean 'tick'?",
    "function Start() end": "did you mean 'start'?",
    "function on_shot() end": "did you mean 'on.shot'?",
    "function on.shoot() end": "unknown message type 'shoot'; did you mean 'shot'?",
    "local x = = 1": "unexpected symbol",
    "end, function()": "expected",
    'print("hello")': "only declares and defines",
    "local name = self.name": "only declares and defines",
    "while true do end": "ran too long",
    'message("shot", { damage = 2 })': "already declared by thing.lua:1",
    'message("odd", { items = {} })': "list(0)",
    'component("parent", {})': "reserved",
    'kind { name = "other" }': "one file is one kind",
    'require "thing"': "cycle",
    'require "nothing"': "unknown module 'nothing'",
}

KIND_ERRORS = {
    'kind { name = "thing", hass = {} }': "did you mean 'has'?",
    'kind { name = "thing", has = { positoin = {} } }': "did you mean 'position'?",
    'kind { name = "thing", has = { position = { x = "far" } } }': "'x' must be a number",
    'kind { name = "thing", vars = { age = 1 } }': "reserved",
    'kind { name = "thing", vars = { position = 1 } }': "name of a component",
    'kind { name = "thing", uses = { "thing" } }': "cycle",
    'kind { name = "thing", on_crash = "stpo" }': "did you mean 'stop'?",
    "kind {}": "needs a name",
}

SCENE_ERRORS = {
    'traget = "x"': "did you mean 'target'?",
    "target = 5": "'target' must be a string, not an integer",
    "life = { hp = 1.5 }": "'hp' must be an integer",
    "life = { sped = 1 }": "did you mean 'speed'?",
    "life = { speed = nan }": "NaN",
    "count = -1": "at least 0",
    "count = 9999999": "population",
    'attached_to = { object = "ti" }': "did you mean 'it'?",
    "life = ": "",
    "[limts]": "did you mean 'limits'?",
}


class Errors(ProgramTest):
    def check_each(self, mistakes, files_for, place, status):
        for mistake, cause in mistakes.items():
            with self.subTest(mistake):
                self.write({"scene.toml": SCENE, "thing.lua": HEAD, **files_for(mistake)})
                self.assert_contains(self.troupe("run", ".", "--ticks", 2, status=status).stderr, place, cause, mistake.strip())

    def test_in_a_turn(self):
        self.check_each(CRASHES, lambda code: {"thing.lua": f"{HEAD}function tick()\n{code}\nend"}, "thing.lua:4: ", 1)

    def test_at_load(self):
        self.check_each(LOAD_ERRORS, lambda code: {"thing.lua": HEAD + code}, "thing.lua:3: ", 2)

    def test_in_a_kind(self):
        self.check_each(KIND_ERRORS, lambda code: {"thing.lua": "\n" + code}, "thing.lua:2: ", 2)

    def test_in_a_scene(self):
        self.check_each(SCENE_ERRORS, lambda line: {"scene.toml": SCENE + line}, "scene.toml:4: ", 2)

    def test_missing_things_name_the_nearest_match(self):
        self.write({"thing.lua": HEAD, "a.toml": SCENE.replace("thing", "thnig"), "b.toml": '\nscripts = ["thng.lua"]',
                    "c.toml": '\npackages = ["batle"]', "d.toml": SCENE + SCENE})
        for scene, told in {"a.toml": ("a.toml:3", "'thing'"), "b.toml": ("b.toml:2", "'thing.lua'"),
                            "c.toml": ("c.toml:2", "'battle'"), "d.toml": ("d.toml:5", "line 2"),
                            "dule": ("'duel'",), "a.tmol": ("'a.toml'",), ".": ("no scene.toml",)}.items():
            self.assert_contains(self.troupe("run", scene, status=2).stderr, *told)

    def test_a_crash_reads_like_a_compiler_error_and_its_copies_are_counted(self):
        self.write({"scene.toml": SCENE + "count = 1000",
                    "thing.lua": HEAD + "local function aim()\n  return nil + 1\nend\nfunction tick()\n  aim()\nend"})
        self.assertEqual(self.troupe("run", ".", status=1).stderr.splitlines()[:-1], [
            "thing.lua:4: attempt to perform arithmetic on a nil value",
            "    4 |   return nil + 1",
            "        at thing.lua:4, in aim",
            "        at thing.lua:7",
            "  'it1' (thing) crashed in tick at tick 1, and was stopped",
            "thing.lua:4: that crash came 1000 times in all; the last was 'it1000' at tick 1, stopped"])

    def test_a_helper_may_have_a_name_like_a_hook(self):
        self.write({"scene.toml": SCENE, "thing.lua": HEAD + "function kick() print(1) end\nfunction start() kick() end"})
        self.assertEqual(self.troupe("run", ".", "--ticks", 1).stdout, "1\n")

    def test_escape_codes_in_an_error_do_not_reach_the_terminal(self):
        self.write({"scene.toml": SCENE, "thing.lua": HEAD + 'function tick() error("\\27[2J\\255") end'})
        self.assertIn(r"\x1b[2J\xff", self.troupe("run", ".", status=1).stderr)

    def test_a_binary_chunk_is_refused(self):
        self.write({"scene.toml": "", "thing.lua": b"\x1bLuaT\x00\x19\x93"})
        self.assertIn("binary chunk", self.troupe("run", ".", status=2).stderr)

    def test_bad_flags_and_input_lines(self):
        self.write({"scene.toml": SCENE, "thing.lua": HEAD, "keys.txt": "# fine\n3 it fire dwon\n0 it fire up\n3 it"})
        for flags, told in {("--threads", 0): ("from 1",), ("--ticks", "1e99"): ("'1e99'",), ("--seed", -1): ("'-1'",),
                            ("--tciks",): ("'--ticks'",),
                            ("--input", "keys.txt"): ("keys.txt:2", "'down'", "keys.txt:3", "keys.txt:4")}.items():
            self.assert_contains(self.troupe("run", ".", *flags, status=2).stderr, *told)


if __name__ == "__main__":
    unittest.main()
