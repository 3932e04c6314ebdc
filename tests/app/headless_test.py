"""`troupe play` and --screenshot on a machine with no display."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from picture import Picture

SCENE = """packages = ["scenery"]
assets = ["art"]
window = { size = [1280, 10], background = 0x000080 }
[[object]]
kind = "picture"
position = { x = 5, y = 5 }
image = "dot"
"""


class Headless(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / "art").mkdir()
        (self.home / "art/dot.png").write_bytes(Picture(2, 2, b"\xff\0\0" * 4).png())
        (self.home / "scene.toml").write_text(SCENE)

    def troupe(self, *arguments, **variables):
        return subprocess.run([os.environ["TROUPE"], *arguments], env={"HOME": str(self.home), **variables},
                              cwd=self.home, capture_output=True, text=True, timeout=120, check=False)

    def assert_refused(self, result, *texts):
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        for text in texts:
            self.assertIn(text, result.stderr)

    def test_play_says_so_and_shows_the_bot_as_text(self):
        for variables in ({}, {"DISPLAY": ""}, {"DISPLAY": "not a display"}):
            with self.subTest(variables):
                result = self.troupe("play", "duel", **variables)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn("there is no display", result.stderr)
                self.assertIn(". P . | . E .", result.stdout)
                self.assertRegex(result.stdout, r"enemy 0 HP\n(.*\n){3}You win")
        self.assertFalse((self.home / ".config").exists())

    def test_play_with_no_scene_plays_a_battle(self):
        result = self.troupe("play", "--ticks", "900", "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertGreater(json.loads(result.stdout.splitlines()[-1])["messages"], 10)

    def test_the_bot_plays_only_when_asked(self):
        self.assertEqual(self.troupe("run", "duel").stdout, "You lose.\n")
        self.assertRegex(self.troupe("run", "duel", "--autoplay").stdout, r"^You win")

    def test_a_bad_key_name_is_refused(self):
        (self.home / "mine.toml").write_text("[player]\nshoot = 'Spcae'")
        self.assert_refused(self.troupe("play", "duel", "--controls", "mine.toml"), "mine.toml:2", "'Space'")
        self.assert_refused(self.troupe("play", "duel", "--controls", "mien.toml"), "mine.toml")
        (self.home / "scene.toml").write_text("controls = 'mine.toml'\n" + SCENE)
        for command in ("play", "run"):
            self.assert_refused(self.troupe(command, ".", "--ticks", "1"), "mine.toml:2", "'Space'")

    def test_a_mistake_in_scenery_is_refused_at_its_line(self):
        for text, message in {
            SCENE.replace('"dot"', '"dott"'): "scene.toml:7: unknown sprite 'dott'; did you mean 'dot'?",
            SCENE.replace('image = "dot"', ""): "scene.toml:4: a picture needs an 'image'",
            SCENE + "animation = 'idle'": "scene.toml:8: unknown animation 'idle'",
            SCENE + "frame = 1": "scene.toml:8: the sprite 'dot' has frames 0 to 0",
            SCENE + "tint = -1": "scene.toml:8: a colour is",
            SCENE + "[[object]]\nkind = 'caption'\nalign = 'centre'": "scene.toml:10: unknown alignment 'centre'; did",
            SCENE + "[[object]]\nkind = 'caption'\nsize = 0": "scene.toml:10: the size of text is at least 1",
        }.items():
            with self.subTest(message):
                (self.home / "scene.toml").write_text(text)
                self.assert_refused(self.troupe("run", ".", "--ticks", "1"), message)

    def test_a_screenshot_needs_no_display(self):
        for command in ("run", "play"):
            result = self.troupe(command, ".", "--ticks", "2", "--screenshot", f"{command}.png")
            self.assertEqual(result.returncode, 0, result.stderr)
            row = Picture.of_screenshot(self.home / f"{command}.png").row(5)[3:7]
            self.assertEqual(row, [(0, 0, 128), (255, 0, 0), (255, 0, 0), (0, 0, 128)])

    def test_a_screenshot_that_cannot_be_written_is_refused_before_the_run(self):
        (self.home / "folder.png").mkdir()
        before = (self.home / "art/dot.png").read_bytes()
        for file, cause in {"nowhere/a.png": "no folder", "scene.toml": "must end in .png", "folder.png": "not a file",
                            "art/../art/dot.png": "the scene's sprite"}.items():
            # This scene never ends, so a refusal that came after the run would never come.
            self.assert_refused(self.troupe("run", ".", "--screenshot", file), file, cause)
        self.assertEqual((self.home / "art/dot.png").read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
