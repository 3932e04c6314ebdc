"""Troupe for Windows under Wine, used as a player and an author would. ports/windows/check runs this."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import unittest
from pathlib import Path

from desktop import DesktopTest, Game, wait_until
from peers import COUNTER, OnlineTest

sys.path.insert(0, str(Path(__file__).parents[1] / "script"))
import window_test

WINDOWS, LINUX, WINE, ZIP = (os.environ[f"TROUPE{part}"] for part in ("", "_LINUX", "_WINE", "_ZIP"))
USERS = Path(os.environ["WINEPREFIX"]) / "drive_c/users"


def start_wine(test_class, display=None):
    """Wine's services keep the display that they were started on, and the pipes."""
    subprocess.run(["wineserver", "--persistent=60"], check=True)
    test_class.addClassCleanup(subprocess.run, "wineserver --kill; wineserver --wait", shell=True)
    subprocess.run([WINE, "wineboot"], env={"DISPLAY": display} if display else {}, check=True,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def roaming(pattern):
    return list(USERS.glob(f"*/AppData/Roaming/{pattern}"))


class InAWindow(DesktopTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        start_wine(cls, cls.desktop.name)


class LiveReload(InAWindow, window_test.LiveReload):
    pass


class Playing(InAWindow):
    def double_click(self, *command):
        for earlier in roaming("*/settings.toml"):
            shutil.rmtree(earlier.parent)
        game = Game(self.desktop, list(map(str, command)), {"ALSOFT_DRIVERS": "null"}, self.home)
        self.addCleanup(game.process.wait)
        self.addCleanup(game.process.kill)
        game.focus()
        game.picture_where(lambda picture: len(set(picture.rgb)) > 3)
        return game

    def mute_and_close(self, game, folder):
        game.press("m")
        settings, = wait_until(lambda: roaming(f"{folder}/settings.toml"))
        self.assertTrue(tomllib.loads(settings.read_text())["muted"])
        self.desktop.ask_to_close(game.window)
        self.assertEqual(game.end()[0], 0)

    def test_with_no_arguments_it_plays_and_keeps_its_files_where_windows_does(self):
        self.mute_and_close(self.double_click(WINDOWS), "troupe")
        subprocess.run([LINUX, "replay", max(roaming("troupe/recordings/*.rec")), "--verify"], check=True, capture_output=True)

    def test_keys_come_by_symbol_and_by_position(self):
        (self.home / "scene.toml").write_text('controls = "keys.toml"\nobject = [{ name = "player", kind = "ear" }]')
        keys = {"Left": "Left", "KP_4": "Numpad4", "Shift_R": "RightShift", "comma": "Comma", "w": "At.W", "F5": "F5",
                "7": "7", "Return": "Enter"}
        (self.home / "keys.toml").write_text("[player]\n" + "".join(f'k{place} = "{name}"\n' for place, name in enumerate(keys.values())))
        (self.home / "ear.lua").write_text("""kind { name = "ear" }
            function start() print("ready") end
            function on.command(key) if key.pressed then print(key.name) end end""")
        game = self.play(self.home)
        self.assertEqual(game.line(), "ready")
        for place, key in enumerate(keys):
            game.press({"KP_4": "KP_Left", "Shift_R": "62"}.get(key, key))
            self.assertEqual(game.line(), f"k{place}", key)

    def test_an_exported_game_has_its_own_name_and_save_folder(self):
        for command in (("new", "game", "étang"), ("export", "étang", "--windows", ZIP)):
            subprocess.run([LINUX, *command], cwd=self.home, check=True, capture_output=True)
        game = self.double_click(WINE, self.home / "étang-windows/étang.exe")
        self.assertEqual(self.desktop.xdotool("getwindowname", game.window), "étang\n")
        self.mute_and_close(game, "étang")


class WithNoWindow(OnlineTest):
    @classmethod
    def setUpClass(cls):
        start_wine(cls)

    def on(self, program):
        self.program = program
        return self

    def test_a_match_against_linux_agrees_whichever_side_hosts(self):
        self.write({**COUNTER, "keys.txt": "20 player shoot down"})
        for hosting, joining in ((WINDOWS, LINUX), (LINUX, WINDOWS)):
            for scene, flags in ((("versus", "--autoplay"), ()), (("hockey",), ()), (("game",), ("--input", "keys.txt"))):
                with self.subTest(hosting=hosting, scene=scene):
                    host, address = self.on(hosting).host(*scene, "--ticks", 300)
                    guest = self.on(joining).join(self.link(address, delay=0.03, loss=0.03).address, *flags)
                    self.assertEqual(self.assert_agree(host=host, guest=guest)["guest"]["ticks"], 300)

    def test_each_verifies_what_the_other_records(self):
        self.troupe("new", "mod", "guêpe")
        for scene in (("tour", "--autoplay"), ("playground",), (self.folder / "guêpe", "--autoplay")):
            for recording, verifying in ((WINDOWS, LINUX), (LINUX, WINDOWS)):
                with self.subTest(scene=scene, recording=recording):
                    made = self.on(recording).summary("run", *scene, "--ticks", 3000, "--record", "é.rec", "--digest")
                    self.assertEqual(self.on(verifying).summary("replay", "é.rec", "--verify", "--digest")["digest"], made["digest"])

    def test_a_nan_prints_as_on_linux(self):
        self.write({"scene.toml": 'object = [{ kind = "a" }]',
                    "a.lua": 'kind { name = "a" } function start() local n = 0 / 0 print(n, -n, n .. "", ("%6G"):format(n)) end'})
        self.assertEqual(*(self.on(program).troupe("run", ".", "--ticks", 1).stdout for program in (WINDOWS, LINUX)))

    def test_windows_exports_a_game_for_itself(self):
        self.troupe("new", "game", "pond")
        self.troupe("export", "pond")
        done = subprocess.run([WINE, self.folder / "pond-windows/pond.exe", "run", "--ticks", "99", "--json"], check=True,
                              capture_output=True, text=True)
        self.assertEqual(json.loads(done.stdout)["hash"], self.summary("run", "pond", "--ticks", 99)["hash"])


if __name__ == "__main__":
    unittest.main()
