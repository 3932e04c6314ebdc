"""Recordings by this release and earlier ones still play. If one fails, see "Changing a rule" in docs/recordings.md."""

import unittest

from program import ProgramTest
from recorded import GOLDEN


class Golden(ProgramTest):
    def test_each_plays_as_it_was_recorded(self):
        files = sorted(GOLDEN.glob("*.rec"))
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                self.assertNotIn("cut off", self.troupe("replay", file, "--verify").stderr)


if __name__ == "__main__":
    unittest.main()
