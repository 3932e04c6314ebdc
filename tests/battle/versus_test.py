"""The shipped scene `versus`, with no window."""

import json
import re
import unittest

from program import LAYOUTS_FOR_LONG_RUNS, ProgramTest

RESULT = r"(PIP WINS|PIM WINS|A DRAW) after \d+:\d\d\.\d"
SCENE = 'packages = ["battle"]\nobject = [{ kind = "battle:versus" }]'
PLAYING = """
    local function await(name, screen)
      local function open() return world.get(name) and world.get(name).menu.screen == screen end
      expect(wait_until(open, 300), true)
      wait(40) -- A screen is deaf at first.
    end

    local function defeat(side)
      await("left_menu", "chooser")
      press("left_menu", "start")
      press("right_menu", "start")
      wait(40)
      send(side .. "_player", "hit", { damage = 999 })
      await("menu", "results")
    end
"""


class Versus(ProgramTest):
    def play(self, body):
        self.write({"scene.toml": SCENE, "a_test.lua": f'{PLAYING} test("it", {{ scene = true }}, function() {body} end)'})
        self.troupe("test", ".")

    def test_bots_play_both_sides_with_chips_for_as_long_as_asked_and_leave_no_file(self):
        done = self.troupe("run", "versus", "--autoplay", "--ticks", 12000, "--json")
        self.assertGreaterEqual(len(re.findall(RESULT, done.stdout)), 2)
        self.assertEqual(json.loads(done.stdout.splitlines()[-1])["ticks"], 12000)
        self.assertNotIn("warning", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

        self.troupe("run", "versus", "--autoplay", "--ticks", 900, "--trace", "trace.jsonl")
        events = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        users = {event["to"] for event in events if event.get("type") == "command" and event["fields"]["name"] == "chip"}
        self.assertEqual(users, {"left_player", "right_player"})

    def test_it_is_the_same_in_every_layout_and_replays(self):
        run = ("run", "versus", "--autoplay", "--ticks", 1500, "--record", "game.rec")
        self.assertEqual(len({self.summary(*run, *layout)["hash"] for layout in LAYOUTS_FOR_LONG_RUNS}), 1)
        self.troupe("replay", "game.rec", "--verify")

    def test_either_side_or_the_shared_keys_call_a_rematch(self):
        self.play("""
            for _, menu in ipairs { "left_menu", "right_menu", "menu" } do
              defeat("left")
              expect(world.get("menu").bout.winner, "right")
              press("menu", "back")
              wait(200)
              expect(world.get("battle").bout.phase, "over")
              press(menu, "confirm")
              wait(10)
              expect(world.get("battle").bout.phase, "opening")
              expect({ world.get("left_player").health.hp, world.get("right_player").health.hp }, { 400, 400 })
            end""")

    def test_leaving_the_stage_and_quitting(self):
        keys = ("60 left_menu start", "60 right_menu start", "120 battle pause", "130 menu down", "140 menu confirm",
                "200 menu down", "210 right_menu confirm")
        self.write({"keys.txt": "".join(f"{key} down\n" for key in keys)})
        self.assertLess(self.summary("run", "versus", "--input", "keys.txt", "--ticks", 1000)["ticks"], 220)

    def test_with_no_display_bots_play_one_fight_as_text(self):
        output = self.troupe("play", "versus").stdout
        self.assertIn("player 400", output)
        self.assertEqual(len(re.findall(RESULT, output)), 1)

    def test_a_users_scene_and_kind_of_that_name_win(self):
        self.write({"versus/scene.toml": 'packages = ["battle"]\nobject = [{ kind = "versus" }, { kind = "battle:versus" }]',
                    "versus/versus.lua": """
                        kind { name = "versus" }
                        function run() wait(5) print("mine", world.get("left_player").kind) quit() end"""})
        done = self.troupe("run", "versus", "--ticks", 100)
        self.assertEqual(done.stdout, "mine\tplayer\n")
        self.assertNotIn("warning", done.stderr)


if __name__ == "__main__":
    unittest.main()
