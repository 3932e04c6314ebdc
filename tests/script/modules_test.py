"""The modules store, data and tween."""

import json
import unittest

from program import LAYOUTS, ProgramTest

SCENE = 'store = "test"\nobject = [{ name = "it", kind = "it" }]'


class ModuleTest(ProgramTest):
    def stage(self, body, top="", scene=SCENE):
        self.write({"scene.toml": scene, "it.lua": f'''local store, data, tween = require "store", require "data", require "tween"
            kind {{ name = "it", on_crash = "stop", has = {{ position = {{}} }}, vars = {{ n = 0, v = vec() }} }} {top}
            function run() {body} quit() end'''})

    def printed(self, *flags, **options):
        return [" ".join(line.split()) for line in self.troupe("run", ".", *flags, **options).stdout.splitlines()]


class Store(ModuleTest):
    def test_all_plain_data_comes_back_as_it_was(self):
        self.stage('''local old = store.get("all")
            if old then print(old.int, old.float, old[3], old["#3"], old["#"], old.inf, old.vec, #old.list, next(old.empty), old.at.x, old.text) end
            store.set("all", { int = 1, float = 1.0, [3] = false, ["#3"] = "a", ["#"] = "b", inf = -math.huge, vec = vec(1, 0.1),
                               list = { 1, { 2 } }, empty = {}, at = self.position, text = "é" })''')
        self.assertEqual(self.printed("--store", "s.json"), [])
        self.assertEqual(self.printed("--store", "s.json"), ["1 1.0 false a b -inf vec(1.0, 0.1) 2 nil 0.0 é"])
        self.assertEqual(self.printed(), [])

    def test_sets_take_effect_at_the_commit_in_object_order_and_not_from_a_crashed_turn(self):
        self.stage('''store.set("last", self.name) print(store.get("last", "none")) assert(self.name ~= "it3")
                      wait(1) store.get("t", {}).x = 1 print(store.get("last")) store.set("last", nil) wait(1) print(store.get("last"))''',
                   scene=SCENE.replace('"it" }', '"it", count = 3 }'))
        for layout in LAYOUTS:
            self.assertEqual(self.printed(*layout, status=1), ["none"] * 3 + ["it2"] * 2 + ["nil"] * 2)

    def test_a_recording_carries_the_store_and_a_replay_writes_nothing(self):
        self.stage('print(store.get("runs", 0)) store.set("runs", store.get("runs", 0) + 1)')
        self.printed("--store", "s.json")
        self.assertEqual(self.printed("--store", "s.json", "--record", "r.rec"), ["1"])
        (self.folder / "s.json").unlink()
        self.assertEqual(self.troupe("replay", "r.rec", "--verify").stdout.split()[0], "1")
        self.assertEqual([path for path in self.folder.rglob("*.json")], [])

    def test_a_file_that_cannot_be_read_is_refused_and_left_alone(self):
        self.stage('store.set("a", 1)')
        later = json.dumps({"format": "troupe store", "version": 2, "values": {}})
        for text, cause in (('{"format":\n', "s.json:2"), ("[1]", "not a Troupe store"), (later, "later release")):
            self.write({"s.json": text})
            self.assertIn(cause, self.troupe("run", ".", "--store", "s.json", status=2).stderr)
            self.assertEqual((self.folder / "s.json").read_text(), text)

    def test_what_is_not_plain_data_is_refused(self):
        for value, cause in (("print", "a function"), ("{ self.ref }", "a ref"), ("0 / 0", "NaN"), ("{ [1.5] = 1 }", "a key"),
                             ('"\\xff"', "UTF-8"), ("(function() local t = {} t[1] = t return t end)()", "holds itself"),
                             ('("x"):rep(2 << 20)', "too large")):
            self.stage(f'store.set("a", {value})')
            self.assert_contains(self.troupe("run", ".", status=1).stderr, "it.lua:3", cause)

    def test_a_full_store_says_so_and_keeps_what_it_had(self):
        self.stage('for n = 1, 10 do store.set("k" .. n, ("x"):rep(1000000)) wait(1) end print(#store.get("k8"), store.get("k9"))')
        done = self.troupe("run", ".")
        self.assertEqual((done.stdout.split(), done.stderr.count("the store is full")), (["1000000", "nil"], 1))


class Data(ModuleTest):
    SHOW = 'local rows = data.read(%s) rows = rows.row or rows for _, row in ipairs(rows) do print(row.name, row.hp, row.pace, row.boss) end'
    ROWS = ["imp, small 3 0.5 false", "ogre 40 nil true"]

    def test_each_format_gives_the_same_rows(self):
        files = {"a.toml": 'row = [{ name = "imp, small", hp = 3, pace = 0.5, boss = false }, { name = "ogre", hp = 40, boss = true }]',
                 "b.json": '[{"name": "imp, small", "hp": 3, "pace": 0.5, "boss": false}, {"name": "ogre", "hp": 40, "pace": null, "boss": true}]',
                 "in/c.csv": 'name,hp,pace,boss\n"imp, small",3,0.5,false\n\nogre, 40 ,,true',
                 "D.CSV": "\ufeffname;hp;pace;boss;\r\nimp, small;3;0,5;FALSE;\r\nogre;40;;TRUE;\r\n;;;;\r\n",
                 "e.csv": "name\thp\tpace\tboss\nimp, small\t3\t0.5\tfalse\nogre\t40\t\ttrue\n".encode("utf-16")}
        self.write(files)
        for name in files:
            for spelling in (f'"{name}"', f'"{name[:1]}" .. "{name[1:]}"'):
                self.stage(self.SHOW % spelling)
                self.assertEqual(self.printed(), self.ROWS, spelling)

    def test_it_works_as_a_table_does_but_cannot_be_changed(self):
        self.write({"d.toml": "list = [3, 1, 2]\nday = 2026-01-02\nstart = { n = 7, position = { x = 4 } }"})
        self.stage('''if self.n == 7 then return print(self.position.x) end
            print(#d.list, table.concat(d.list, "+"), d.day, next(d), next(d.list) ~= nil, d == data.read("./d.toml"))
            for key in pairs(d.start) do print(key) end
            for _, change in ipairs { function() d.x = 1 end, function() table.sort(d.list) end, function() rawset(d, 1, 1) end,
                                      function() setmetatable(d, {}) end, function() select(2, pairs(d)).x = 1 end } do
              assert(not pcall(change))
            end
            spawn("it", d.start) wait(2)''', top='local d = data.read("d.toml")')
        self.assertEqual(self.printed(), ["3 3+1+2 2026-01-02 day true true", "n", "position", "4.0"])

    def test_its_tables_have_one_order_as_keys_whoever_reads_them_first(self):
        self.write({"a.json": "[1]", "b.json": "[2]"})
        self.stage('''local own = { 3 } if self.name == "it1" then data.read("b.json") end
            for key in pairs { [own] = 1, [data.read("a.json")] = 1, [data.read("b.json")] = 1 } do print(key[1]) end''',
                   scene=SCENE.replace('"it" }', '"it", count = 2 }'))
        for layout in LAYOUTS:
            self.assertEqual(self.printed(*layout), ["1", "2", "3"] * 2)

    def test_it_travels_in_the_recording(self):
        self.write({"d.json": '{"word": "kept"}'})
        self.stage('print(data.read("d.json").word)')
        self.printed("--record", "r.rec")
        (self.folder / "d.json").unlink()
        self.assertIn("kept", self.troupe("replay", "r.rec", "--verify").stdout)

    def test_a_bad_file_is_told_at_its_line(self):
        for name, text, line in (("d.json", '{\n"a": 1,\n}', 3), ("d.toml", "a = 1\nb = ", 2), ("d.csv", "a,b\n1,2\n\n1,2,3", 4),
                                 ("d.csv", 'a,b\n1,"2\n3', 2), ("d.csv", "a,a\n1,2", 1), ("d.csv", "a;b\n0,5;2\n3;1.200", 3)):
            self.write({name: text})
            self.stage(f'data.read("{name}")')
            self.assertIn(f"{name}:{line}:", self.troupe("run", ".", status=2).stderr)

    def test_a_missing_file_or_one_outside_the_folder_is_told(self):
        self.write({"secret.json": "1", "game/levels.json": "1", "game/scene.toml": SCENE})
        for name, cause in (("level.json", "did you mean 'levels.json'?"), ("../secret.json", "unknown data file")):
            self.write({"game/it.lua": f'kind {{ name = "it" }} function run() require("data").read("{name}") end'})
            self.assert_contains(self.troupe("run", "game", status=1).stderr, "it.lua:1", cause)


class Tween(ModuleTest):
    def test_it_moves_numbers_integers_and_vecs_and_ends_on_the_goal(self):
        self.stage('''local moving = tween.start(self, { n = 3, v = vec(4, 8) }, 4)
            fork(function() for _ = 1, 4 do wait(1) print(self.position.x, self.n, self.v) end end)
            tween.to(self.position, vec(16, 0), 4, "quad_in") join(moving) print(world.tick) wait(1)''')
        self.assertEqual(self.printed(), ["1.0 1 vec(1.0, 2.0)", "4.0 2 vec(2.0, 4.0)", "9.0 2 vec(3.0, 6.0)", "5", "16.0 3 vec(4.0, 8.0)"])

    def test_every_curve_runs_from_0_to_1_with_no_jump(self):
        self.stage('''for family in ("quad cubic quart sine expo circ back elastic bounce"):gmatch("%a+") do
              for _, way in ipairs { "_in", "_out", "_in_out" } do
                local curve = tween.ease[family .. way]
                assert(curve(0) == 0 and curve(1) == 1)
                for step = 1, 1000 do assert(math.abs(curve(step / 1000) - curve((step - 1) / 1000)) < 0.05, family .. way) end
              end
            end
            print(tween.ease.cubic_out(0.5), tween.ease.quad_in_out(0.25), pcall(tween.to, self, { n = 1 }, 1, "quad"))''')
        self.assertIn("0.875 0.125 false unknown curve 'quad'", self.printed()[0])

    def test_a_users_module_and_globals_win(self):
        self.write({"store.lua": "return 'mine'", "data/init.lua": "return 'mine too'"})
        self.stage("tween.start(self, { n = 2 }, 1) wait(2) print(store, data, fork(), self.n)", top="function fork() return 'tines' end")
        self.assertEqual(self.printed(), ["mine mine too tines 2"])


if __name__ == "__main__":
    unittest.main()
