"""Keyboards of other countries, rebinding, typed text and full screen, in the real window."""

import os
import stat
import subprocess
import unittest

from desktop import DesktopTest, wait_until
from program import ProgramTest

# X11's codes for the keys that a keyboard of the USA has these on.
W, D, MINUS, Q = 25, 40, 20, 24
ECHO = '''kind { name = "echo" }
function on.command(key)
  if key.pressed then print(key.name) end
  if key.pressed and key.name == "shoot" then require("window").rebind("player", "up") end
end
function on.typed(typed) print("typed " .. typed.text) end
function on.axis(axis) print(axis.name, axis.value) end
function tick() draw.text { text = "{key:player.up}", size = 8 } draw.text { text = "Z", size = 8, at = vec(48, 0) } end'''


class Keys(DesktopTest, ProgramTest):
    def setUp(self):
        super().setUp()
        self.folder = self.home
        self.stage('[player]\nup = "At.W"\nright = "D"\nshoot = "Space"\nenter = "Enter"\naway = "FocusLost"')

    def stage(self, keys):
        self.write({"game/scene.toml": 'packages = ["input"]\ncontrols = "keys.toml"\nwindow = { size = [400, 200] }\n'
                                       'object = [{ name = "player", kind = "echo" }]', "game/keys.toml": keys, "game/echo.lua": ECHO})

    def use_layout(self, layout):
        self.desktop.xdotool("key", "Shift_L")  # The first key from xdotool would bring its own layout.
        subprocess.run(["setxkbmap", layout], env={**os.environ, "DISPLAY": self.desktop.name}, check=True)

    def shows_z(self, picture):
        cells = [[picture.row(y)[left:left + 96] for y in range(0, 144, 16)] for left in (0, 96)]
        return cells[0] == cells[1] and (255, 255, 255) in cells[0][0]

    def test_positions_work_on_every_layout_and_prompts_follow_it(self):
        self.addCleanup(self.use_layout, "us")
        game = self.play("game")
        settings = self.home / ".config/troupe/settings.toml"
        for volume, layout in zip((70, 60, 50), ("de", "ru", "fr")):
            self.use_layout(layout)
            game.press(W, MINUS)
            self.assertEqual(game.line(), "up")
            wait_until(lambda: settings.exists() and f"volume = {volume}" in settings.read_text())
        game.press(D)
        self.assertEqual(game.line(), "right")
        game.picture_where(self.shows_z)
        self.assertEqual({stat.S_IMODE(folder.stat().st_mode) for folder in (settings.parent, settings.parent.parent)}, {0o700})

    def test_a_key_that_is_rebound_is_kept_and_is_no_part_of_the_recording(self):
        game = self.play("game", "--record", "game.rec")
        game.press("space")
        self.assertEqual(game.line(), "shoot")
        game.picture_where(lambda picture: picture.at(300, 8) != picture.at(300, 300))
        game.press("z")
        game.picture_where(self.shows_z)
        game.press("w", "z", "Return")
        self.assertEqual([game.line(), game.line()], ["up", "enter"])
        self.desktop.ask_to_close(game.window)
        game.end()
        self.assertEqual(self.troupe("replay", "game.rec", "--verify").stdout.split(), ["shoot", "up", "enter"])
        game = self.play("game")
        game.press("z")
        self.assertEqual(game.line(), "up")

    def test_typed_text_and_axes_travel_in_recordings(self):
        self.stage('[player]\nname = "Text"\nenter = "Enter"')
        self.write({"in.txt": '1 player steer at -0.5\n1 player types text "a b"'})
        game = self.play("game", "--record", "game.rec", "--input", "in.txt")
        seen = [game.line(), game.line()]
        game.press("m", "Return", "shift+n")
        seen += [game.line() for _ in range(3)]
        self.assertEqual(seen, ["steer\t-0.5", "typed a b", "typed m", "enter", "typed N"])
        self.desktop.ask_to_close(game.window)
        game.end()
        self.assertEqual(self.troupe("replay", "game.rec", "--verify").stdout.splitlines(), seen)
        self.assertFalse((self.home / ".config/troupe/settings.toml").exists())

    def test_full_screen_the_remembered_size_and_the_focus(self):
        game = self.play("game")
        self.desktop.xdotool("windowsize", "--sync", game.window, 500, 300)
        for keys, width in (("F11", 1000), ("alt+Return", 500)):
            game.press(keys)
            wait_until(lambda: f"WIDTH={width}\n" in self.desktop.xdotool("getwindowgeometry", "--shell", game.window))
        self.desktop.xdotool("windowunmap", "--sync", game.window)
        self.assertEqual(game.line(), "away")
        self.desktop.ask_to_close(game.window)
        game.end()
        self.assertEqual(self.play("game").picture().width, 500)


if __name__ == "__main__":
    unittest.main()
