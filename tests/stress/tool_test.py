"""troupe stress: its workloads, its report, and its window."""

import os
import pty
import subprocess
import unittest

from desktop import DesktopTest
from program import LAYOUTS_FOR_LONG_RUNS, ProgramTest

WORKLOADS = ("skirmish", "ring", "fan-in", "broadcast", "churn", "idle", "bounce", "swarm", "patrol")
ANTS = {"ant.lua": 'kind { name = "ant" } function start() print(self.name) end',
        "scene.toml": "".join(f'[[object]]\nname = "{name}"\nkind = "ant"\n{count}\n'
                              for name, count in (("queen", ""), ("red", "count = 10"), ("black", "count = 20")))}


class Workloads(ProgramTest):
    def test_each_checks_itself_and_has_one_digest(self):
        for workload in WORKLOADS:
            with self.subTest(workload):
                runs = [self.summary("stress", workload, "--objects", 300, "--ticks", 50, "--digest", *layout)
                        for layout in LAYOUTS_FOR_LONG_RUNS]
                objects = 371 if workload == "patrol" else 300  # Its arrows count too.
                self.assertEqual({(run["right"], run["objects"], run["digest"]) for run in runs}, {(True, objects, runs[0]["digest"])})

    def test_each_is_right_at_the_smallest_sizes_and_can_be_drawn(self):
        for workload in WORKLOADS:
            for objects, ticks in ((1, 12), (2, 1), (3, 0)):
                with self.subTest(workload, objects=objects):
                    self.troupe("stress", workload, "--objects", objects, "--ticks", ticks, "--screenshot", "last.png")

    def test_lua_gives_the_same_figures_as_cpp(self):
        for workload, figure in (("skirmish", "checksum"), ("swarm", "checksum"), ("bounce", "knocks"),
                                 ("patrol", "checksum")):
            cpp, lua = (self.summary("stress", workload, "--objects", 200, "--ticks", 150, *flag) for flag in ((), ["--script"]))
            self.assertEqual((cpp[figure], cpp["messages"]), (lua[figure], lua["messages"]))
            self.assertGreater(cpp["messages"], 50)

    def test_a_scene_is_scaled_by_its_counts(self):
        self.write(ANTS)
        self.assertEqual(self.summary("stress", ".", "--ticks", 1)["objects"], 31)
        printed = self.troupe("stress", ".", "--objects", 4, "--ticks", 1, "--json").stdout.splitlines()[:-1]
        self.assertEqual(printed, ["queen", "red1", "black1", "black2", "black3"])

    def test_mistakes_are_named(self):
        for words, cause in (("swarn", "did you mean 'swarm'"), ("ring --script", "not for 'ring'"),
                             ("duel --objects 9", "needs a `count`"), ("--window --find-limit", "excludes")):
            self.assertIn(cause, self.troupe("stress", *words.split(), status=2).stderr)


class Report(ProgramTest):
    def test_the_figures_agree_with_each_other(self):
        report = self.summary("stress", "ring", "--objects", 2000, "--ticks", 100)
        times = report["tick_ms"]
        self.assertTrue(0 < times["p50"] <= times["p99"] <= times["max"])
        self.assertAlmostEqual(sum(report["phase_ms"].values()), times["mean"], places=4)
        self.assertAlmostEqual(report["messages_per_second"] * times["mean"] / 1000 / 2000, 1, places=3)
        self.assertTrue(0 < report["serial_share"] < 1)
        self.assertEqual(report["peak_bytes_per_object"], report["peak_bytes"] // 2000)
        self.assertGreater(report["peak_bytes"], 2000 * 100)

    def test_the_table(self):
        done = self.troupe("stress", "--objects", 1000, "--ticks", 20, "--threads", 1)
        self.assert_contains(done.stdout, "skirmish: 1,000 objects, 20 ticks, 1 thread\n", "p99", "turns", "serial", "peak memory")
        self.assertRegex(done.stdout, r"checksum +\d+\n")
        self.assertNotIn("\r", done.stderr)

    def test_a_terminal_gets_progress(self):
        reader, terminal = pty.openpty()
        subprocess.run([self.program, "stress", "--objects", "10", "--ticks", "5"], stdout=subprocess.DEVNULL,
                       stderr=terminal, check=True)
        self.assertIn(b"10 objects, tick 1 of 5", os.read(reader, 4096))
        os.close(reader)
        os.close(terminal)

    def test_the_limit_is_the_largest_size_that_held(self):
        self.write({"scene.toml": '[[object]]\nkind = "hog"\ncount = 1',
                    "hog.lua": 'kind { name = "hog" } function tick() for _ = 1, 100000 do end end'})
        done = self.troupe("stress", ".", "--find-limit", "--objects", 1, "--ticks", 3)
        held = [int(line.split()[0]) for line in done.stderr.splitlines() if line.endswith("holds")]
        self.assertIn("too slow", done.stderr)
        self.assertIn(f"\n{max(held, default=0)} objects hold 60 ticks a second", done.stdout)


class Watching(DesktopTest):
    def test_keys_change_the_size_of_the_crowd(self):
        game = self.play("swarm", "--window", "--objects", 100, "--json", command="stress")
        game.picture_where(lambda picture: len(set(picture.row(picture.height // 2))) > 3)
        for key, size in (("Up", 200), ("Up", 400), ("Down", 200)):
            game.press(key)
            game.error_containing(f"starting again with {size} objects")
        self.desktop.ask_to_close(game.window)
        status, output, _ = game.end()
        self.assertEqual(status, 0)
        self.assertIn('"swifts":100,', output[-1])

    def test_a_scene_with_no_count_plays_on_at_its_size(self):
        game = self.play("playground", "--window", command="stress")
        game.picture_where(lambda picture: len(set(picture.row(picture.height // 2))) > 3)
        game.press("Up")
        game.error_containing("the size stays as it was")
        self.desktop.ask_to_close(game.window)
        self.assertEqual(game.end()[0], 0)


if __name__ == "__main__":
    unittest.main()
