"""Recording in the real window, the replay's controls, and the inspector, under Xvfb."""

import unittest

from desktop import DesktopTest
from recorded import RecordingTest, summary_of

GOLD = (255, 205, 90)
SCENE = 'window = { size = [450, 250] }\n[[object]]\nname = "player"\nkind = "lamp"'
# Its red is the tick, so a picture says where a replay is.
LAMP = """
kind { name = "lamp", has = { position = { x = 225, y = 125 } }, vars = { presses = 0 } }
function start() print("ready") end
function tick() draw.circle { radius = 100, color = (world.tick % 256) * 0x10000 + 0xff } end
function on.command(key)
  if key.pressed then self.presses = self.presses + 1 print("WORD " .. key.name) end
end
function on.pointer(pointer) if pointer.action == "press" then print("clicked") end end
"""


class WindowTest(DesktopTest, RecordingTest):
    def setUp(self):
        super().setUp()
        self.folder = self.home
        self.write({"game/scene.toml": SCENE, "game/lamp.lua": LAMP.replace("WORD", "old")})

    def close(self, game, seen=()):
        """Returns all of its standard output, given the lines that have been read already."""
        self.desktop.ask_to_close(game.window)
        status, output, errors = game.end()
        self.assertEqual(status, 0, errors)
        return "\n".join([*seen, *output])

    def click(self, game, x, y):
        self.desktop.xdotool("mousemove", "--window", game.window, x, y, "click", 1)

    def wait_for_tick(self, game, tick):
        game.picture_where(lambda picture: picture.at(400, 200) == (tick, 0, 255))


class Recording(WindowTest):
    def test_real_keys_are_kept_unasked_and_the_oldest_games_make_room(self):
        kept = self.home / ".local/share/troupe/recordings"
        self.write({kept / name: "" for name in ["mine.rec", *(f"2020-01-{day}T120000.000Z.rec" for day in range(10, 20))]})
        game = self.play("game", "--json")
        game.press("space", "Up", "Left")
        seen = [game.line() for _ in range(4)]
        self.assertEqual(seen, ["ready", "old shoot", "old up", "old left"])
        output = self.close(game, seen)
        names = sorted(file.name for file in kept.iterdir())
        self.assertEqual((len(names), names[0][:10], names[-1]), (11, "2020-01-11", "mine.rec"))
        self.assert_replays(output, kept / names[-2], golden="keys")
        self.assertEqual(summary_of(self.troupe("replay", "--json").stdout), summary_of(output))

    def test_a_live_reload(self):
        game = self.play("game", "--json", "--record", "game/game.rec", "--trace", "trace.jsonl")
        game.press("space")
        seen = [game.line(), game.line()]
        self.write({"new.lua": LAMP.replace("WORD", "new").replace("presses + 1", "presses + 10")})
        (self.home / "new.lua").rename(self.home / "game/lamp.lua")
        game.error_containing("reloaded")
        game.press("space")
        seen.append(game.line())
        self.assertEqual(seen, ["ready", "old shoot", "new shoot"])
        self.assert_replays(self.close(game, seen), "game/game.rec", golden="reload")

        replay = self.play("game/game.rec", command="replay")
        self.assertEqual([replay.line() for _ in seen], seen)
        replay.press("Home", "End")
        self.close(replay)

    def test_a_recording_beside_the_scripts_is_no_reason_to_reload(self):
        _, _, errors = self.play("game", "--record", "game/game.rec", "--ticks", 60).end()
        self.assertEqual([entry["entry"] for entry in self.entries("game/game.rec")[1:]].count("load"), 1, errors)

    def test_a_saved_campaign_is_in_the_recording_and_a_replay_leaves_the_save_alone(self):
        self.write({".local/share/troupe/saves/understudy.toml": "damaged"})
        game = self.play("--json", "--record", "game.rec")
        game.error_containing("Your save could not be read")
        first = game.picture()
        game.picture_where(lambda picture: picture.rgb != first.rgb)
        output = self.close(game)
        self.write({".local/share/troupe/saves/understudy.toml": "damaged again"})
        self.assertIn("input", {event["event"] for event in self.assert_replays(output)})
        self.assertEqual((self.home / ".local/share/troupe/saves/understudy.toml").read_text(), "damaged again")


class Replaying(WindowTest):
    def test_step_and_seek_both_ways(self):
        self.troupe("run", "game", "--ticks", 250, "--record", "game.rec")
        game = self.play("game.rec", "--at", 100, command="replay")
        self.wait_for_tick(game, 100)
        for key, tick in (("Right", 101), ("Left", 100), ("Left", 99), ("End", 250), ("Home", 1)):
            game.press(key)
            self.wait_for_tick(game, tick)
        self.click(game, 530, game.picture().height - 15)
        game.picture_where(lambda picture: 100 < picture.at(400, 200)[0] < 150)
        game.press("Up", "Up", "space")
        self.wait_for_tick(game, 250)
        game.press("Escape")
        self.assertEqual(game.end()[:2], (0, ["ready"]))


class GoingBack(WindowTest):
    def test_the_past_is_edited_and_the_recording_holds_the_game_as_it_finally_went(self):
        game = self.play("game", "--json", "--record", "game.rec")
        self.assertEqual(game.line(), "ready")
        game.press("space", "Up")
        self.assertEqual([game.line(), game.line()], ["old shoot", "old up"])
        game.press("F5", "F5", "F5")
        game.picture_where(lambda picture: picture.at(240, 130) == (1, 0, 255) and picture.at(880, 480) == (20, 22, 34))
        self.write({"new.lua": LAMP.replace("WORD", "new")})
        (self.home / "new.lua").rename(self.home / "game/lamp.lua")
        game.press("F2")
        seen = ["ready", game.line(), game.line()]
        self.assertEqual(seen, ["ready", "new shoot", "new up"])
        self.assert_replays(self.close(game, seen), golden="edited-past")

    def test_one_key_goes_to_the_tick_before_a_crash(self):
        self.write({"game/lamp.lua": LAMP + 'function run() wait(20) assert(world.tick ~= 21, "fused") end'})
        game = self.play("game")
        game.error_containing("fused")
        game.picture_where(lambda picture: picture.at(400, 200)[0] > 21)  # The window has heard of it too.
        game.press("F4")
        game.picture_where(lambda picture: picture.at(240, 130) == (20, 0, 255) and GOLD in picture.row(162)[250:290])
        game.press("F6")
        game.picture_where(lambda picture: picture.at(240, 130) == (19, 0, 255))

    def test_a_game_goes_on_from_where_it_was_closed(self):
        self.write({"game/lamp.lua": LAMP.replace('"WORD " .. key.name', "self.presses")})
        game = self.play("game", "--resume", "--json")
        game.error_containing("there is no game of this scene to resume")
        game.press("space")
        seen = [game.line(), game.line()]
        closed_at = summary_of(self.close(game))["ticks"]

        game = self.play("game", "--resume", "--json", "--record", "game.rec")
        game.error_containing(f"resuming at tick {closed_at}")
        game.press("space")
        seen.append(game.line())
        self.assertEqual(seen, ["ready", "1", "2"])
        self.assert_replays(self.close(game, seen))


class Inspecting(WindowTest):
    def test_pausing_stepping_clicking_and_typing_leave_the_run_as_it_was(self):
        game = self.play("game", "--json", "--seed", 1, "--record", "game.rec")
        self.desktop.xdotool("mousemove", 999, 599)
        self.assertEqual(game.line(), "ready")
        game.press("F2")
        game.picture_where(lambda picture: picture.at(880, 480) == (20, 22, 34))
        self.click(game, 240, 130)
        paused = game.picture_where(lambda picture: GOLD in picture.row(162)[250:290]).at(240, 130)[0]
        game.press("F3")
        game.picture_where(lambda picture: picture.at(240, 130)[0] == (paused + 1) % 256)

        self.click(game, 600, 15)
        listed = game.picture_where(lambda picture: any(picture.at(x, 16) == (255, 255, 255) for x in range(548, 556)))
        game.press("z", "space", "Up")
        game.picture_where(lambda picture: picture.row(36)[540:] != listed.row(36)[540:])
        game.press("F1")
        game.picture_where(lambda picture: picture.at(880, 480) != (20, 22, 34))
        output = self.close(game)
        self.assertNotIn("command", [entry.get("type") for entry in self.entries()])
        unwatched = self.troupe("run", "game", "--ticks", summary_of(output)["ticks"], "--json").stdout
        self.assertEqual((output.splitlines()[:-1], summary_of(output)), ([], summary_of(unwatched)))


if __name__ == "__main__":
    unittest.main()
