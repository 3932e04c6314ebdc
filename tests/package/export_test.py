"""`troupe export`. Under Wine and in a bare root, `./dev ports` runs what it makes."""

import os
import shutil
import struct
import subprocess
import unittest
import zipfile

from desktop import DesktopTest, wait_until
from picture import Picture
from program import ProgramTest

ICON_SIDES = (16, 32, 48, 64, 128)
RED_OVER_BLUE = Picture(2, 2, bytes((255, 0, 0) * 2 + (0, 0, 255) * 2)).png()


def icon_header(side):
    return struct.pack("<3I2H24x", 40, side, 2 * side, 1, 32)


def stand_in_for_troupe_exe():
    """Only what the export touches: a header that asks for a console, and an icon."""
    header = b"MZ".ljust(0x80, b"\0") + b"PE\0\0".ljust(0x5c, b"\0") + b"\3\0"
    return header + b"".join(icon_header(side) + b"\7" * (4 * side * side + (side + 31) // 32 * 4 * side) for side in ICON_SIDES)


class Exporting(ProgramTest):
    def setUp(self):
        super().setUp()
        self.troupe("new", "game", "pond")

    def windows_package(self, program=None):
        with zipfile.ZipFile(self.folder / "windows.zip", "w") as package:
            for name, content in (("troupe.exe", program or stand_in_for_troupe_exe()), ("sound.dll", "a library"),
                                  ("README.md", "Troupe's"), ("share/troupe/config/any.toml", "")):
                package.writestr(f"troupe-windows/{name}", content)
        return "windows.zip"

    def test_a_zip_plays_alike_wherever_it_is_unpacked_with_the_source_gone(self):
        expected = self.summary("run", "pond", "--ticks", 300, "--digest")["digest"]
        self.write({"pond/old.rec": "", "pond/CREDITS.txt": "mine", "pond/earlier/share/troupe-game/pond/scene.toml": "",
                    "pond/scene.toml": 'assets = ["empty"]\n' + (self.folder / "pond/scene.toml").read_text()})
        (self.folder / "pond/empty").mkdir()
        self.assertIn("Wrote ../Étang doré-linux.zip",
                      self.troupe("export", ".", "--zip", "--name", "Étang doré", cwd=self.folder / "pond").stdout)
        shutil.rmtree(self.folder / "pond")
        place = self.folder / "Zoë's: games"
        with zipfile.ZipFile(self.folder / "Étang doré-linux.zip") as archive:
            for entry in archive.infolist():
                os.chmod(archive.extract(entry, place), entry.external_attr >> 16)
        self.program = place / "Étang doré/Étang doré"
        self.assertEqual(self.summary("run", "--ticks", 300, "--digest")["digest"], expected)
        self.assertIn("Étang doré play", self.troupe("--help").stdout)
        self.assertEqual(sorted(file.name for file in place.glob("*/share/troupe-game/*/*")),
                         ["CREDITS.txt", "basket.lua", "empty", "game.lua", "keys.toml", "scene.toml", "star.lua", "tuning.toml"])
        for wanted in ("lib/libcaf_core*", "share/troupe/fallback.otf", "share/troupe/licenses/troupe.txt",
                       "share/troupe/licenses/libsfml-graphics*.txt"):
            self.assertTrue(list(place.glob(f"*/{wanted}")), wanted)
        self.assertEqual(list(place.glob("*/lib/libc.*")), [])

    def test_for_windows_the_program_gets_the_games_name_and_icon_and_no_console(self):
        self.write({"pond/Icon.png": RED_OVER_BLUE})
        self.troupe("export", "pond/scene.toml", "--name", "pond.exe", "--windows", self.windows_package())
        made = self.folder / "pond-windows"
        self.assertEqual(sorted(file.name for file in made.iterdir()), ["pond.exe", "share", "sound.dll"])
        program = (made / "pond.exe").read_bytes()
        self.assertEqual((len(program), program[0x80 + 0x5c]), (len(stand_in_for_troupe_exe()), 2))
        for side in ICON_SIDES:
            pixels = program.partition(icon_header(side))[2][:4 * side * side]
            half = side * side // 2  # Rows go upwards, and colours are blue, green, red and alpha.
            self.assertEqual(pixels, bytes((255, 0, 0, 255)) * half + bytes((0, 0, 255, 255)) * half)

    def test_each_mistake_is_named_and_nothing_is_written(self):
        windows = ("--windows", self.windows_package())
        scene = (self.folder / "pond/scene.toml").read_text()
        self.write({"shared/extra.lua": 'kind { name = "extra" }', "taken/mine.txt": "kept"})
        for files, arguments, words in (
                ({}, ("pnod",), "did you mean 'pond'"),
                ({}, ("shared",), "no file 'shared/scene.toml'"),
                ({}, ("pond", "--name", "lib"), "give another with --name"),
                ({}, ("pond", "--name", "Pond: II"), "it has a ':'"),
                ({}, ("pond/star.lua",), "name the game's folder"),
                ({}, ("pond", "--windows", "nope.zip"), "nope.zip: there is no such zip"),
                ({"broken/scene.toml": f'scripts = ["{self.folder}/broken"]\n' + scene}, (self.folder / "broken",), "on another machine"),
                ({}, ("pond", "--to", "pond/out"), "inside the game's own folder"),
                ({}, ("pond", "--to", "nowhere/../taken"), "taken: this already exists"),
                ({}, ("pond", "--to", "taken"), "taken: this already exists"),
                ({}, ("pond", *windows, "--to", "windows.zip"), "windows.zip: this already exists"),
                ({}, ("pond", "--windows", "taken"), "taken: this is not Troupe for Windows"),
                ({"broken/icon.png": "no image"}, ("broken",), "broken/icon.png: this"),
                ({"broken/star.lua": "function ("}, ("broken",), "broken/star.lua:1:"),
                ({"broken/scene.toml": 'scripts = [".", "../shared"]\n' + scene}, ("broken",), "extra.lua: the game reads this"),
                ({"broken/aux.txt": ""}, ("broken", *windows), "Windows allows no file named 'aux.txt'"),
                ({"broken/a.txt": "", "broken/A.txt": ""}, ("broken", *windows), "the same file as 'A.txt'")):
            with self.subTest(words):
                shutil.rmtree(self.folder / "broken", ignore_errors=True)
                shutil.copytree(self.folder / "pond", self.folder / "broken")
                self.write(files)
                before = set(self.folder.rglob("*"))
                self.assertIn(words, self.troupe("export", *arguments, status=2).stderr)
                self.assertEqual(set(self.folder.rglob("*")), before)
        cut_short = self.windows_package(stand_in_for_troupe_exe()[:-9])
        self.assertIn("troupe.exe: this program is damaged", self.troupe("export", "pond", "--windows", cut_short, status=2).stderr)


class InTheWindow(DesktopTest):
    def test_it_opens_under_its_own_name_and_keeps_its_own_files(self):
        (self.home / "pond").mkdir()
        (self.home / "pond/scene.toml").write_text('object = [{ kind = "frog" }]')
        (self.home / "pond/frog.lua").write_text('kind { name = "frog" } function start() print("croak") end')
        subprocess.run([os.environ["TROUPE"], "export", "pond"], cwd=self.home, check=True, capture_output=True)
        os.environ["EXPORTED"] = str(self.home / "pond-linux/pond")
        game = self.play(program="EXPORTED")
        self.assertEqual((game.line(), self.desktop.xdotool("getwindowname", game.window)), ("croak", "pond\n"))
        game.press("m")
        wait_until((self.home / ".config/pond/settings.toml").exists)
        self.assertEqual([folder.name for folder in self.home.glob(".local/share/*")], ["pond"])


if __name__ == "__main__":
    unittest.main()
