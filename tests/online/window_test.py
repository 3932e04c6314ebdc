"""Online games in the real window, under Xvfb. The other side is headless."""

import gzip
import unittest

from desktop import DesktopTest
from peers import CODE, COUNTER, OnlineTest


class Windows(DesktopTest, OnlineTest):
    def setUp(self):
        super().setUp()
        self.folder = self.home

    def test_a_guest_plays_with_the_hosts_bindings(self):
        self.write({**COUNTER, "game/keys.toml": '[player]\nwave = "Q"\n[a]\ncheat = "Q"'})
        self.write({"game/scene.toml": 'controls = "keys.toml"' + COUNTER["game/scene.toml"]})
        host, address = self.host("game")
        (self.folder / "game/keys.toml").unlink()
        guest = self.play(address, "--code", CODE, command="join")
        guest.picture_where(lambda picture: picture.at(300, 200) == (0x10, 0x12, 0x1c))
        host.prints("60")
        guest.press("q")
        host.prints("b\twave")
        self.desktop.ask_to_close(guest.window)
        self.assertEqual(guest.end()[0], 0)
        host.tells("'second' has left")
        host.end()
        self.assertNotIn("cheat", str(host.printed))

    def test_the_title_screen_joins_a_match_and_brings_its_folder_but_records_no_code(self):
        host, address = self.host("match")
        game = self.play("--record", "title.rec")
        game.picture_where(lambda picture: (0x9c, 0x20, 0x40) in picture.row(306)[400:560])
        game.press(*["Down"] * 6, "Return")
        game.picture_where(lambda picture: picture.at(80, 400) == (0x2a, 0x1b, 0x45) == picture.at(880, 80))
        game.press("Down", "Return")
        self.desktop.xdotool("type", f"{address}\t{CODE}x")
        game.press("BackSpace", "Return", "Return")
        host.tells("Playing as")
        game.picture_where(lambda picture: picture.at(480, 400) != (0x2a, 0x1b, 0x45) == picture.at(80, 400))
        self.desktop.ask_to_close(game.window)
        self.assertEqual(game.end()[0], 0)
        host.end()
        recordings = [gzip.decompress(file.read_bytes()) for file in self.home.rglob("*.rec")]
        self.assertEqual(len(recordings), 3)
        self.assertNotIn(CODE.encode(), b"".join(recordings))
        self.assertIn(b'"to":"right_trunk"', gzip.decompress((self.home / "host.rec").read_bytes()))


if __name__ == "__main__":
    unittest.main()
