"""A real mouse on a real window, under Xvfb."""

import unittest

from desktop import DesktopTest

RED = (255, 0, 0)
SCENE = """
window = { size = [400, 200] }
[[object]]
name = "big"
kind = "target"
position = { x = 12, y = 6 }
radius = 0.8
[[object]]
name = "small"
kind = "target"
position = { x = 12.4, y = 6 }
radius = 0.2
color = 0xff0000
"""
TARGET = """
kind { name = "target", has = { position = {} }, vars = { radius = 1.0, color = 0x0000ff } }
local camera = { offset = vec(10, 5), scale = 100 }
function tick()
  draw.camera(camera)
  draw.circle { radius = self.radius, color = self.color }
end
function on.pointer(pointer)
  if pointer.action ~= "press" then return end
  print(("%s %s %.1f %.1f"):format(self.name, pointer.button, pointer.at.x, pointer.at.y))
  if pointer.button == "right" then camera = { offset = vec(11, 4), scale = 50 } end
end
"""


class PointerTest(DesktopTest):
    def click(self, game, x, y, button=1):
        self.desktop.xdotool("mousemove", "--window", game.window, x, y, "click", button)

    def test_a_click_reaches_the_topmost_object_with_the_window_resized_and_the_camera_moved(self):
        (self.home / "scene.toml").write_text(SCENE)
        (self.home / "target.lua").write_text(TARGET)
        game = self.play(self.home)
        # The view is now 1.5 times its size, under a bar of 100 pixels.
        self.desktop.xdotool("windowmove", game.window, 30, 20, "windowsize", game.window, 600, 500)
        game.picture_where(lambda picture: picture.height == 500 and picture.at(360, 250) == RED)
        self.click(game, 360, 250, button=3)
        self.assertEqual(game.line(), "small right 12.4 6.0")

        game.picture_where(lambda picture: picture.at(105, 250) == RED)
        self.click(game, 360, 250)
        self.click(game, 60, 220)
        self.assertEqual(game.line(), "big left 11.8 5.6")
        self.click(game, 105, 250)
        self.assertEqual(game.line(), "small left 12.4 6.0")

    def test_a_host_program_hears_of_ticks_and_frames(self):
        (self.home / "scene.toml").write_text('packages = ["hooks", "scenery"]\n[[object]]\nkind = "caption"\ntext = "A"')
        game = self.play(self.home, program="TROUPE_ECHO")
        self.assertCountEqual([game.line(), game.line()], ["after tick 3", "after a frame with figures"])


if __name__ == "__main__":
    unittest.main()
