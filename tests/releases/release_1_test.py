"""What was written for release 1, or by it, still works. Nothing under 1/ is ever regenerated: see docs/recordings.md."""

import json
import os
import shutil
import tomllib
import unittest
from pathlib import Path

from desktop import DesktopTest, wait_until
from picture import Picture
from program import LAYOUTS_FOR_LONG_RUNS, ProgramTest

RELEASE = Path(__file__).parent / "1"
PACK = RELEASE / "pack"


class HostProgram(ProgramTest):
    program = os.environ.get("TROUPE_RELEASE_1")

    def test_it_prints_what_it_did_and_has_the_command_line(self):
        shutil.copytree(PACK / "assets", self.folder / "studio/art")
        self.assertEqual(self.troupe().stdout, (RELEASE / "program/expected.txt").read_text())
        self.assertEqual(self.summary("run", "studio", "--ticks", 3)["hash"], "42c3a809c846cd7d")


class Pack(ProgramTest):
    def test_it_plays_as_it_did(self):
        for layout in LAYOUTS_FOR_LONG_RUNS:
            done = self.troupe("run", PACK, "--autoplay", "--input", PACK / "input.txt", "--ticks", 6000, "--json", *layout)
            *printed, last = done.stdout.splitlines()
            self.assertEqual(printed, (PACK / "expected.txt").read_text().splitlines())
            summary = json.loads(last)
            self.assertEqual([summary[key] for key in ("ticks", "objects", "messages", "dead_letters", "hash")],
                             [1637, 29, 320, 1, "9431be8053d6f34d"])

    def test_it_passes_the_check(self):
        self.assert_contains(self.troupe("check", PACK).stderr, "everything loads", "0 crashes")

    def test_its_own_tests_pass(self):
        self.assertIn("3 passed, 0 failed", self.troupe("test", PACK).stdout)

    def test_its_sheet_is_cut_and_placed_as_it_was(self):
        self.troupe("run", PACK, "--ticks", 2, "--screenshot", "shot.png")
        picture = Picture.of_screenshot(self.folder / "shot.png")
        scale = picture.width / 480
        corners = [picture.at(int(place * scale), int(place * scale)) for place in (9, 39)]
        self.assertEqual(corners, [(220, 200, 120), (220, 80, 120)])


class InTheWindow(DesktopTest):
    def restore(self, name, folder):
        (self.home / folder).mkdir(parents=True)
        return Path(shutil.copy(RELEASE / "user" / name, self.home / folder))

    def close(self, game):
        self.desktop.ask_to_close(game.window)
        status, _, errors = game.end()
        self.assertEqual((status, errors), (0, []))

    def test_the_packs_keys_are_bound(self):
        game = self.play(PACK)
        game.press("b", "q")
        status, output, _ = game.end()
        self.assertEqual(status, 0)
        self.assertIn(["usher", "ring", "true"], [line.split("\t")[1:] for line in output])

    def test_the_save_opens_whole(self):
        save = self.restore("understudy.toml", ".local/share/troupe/saves")
        (self.home / "scene.toml").write_text("""
            packages = ["battle"]
            battle = { save = "understudy" }
            object = [{ name = "campaign", kind = "campaign" }, { kind = "reader" }]
            """)
        (self.home / "reader.lua").write_text("""
            kind { name = "reader" }
            function run()
              wait(4)
              local progress, ranks = world.get("campaign").progress, {}
              for index, id in ipairs(progress.cleared) do ranks[index] = id .. " " .. progress.ranks[index] end
              table.sort(ranks)
              for _, items in ipairs { ranks, progress.folder, progress.spares } do print(table.concat(items, ",")) end
              print(progress.shake)
            end
            """)
        game = self.play(".", "--json")
        ranks, folder, spares, shake = (game.line().split(",") for _ in range(4))
        self.close(game)
        self.assertEqual(ranks, ["drumroll S", "en_garde B", "spotlight A"])
        self.assertEqual(folder, [
            "crate *", "bomb B", "bomb B", "bomb B", "bubble *", "cannon A", "cannon A", "cannon B", "cannon B", "cannon C",
            "cannon C", "cymbal A", "dagger S", "encore *", "encore *", "gust *", "popper A", "popper A", "rapier S",
            "rapier S", "rattle B", "rattle B", "rumble A", "rumble A", "sabre S", "sabre S", "tea *", "tea A", "upstage S",
            "upstage S"])
        self.assertEqual(spares, ["arc B", *["crate *"] * 3, *["mallet S"] * 2, *["rocket A"] * 3])
        self.assertEqual(shake, ["false"])
        self.assertEqual(list(save.parent.iterdir()), [save])

    def test_the_settings_open_whole(self):
        """Unmuting writes back what was read. From the defaults, the same key would give 80 and muted."""
        file = self.restore("settings.toml", ".config/troupe")
        before = file.read_text()
        game = self.play("--json")
        game.press("m")
        wait_until(lambda: file.read_text() != before)
        self.close(game)
        settings = tomllib.loads(file.read_text())
        self.assertEqual((settings["volume"], settings["muted"]), (50, False))


if __name__ == "__main__":
    unittest.main()
