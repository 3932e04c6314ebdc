"""The duel in the real window, with real key presses."""

import json
import time
import unittest

from desktop import PATIENCE, DesktopTest

WINNERS_YELLOW = (0xFF, 0xF0, 0x60)


def shows_win(picture):
    return picture.row(picture.height // 10).count(WINNERS_YELLOW) > picture.width // 20


class DuelInTheWindow(DesktopTest):
    def fight(self, game):
        """The enemy comes into the player's row to shoot, so steady fire wins without any timing. Should a starved
        machine drop enough shots to lose, there is always the rematch."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            game.press(*["space"] * 8)
            if game.output.empty():
                continue
            verdict = game.line()
            if verdict != "You lose.":
                return verdict
            game.press("Return")
        return "out of time"

    def test_keys_win_the_duel(self):
        game = self.play("duel", "--seed", 1, "--json")
        self.assertRegex(self.fight(game), r"^You win, with \d+ HP left\.$")
        game.picture_where(shows_win)
        game.press("Return")
        game.picture_where(lambda picture: not shows_win(picture))
        game.press("Escape")
        status, output, errors = game.end()
        self.assertEqual((status, errors), (0, []))
        self.assertEqual(json.loads(output[-1])["crashes"], 0)


if __name__ == "__main__":
    unittest.main()
