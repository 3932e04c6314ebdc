"""The real window, under Xvfb. The object "player" prints each command that reaches it."""

import json
import os
import shutil
import signal
import unittest
from pathlib import Path

from desktop import Desktop, DesktopTest, wait_until
from picture import Picture

SHIPPED = Path(__file__).resolve().parents[2] / "assets"
BLACK, GREEN, RED, BLUE, WHITE = (0, 0, 0), (0, 128, 0), (255, 0, 0), (0, 0, 255), (255, 255, 255)

SCENE = """
packages = ["echo", "scenery"]
assets = ["art"]
controls = "keys.toml"
window = { size = [200, 400], background = 0x008000 }
[[object]]
name = "player"
kind = "echo"
[[object]]
kind = "picture"
image = "stripes"
position = { x = 190, y = 320 }
[[object]]
kind = "caption"
text = "Zoë → 42"
outline = true
position = { x = 10, y = 80 }
"""
KEYS = """
[player]
shoot = "space"
left = "LEFT"
done = "Enter"
trip = "T"
hang = "H"
ring = "R"
"""


def stripes_of(picture):
    """One letter for each pixel of the row that crosses the sprite."""
    letters = {BLACK: "#", GREEN: ".", RED: "r", BLUE: "b", WHITE: "w"}
    return "".join(letters.get(colour, "~") for colour in picture.row(picture.height * 4 // 5))


def shows_trouble(picture):
    red, green, _ = picture.at(6, 6)
    return red > green + 40


class WindowTest(DesktopTest):
    def setUp(self):
        super().setUp()
        (self.home / "art").mkdir()
        shutil.copy(SHIPPED / "duel/win.wav", self.home / "art/bell.wav")
        self.paint_stripes(RED, WHITE)
        self.save("scene.toml", SCENE)
        self.save("keys.toml", KEYS)

    def save(self, name, content):
        """As editors do: by renaming."""
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / ".draft").write_bytes(content if isinstance(content, bytes) else content.encode())
        os.replace(self.home / ".draft", self.home / name)

    def paint_stripes(self, first, second):
        self.save("art/stripes.png", Picture(40, 10, bytes(first + second) * 200).png())

    def start(self, *flags, **variables):
        game = self.play(self.home, "--json", *flags, program="TROUPE_ECHO", **variables)
        self.assertEqual(game.line(), "ready")
        return game

    def heard(self, game):
        """The commands so far. Events keep their order, so one last key shows that no more are on their way."""
        game.press("Return")
        lines = game.lines_until("done down")
        self.assertEqual(game.line(), "done up")
        return lines

    def assert_ends_cleanly(self, game):
        status, output, errors = game.end()
        self.assertEqual((status, errors), (0, []))
        self.assertEqual(json.loads(output[-1])["objects"], 3)

    def test_taps_shorter_than_a_tick_each_count_once(self):
        game = self.start()
        # While the game is stopped the taps pile up, so they certainly come within one frame.
        game.process.send_signal(signal.SIGSTOP)
        game.press("--delay", "6", *["space", "Left"] * 10)
        game.process.send_signal(signal.SIGCONT)
        self.assertEqual(self.heard(game), ["shoot down", "shoot up", "left down", "left up"] * 10)

    def test_key_repeat_adds_nothing(self):
        game = self.start()
        self.desktop.xdotool("keydown", "space", "sleep", "1", "keyup", "space")
        self.assertEqual(self.heard(game), ["shoot down", "shoot up"])

    def test_losing_the_focus_releases_held_keys(self):
        game = self.start()
        self.desktop.xdotool("keydown", "Left")
        self.addCleanup(self.desktop.xdotool, "keyup", "Left")
        self.assertEqual(game.line(), "left down")
        self.desktop.xdotool("windowfocus", 0)
        self.assertEqual(game.line(), "left up")
        self.desktop.xdotool("keyup", "Left")
        game.focus()
        self.assertEqual(self.heard(game), [])

    def test_the_users_file_remaps_keys(self):
        self.save(".config/troupe/controls/keys.toml", "[player]\nshoot = 'z'")
        game = self.start()
        game.press("space", "z", "Left")
        self.assertEqual(self.heard(game), ["shoot down", "shoot up", "left down", "left up"])

    def test_a_resized_window_keeps_its_shape_and_crisp_pixels(self):
        game = self.start()
        self.desktop.xdotool("windowmove", game.window, 0, 0, "windowsize", game.window, 500, 600)
        # At 1.5 pixels to a texel, each stripe has a pure pixel and shares one. The sprite's end is behind the bar.
        expected = "#" * 100 + "." * 255 + "r~w" * 15 + "#" * 100
        game.picture_where(lambda picture: stripes_of(picture) == expected)

    def test_the_screenshot_is_what_the_window_shows(self):
        game = self.start("--screenshot", self.home / "shot.png")
        shown = game.picture_where(lambda picture: "rwrw" in stripes_of(picture))
        self.desktop.ask_to_close(game.window)
        self.assert_ends_cleanly(game)
        self.assertTrue(Picture.of_screenshot(self.home / "shot.png") == shown)

    def test_a_crowd_is_shown_as_one_of_it_would_be(self):
        # So many are filled by the canvas where OpenGL is software, and one by OpenGL itself.
        lone = self.start()
        shown = lone.picture_where(lambda picture: "rwrw" in stripes_of(picture))
        self.desktop.ask_to_close(lone.window)
        self.assert_ends_cleanly(lone)
        self.save("scene.toml", SCENE.replace('kind = "picture"', 'kind = "picture"\ncount = 21000'))
        self.start().picture_where(lambda picture: picture == shown)

    def test_every_way_of_ending_is_clean(self):
        endings = {
            "the close button": lambda game: self.desktop.ask_to_close(game.window),
            "a destroyed window": lambda game: self.desktop.xdotool("windowclose", game.window),
            "Ctrl-C": lambda game: game.process.send_signal(signal.SIGINT),
            "SIGTERM": lambda game: game.process.terminate(),
        }
        for name, end in endings.items():
            with self.subTest(name):
                game = self.start()
                end(game)
                self.assert_ends_cleanly(game)

    def test_an_object_that_never_returns_is_named_and_the_window_still_closes(self):
        game = self.start()
        game.press("h")
        self.assertEqual(game.line(), "hanging")
        self.desktop.ask_to_close(game.window)
        self.assertRegex(game.error_containing("waiting for"), r"'player' \(echo, declared at .*main\.cpp:\d+\), in tick")
        self.assertEqual(game.end()[0], 1)

    def test_a_lost_display_is_reported(self):
        self.desktop = Desktop()
        game = self.start()
        self.desktop.stop()
        self.assertEqual(game.end(), (1, [], ["troupe: the connection to the display was lost"]))

    def test_a_crash_is_shown_and_the_object_restarted(self):
        game = self.start()
        game.picture_where(lambda picture: picture.at(6, 6) == GREEN)
        self.desktop.xdotool("keydown", "t")
        self.addCleanup(self.desktop.xdotool, "keyup", "t")
        self.assertEqual(game.line(), "ready")
        self.assertRegex(game.error_containing("tripped"), r"main\.cpp:\d+")
        game.picture_where(shows_trouble)
        self.desktop.ask_to_close(game.window)
        self.assertEqual(game.end()[0], 1)

    def test_saved_files_take_effect_and_bad_ones_leave_the_game_playing(self):
        game = self.start()
        self.save("keys.toml", KEYS.replace("space", "spaec"))
        self.assertIn("keys.toml:3", game.error_containing("did you mean 'Space'?"))
        game.picture_where(shows_trouble)
        game.press("space")
        self.assertEqual(self.heard(game), ["shoot down", "shoot up"])

        self.paint_stripes(BLUE, WHITE)
        self.save("keys.toml", KEYS.replace("space", "x"))
        game.picture_where(lambda picture: "bwbw" in stripes_of(picture) and not shows_trouble(picture))
        game.press("space", "x")
        self.assertEqual(self.heard(game), ["shoot down", "shoot up"])

    def test_sounds_play_unless_muted_and_that_is_remembered(self):
        recording = self.home / ".heard.wav"  # Hidden, or its coming would reload the scene.
        self.save("openal.conf", f"[general]\nsample-type = int16\ndither = false\n[wave]\nfile = {recording}")
        # SFML 3 has no OpenAL.
        self.save(".asoundrc", f'pcm.!default {{ type file slave.pcm null file "{recording}" format raw }}')

        def audible():
            return any(recording.read_bytes()[100:])

        def ring(*keys):
            game = self.start(ALSOFT_DRIVERS="wave", ALSOFT_CONF=str(self.home / "openal.conf"))
            game.press(*keys, "r")
            self.heard(game)
            return game

        for keys in (("minus", "m"), ()):
            game = ring(*keys)
            half_a_second_on = recording.stat().st_size + 100_000
            wait_until(lambda: recording.stat().st_size > half_a_second_on)
            game.process.terminate()
            self.assert_ends_cleanly(game)
            self.assertFalse(audible())
        settings = self.home / ".config/troupe/settings.toml"
        self.assertLessEqual({"volume = 70", "muted = true"}, set(settings.read_text().splitlines()))
        ring("m")
        wait_until(audible)

    def test_no_audio_device_is_no_error_and_no_noise(self):
        self.save("openal.conf", "[alsa]\ndevice = no-such-card")
        game = self.start(ALSOFT_DRIVERS="alsa", ALSOFT_CONF=str(self.home / "openal.conf"))
        game.press("r")
        self.assertEqual(self.heard(game), ["ring down", "ring up"])
        game.process.terminate()
        self.assert_ends_cleanly(game)


if __name__ == "__main__":
    unittest.main()
