"""An author edits a script while it plays in the real window."""

import unittest

from desktop import DesktopTest

SCRIPT = """component("health", { hp = 100 })
kind { name = "imp", has = { health = {} } }
function on.command(key)
  if not key.pressed then return end
  self.health.hp = self.health.hp - 1
  print("WORD " .. self.health.hp)
end
function start() print("ready") end
"""


class LiveReload(DesktopTest):
    def save(self, text):
        (self.home / "imp.lua~").write_text(text)
        (self.home / "imp.lua~").rename(self.home / "imp.lua")

    def test_new_behaviour_has_the_old_hp_and_a_syntax_error_stops_nothing(self):
        (self.home / "scene.toml").write_text('[[object]]\nname = "player"\nkind = "imp"')
        self.save(SCRIPT.replace("WORD", "old"))
        game = self.play(self.home)
        self.assertEqual(game.line(), "ready")
        game.press("space")
        self.assertEqual(game.line(), "old 99")

        self.save(SCRIPT.replace("WORD", "new"))
        game.error_containing("reloaded")
        game.press("space")
        self.assertEqual(game.line(), "new 98")

        calm = game.picture()
        self.save(SCRIPT + "function (")
        game.error_containing("imp.lua:9")
        game.picture_where(lambda picture: picture.rgb != calm.rgb)
        game.press("space")
        self.assertEqual(game.line(), "new 97")


if __name__ == "__main__":
    unittest.main()
