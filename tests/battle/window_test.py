"""Understudy in the real window, with real key presses, and from the command line."""

import json
import os
import subprocess
import tempfile
import time
import tomllib
import unittest
from pathlib import Path

from desktop import PATIENCE, DesktopTest

CAMPAIGN = (Path(__file__).parents[2] / "config/scenes/campaign.toml").read_text()
QUICK_FIGHT = """
[encounter.drumroll]
title = "Drumroll"
enemies = [{ kind = "limelight", column = 5, row = 2, hp = 4 }]
rewards = ["crate *"]
"""
VELVET, GREEN, PLUM = (0x9C, 0x20, 0x40), (0xB4, 0xE8, 0x68), (0x2A, 0x1B, 0x45)


def colour_at(picture, x, y):
    scale = picture.width / 480
    return picture.at(int((x + 0.5) * scale), int((y + 0.5) * scale))


def title(picture):
    return colour_at(picture, 290, 153) == VELVET


def programme(picture):
    return colour_at(picture, 20, 235) == PLUM


def chooser(picture):
    return colour_at(picture, 195, 106) == VELVET


def first_card_picked(picture):
    return colour_at(picture, 12, 100) == GREEN


def results(picture):
    return colour_at(picture, 125, 230) == PLUM and not programme(picture)


class InTheWindow(DesktopTest):
    def press_until(self, game, key, screen):
        deadline = time.monotonic() + PATIENCE
        while not screen(game.picture()):
            self.assertLess(time.monotonic(), deadline, f"{key} never led to the {screen.__name__}")
            game.press(key)

    def test_from_the_title_through_chip_selection_to_a_result_and_a_save(self):
        (self.home / "scene.toml").write_text(CAMPAIGN.replace("[battle]", "[battle]\ncontent = ['quick.toml']"))
        (self.home / "quick.toml").write_text(QUICK_FIGHT)
        game = self.play(self.home, "--seed", 1, "--json")
        for screen, key in (title, "Return"), (programme, "Return"), (chooser, "space"), (first_card_picked, "c"):
            game.picture_where(screen)
            game.press(key)
        self.press_until(game, "space", results)
        # Space would go on from the programme into the next battle, so the test leaves by closing the window.
        self.press_until(game, "space", lambda picture: not results(picture))
        self.desktop.ask_to_close(game.window)

        status, output, errors = game.end()
        self.assertEqual((status, errors, json.loads(output[-1])["crashes"]), (0, [], 0))
        save = tomllib.loads((self.home / ".local/share/troupe/saves/understudy.toml").read_text())
        self.assertEqual(list(save["ranks"]), ["drumroll"])


class Headless(unittest.TestCase):
    def troupe(self, *arguments):
        with tempfile.TemporaryDirectory() as home:
            done = subprocess.run([os.environ["TROUPE"], *arguments], env={"HOME": home}, capture_output=True, text=True)
            self.assertEqual(os.listdir(home), [])
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.splitlines()

    def test_autoplay_goes_through_the_campaign_without_a_save(self):
        lines = self.troupe("run", "campaign", "--autoplay", "--threads", "1", "--objects-per-actor", "1000")
        self.assertRegex(lines[0], r"^Drumroll: rank [SABC] in 0:\d\d\.\d, hits taken: \d+$")
        self.assertRegex(lines[-1], "^The Maestro: ")

    def test_with_no_display_a_bot_plays_a_battle_as_text(self):
        lines = self.troupe("play")
        self.assertTrue(any("player 100" in line for line in lines))
        self.assertRegex(lines[-1], "^Drumroll: ")


if __name__ == "__main__":
    unittest.main()
