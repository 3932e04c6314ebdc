"""--sync-test on the shipped games and the stress workloads. The scenarios' own test covers those."""

import unittest

from program import LAYOUTS_FOR_LONG_RUNS, SANITIZED, ProgramTest
from recorded import summary_of

EFFORT = 10 if SANITIZED else 1


class SyncTest(ProgramTest):
    def assert_in_sync(self, *arguments):
        plain = self.troupe("run", *arguments, "--json", "--digest").stdout
        for layout in LAYOUTS_FOR_LONG_RUNS[:3]:
            tested = self.troupe("run", *arguments, "--json", "--digest", "--sync-test", 2, *layout).stdout
            summary = summary_of(tested)
            self.assertGreater(summary.pop("resimulated_ticks"), summary["ticks"])
            self.assertEqual((tested.splitlines()[:-1], summary), (plain.splitlines()[:-1], summary_of(plain)))

    def test_the_campaign(self):
        self.assert_in_sync("campaign", "--autoplay", "--ticks", 1500 // EFFORT)

    def test_versus(self):
        self.assert_in_sync("versus", "--autoplay", "--ticks", 1500 // EFFORT)

    def test_the_duel_and_the_playground(self):
        self.assert_in_sync("duel", "--ticks", 300 // EFFORT)
        self.assert_in_sync("playground", "--ticks", 100 // EFFORT)

    def test_a_rehearsal_and_its_tests(self):
        self.troupe("new", "enemy", "wasp")
        self.assert_in_sync("wasp", "--autoplay", "--ticks", 500 // EFFORT)
        self.assertEqual(self.troupe("test", "wasp", "--sync-test", 2).stdout, self.troupe("test", "wasp").stdout)

    def test_every_workload_that_can_be_copied(self):
        plain = [(name,) for name in ("bounce", "broadcast", "churn", "fan-in", "idle", "ring", "skirmish", "swarm")]
        for workload in plain + [(name, "--script") for name in ("bounce", "patrol", "skirmish", "swarm")]:
            for layout in LAYOUTS_FOR_LONG_RUNS[:3:2]:
                with self.subTest(workload=workload, layout=layout):
                    summary = self.summary("stress", *workload, "--objects", 60, "--ticks", 50 // EFFORT,
                                           "--sync-test", 3, *layout)
                    self.assertGreater(summary["resimulated_ticks"], 50 // EFFORT)

    def test_a_workload_that_cannot_be_copied_is_named(self):
        errors = self.troupe("stress", "patrol", "--objects", 10, "--ticks", 5, "--sync-test", 3, status=2).stderr
        self.assert_contains(errors, "cannot be copied: it waits in a C++ coroutine")


if __name__ == "__main__":
    unittest.main()
