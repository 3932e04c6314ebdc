"""The screens round the game, in the real window and from the title screen."""

import tomllib
import unittest

from desktop import DesktopTest, wait_until

VELVET, PLUM = (0x9C, 0x20, 0x40), (0x2A, 0x1B, 0x45)
SECOND_COLUMN = ["The Tour", "Sparring", "Practice", "The Book", "Replays", "Mods", "Options"]


def showing(colour, x, y):
    return lambda picture: picture.at(int((x + 0.5) * picture.width / 480), int((y + 0.5) * picture.width / 480)) == colour


def title_at(item):
    return showing(VELVET, 430, 153 + 14 * SECOND_COLUMN.index(item))


def row(number):
    return showing(VELVET, 280, 36 + 14 * number)


shelf = showing(PLUM, 30, 120)


class Screens(DesktopTest):
    def visit(self, item):
        game = self.play("--json")
        game.picture_where(showing(VELVET, 290, 153))
        game.press("Right", *["Down"] * SECOND_COLUMN.index(item))
        game.picture_where(title_at(item))
        game.press("Return")
        return game

    def leave(self, game, item):
        game.press("Escape")
        game.picture_where(title_at(item))
        self.close(game)

    def close(self, game):
        self.desktop.ask_to_close(game.window)
        status, _, errors = game.end()
        self.assertEqual((status, [line for line in errors if not line.startswith("reloaded")]), (0, []))

    def test_options_are_kept(self):
        game = self.visit("Options")
        game.picture_where(row(1))
        game.press("Left")
        settings = self.home / ".config/troupe/settings.toml"
        wait_until(settings.exists)
        self.close(game)
        self.assertEqual(tomllib.loads(settings.read_text())["volume"], 70)

    def test_a_mod_is_switched_off(self):
        mods = self.home / ".local/share/troupe/mods"
        (mods / "wasps").mkdir(parents=True)
        (mods / "wasps/mod.toml").write_text('name = "wasps"\nversion = "1.0"\n')
        game = self.visit("Mods")
        game.picture_where(lambda picture: shelf(picture) and row(1)(picture))
        game.press("Return")
        wait_until(mods.with_name("mods-off").joinpath("wasps").exists)
        self.leave(game, "Mods")

    def test_an_earlier_game_is_watched(self):
        game = self.visit("The Book")
        game.picture_where(row(1))
        self.leave(game, "The Book")
        game = self.visit("Replays")
        game.picture_where(shelf)
        game.press("Return")
        game.picture_where(lambda picture: not shelf(picture))
        game.press("Escape")
        game.picture_where(shelf)
        self.leave(game, "Replays")


if __name__ == "__main__":
    unittest.main()
