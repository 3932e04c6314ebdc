"""A full disk, a closed pipe, a signal and a home that cannot be written each end, or carry on, cleanly."""

import json
import signal
import subprocess
import unittest

from desktop import DesktopTest
from program import ProgramTest

CLOCK = {"scene.toml": '[[object]]\nkind = "clock"', "clock.lua": 'kind { name = "clock" } function tick() print(world.tick) end'}


class Headless(ProgramTest):
    def start(self):
        self.write(CLOCK)
        process = self.enterContext(subprocess.Popen([self.program, "run", ".", "--json"], cwd=self.folder, text=True,
                                                     stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(process.kill)
        self.assertEqual(process.stdout.readline(), "1\n")
        return process

    def test_a_closed_pipe_ends_the_run_quietly(self):
        process = self.start()
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), ("", 0))

    def test_a_signal_ends_it_after_a_whole_tick(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            process = self.start()
            process.send_signal(number)
            lines = ["1", *process.stdout.read().splitlines()]
            self.assertEqual((json.loads(lines[-1])["ticks"], process.wait()), (int(lines[-2]), 0))

    def test_a_full_disk_is_reported(self):
        self.write(CLOCK)
        for words in ("run .", "run duel --json", "stress --objects 5"):
            with self.subTest(words), open("/dev/full", "wb") as full:
                self.assertIn("No space left", self.troupe(*words.split(), stdout=full, status=1).stderr)
        for flag, status in (("--trace", 1), ("--profile", 2), ("--record", 2)):
            self.assertIn("No space left", self.troupe("run", ".", "--ticks", 99, flag, "/dev/full", status=status).stderr)


class InTheWindow(DesktopTest):
    def test_the_game_plays_on_with_a_home_that_cannot_be_written(self):
        (self.home / "file").touch()  # Unlike a read-only folder, this stops root too.
        game = self.play(HOME=str(self.home / "file"))
        game.error_containing("cannot write the recording")
        game.press("m")
        game.error_containing("settings.toml")
        self.desktop.ask_to_close(game.window)
        self.assertEqual(game.end()[0], 0)


if __name__ == "__main__":
    unittest.main()
