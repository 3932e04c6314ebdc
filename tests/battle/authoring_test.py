"""Chips, statuses and bosses in Lua, and what an author is told of mistakes in a battle's content."""

import unittest

from program import SOURCE, ProgramTest

SCRIPTED = SOURCE / "tests/battle/scripted"
CHIP = 'local kit = require("chip_kit")\nlocal chip = kit.chip { name = "zap", title = "Zap", icon = "chips/arc", %s }\n%s'
STATUS = 'local kit = require("status_kit")\nlocal status = kit.status { name = "hex", %s }\n%s'
TOML_CHIP = '[chip.%s]\ntitle = "X"\nicon = "chips/tea"\neffect = "strike"\nhoming = true\nattack = { damage = %d }\n'


def rehearsal(*settings, content=()):
    return "\n".join(['packages = ["battle"]', "window = { size = [480, 270] }",
                      f"battle = {{ content = {list(content)} }}", "[[object]]", 'kind = "rehearsal"', *settings])


class Scripts(ProgramTest):
    def test_the_lua_tests_pass(self):
        self.assertRegex(self.troupe("test", SCRIPTED).stdout, r"\b[34]\d passed, 0 failed")

    def test_the_template_passes_its_tests_and_its_trial(self):
        for file in (SOURCE / "assets/templates/chip").iterdir():
            self.write({file.name.replace("NAME", "scorch"): file.read_text().replace("NAME", "scorch")})
        self.assertIn("2 passed", self.troupe("test", ".").stdout)
        self.troupe("check", ".")

    def test_the_bot_wins_with_them(self):
        self.assertIn("Rehearsal: rank", self.troupe("run", SCRIPTED, "--autoplay").stdout)

    def test_a_script_replaces_a_shipped_chip_and_is_a_reward_and_a_part(self):
        self.write({"scene.toml": rehearsal('encounter = "x"', 'folder = ["cannon A"]', content=["x.toml"]),
                    "x.toml": TOML_CHIP % ("pair", 1) + 'parts = ["zap", "zap"]\n'
                              '[encounter.x]\ntitle = "X"\nrewards = ["zap A"]\nenemies = [{ kind = "enemy" }]',
                    "zap.lua": CHIP % ("", "function chip.use() end"),
                    "mine.lua": CHIP.replace("zap", "cannon") % ("", 'function chip.use() print("mine") quit() end')})
        done = self.troupe("run", ".", "--autoplay")
        self.assertIn("mine", done.stdout)
        self.assertNotIn("warning", done.stderr)

    def test_an_enemy_acts_on_its_hits_and_takes_turns_beside_its_own_ask_and_fork(self):
        self.write({"scene.toml": rehearsal('enemies = ["imp"]'), "imp.lua": """
            local kit = require("enemy_kit")
            kind { name = "imp", uses = { "enemy" } }
            function ask() print("mine") end
            function fork(victim, landed) ask() print(victim.name, landed.damage) quit() end
            function run() kit.take_turn(function() kit.strike { at = kit.aim(), windup = 1, on_hit = fork } end) end"""})
        self.assertEqual(self.troupe("run", ".", "--autoplay").stdout, "mine\nplayer\t10\n")

    def test_an_enemys_own_handler_hears_its_turn(self):
        self.write({"scene.toml": rehearsal('enemies = ["imp"]'), "imp.lua": """
            local kit = require("enemy_kit")
            kind { name = "imp", uses = { "enemy" } }
            function on.your_turn() print("heard") end
            function run() kit.take_turn(function() print("acted") quit() end) end"""})
        self.assertEqual(self.troupe("run", ".", "--autoplay").stdout, "heard\nacted\n")

    def test_a_users_names_win_and_the_shipped_ones_still_work(self):
        modules = {f"{file.stem}.lua": "return {}" for file in (SOURCE / "assets/battle").rglob("*.lua")}
        self.write({**modules, "scene.toml": 'packages = ["battle"]', "mine.lua": 'kind { name = "burn" }', "a_test.lua": """
            test("burns", function()
              spawn("stage")
              local foe = spawn("maestro")
              send(foe, "hit", { damage = 0, status = "burn" })
              wait(200)
              expect(foe.health.hp, 1560 - 18)
            end)"""})
        self.troupe("test", ".")


class Mistakes(ProgramTest):
    def test_a_bad_script_is_refused_at_its_line(self):
        for script, line, cause in [(CHIP % ("recovry = 3", ""), 2, "'recovery'"),
                                    (CHIP % ("volley = 0", ""), 2, "from 1 to 20"),
                                    (CHIP % ('attack = { status = "brun" }', ""), 2, "did you mean 'burn'"),
                                    (CHIP % ('parts = { "canon", "tea" }', ""), 2, "did you mean 'cannon'"),
                                    (CHIP.replace("chips/arc", "chips/ark") % ("", ""), 2, "'chips/arc'"),
                                    (CHIP.replace('title = "Zap", ', "") % ("", ""), 2, "needs a 'title'"),
                                    (CHIP % ("", "function chip.ues() end"), 3, "the functions are: use"),
                                    (STATUS % ('stacking = "stak"', ""), 2, "'stack'"),
                                    (STATUS % ('mark = "marks/brn"', ""), 2, "'marks/burn'"),
                                    ('\nrequire("enemy_kit").boss { name = "b", phases = { 0.3, 0.6 } }', 2, "falling")]:
            with self.subTest(cause):
                self.write({"scene.toml": rehearsal('enemies = ["rocker"]'), "mine.lua": script})
                self.assert_contains(self.troupe("check", ".", status=2).stderr, f"mine.lua:{line}", cause)

    def test_a_slip_in_a_chip_is_told_and_crashes_no_fighter(self):
        for body, cause in [('function chip.use() kit.shoot { status = "brun" } end', "did you mean 'burn'"),
                            ('function chip.use() kit.inflict("brun") end', "did you mean 'burn'"),
                            ("function run() end", "can have no run()"), ("", "has no function use()")]:
            with self.subTest(body):
                self.write({"scene.toml": rehearsal('enemies = ["enemy"]', 'folder = ["zap A"]'), "zap.lua": CHIP % ("", body)})
                report = self.troupe("run", ".", "--autoplay", "--ticks", 300, status=1).stderr
                self.assert_contains(report, "zap.lua:2", cause)
                self.assertNotRegex(report, r"\((player|enemy)\) crashed")

    def test_a_status_that_could_never_pulse_is_told(self):
        self.write({"scene.toml": rehearsal('enemies = ["enemy"]', 'folder = ["zap A"]'),
                    "zap.lua": CHIP % ("", 'function chip.use() kit.inflict("hex") end'),
                    "hex.lua": STATUS % ("", "function status.pulse() end")})
        self.assert_contains(self.troupe("run", ".", "--autoplay", "--ticks", 300, status=1).stderr, "hex.lua:2", "`every`")

    def test_an_id_that_two_files_define_is_warned_of(self):
        encounter = '[encounter.x]\ntitle = "X"\nenemies = [{ kind = "rocker" }]\n'
        self.write({"scene.toml": rehearsal('encounter = "x"', content=["a.toml", "b.toml"]),
                    "a.toml": TOML_CHIP % ("swat", 1) + encounter + TOML_CHIP % ("cannon", 1),
                    "b.toml": "\n" + TOML_CHIP % ("swat", 2) + encounter + TOML_CHIP % ("zap", 1),
                    "zap.lua": CHIP % ("", "function chip.use() end")})
        report = self.troupe("run", ".", "--ticks", 1).stderr
        self.assertRegex(report, r"b.toml:2.*chip 'swat'.*a.toml:1")
        self.assertRegex(report, r"b.toml:8.*encounter 'x'.*a.toml:7")
        self.assertRegex(report, r"b.toml:11.*chip 'zap'.*zap.lua:2")
        self.assertNotIn("cannon", report)

    def test_an_enemy_that_is_no_fighter_is_warned_of(self):
        self.write({"scene.toml": rehearsal('enemies = ["ghost", "rocker"]', content=["x.toml"]),
                    "x.toml": '[encounter.x]\ntitle = "X"\nenemies = [{ kind = "popup" }, { kind = "wick" }]',
                    "ghost.lua": 'kind { name = "ghost" }'})
        report = self.troupe("run", ".", "--ticks", 1).stderr
        self.assertRegex(report, r"x.toml:3.*'popup'.*no fighter")
        self.assertRegex(report, r"ghost.lua:1.*'ghost'.*no fighter")
        self.assertEqual(report.count("no fighter"), 2)


if __name__ == "__main__":
    unittest.main()
