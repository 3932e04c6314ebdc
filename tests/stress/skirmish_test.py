"""The skirmish gives its published answers, and one digest, however it is run."""

import unittest

from program import SANITIZED, ProgramTest

ANSWERS = {(20, 20000): (11987, 10157), (1000, 2000): (27076876, 50312), (10000, 300): (547228409, 71416),
           (100000, 100): (1099279018, 202434)}


class Skirmish(ProgramTest):
    def check(self, size, layouts, *flags):
        digests = set()
        for threads, packing in layouts[-1:] if SANITIZED else layouts:
            packed = ("--objects-per-actor", packing) if packing else ()
            summary = self.summary("stress", "skirmish", "--objects", size[0], "--ticks", size[1], "--seed", 1,
                                   "--digest", "--threads", threads, *packed, *flags)
            self.assertEqual((summary["checksum"], summary["deaths"]), ANSWERS[size], (size, threads, packing))
            digests.add(summary["digest"])
        self.assertEqual(len(digests), 1)

    def test_the_smallest_in_both_languages(self):
        self.check((20, 20000), [(1, 1), (2, None), (5, 100)])
        self.check((20, 20000), [(1, 1), (2, 7)], "--script")

    @unittest.skipIf(SANITIZED, "the tool's own tests take crowds through the sanitizers")
    def test_crowds(self):
        self.check((1000, 2000), [(1, None), (2, 1), (5, 7)])
        self.check((10000, 300), [(1, 1), (2, None), (5, 7)])
        self.check((100000, 100), [(5, None)])
        self.check((1000, 2000), [(5, None)], "--script")


if __name__ == "__main__":
    unittest.main()
