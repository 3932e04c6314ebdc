"""Runs each *.case beside this file, at several thread counts and packings, with and without the sync test.

A case is a description, and then files, each under a line `==> NAME <==`. Five names are special: `stdout` is the
expected output (compared word by word), `args` more flags, `status` the exit status (default 0), and `stderr` words
that the diagnostics must contain. With `runs`, each layout runs that many times, and any output will do that is the same
in all.
"""

import json
import unittest
from pathlib import Path

from case_file import files_in
from program import LAYOUTS, LAYOUTS_FOR_LONG_RUNS, ProgramTest


class Cases(ProgramTest):
    def check(self, case):
        files = files_in(case)
        expected = [line.split() for line in files.pop("stdout", "").splitlines() if line.strip()]
        status, words, flags = int(files.pop("status", "0")), files.pop("stderr", ""), files.pop("args", "")
        runs = int(files.pop("runs", "0"))
        self.write(files)
        digests = set()
        for layout in [*LAYOUTS * max(runs, 1), *((*layout, "--sync-test", "3") for layout in LAYOUTS_FOR_LONG_RUNS[::2])]:
            done = self.troupe("run", "scene.toml", "--json", "--digest", *flags.split(), *layout, status=status)
            lines = done.stdout.splitlines()
            digests.add(json.loads(lines.pop())["digest"] if status < 2 else None)
            if runs and not expected:
                self.assertTrue(expected := [line.split() for line in lines])
            self.assertEqual([line.split() for line in lines], expected, layout)
            self.assert_contains(done.stderr, *words.split())
        self.assertEqual(len(digests), 1)


for path in Path(__file__).parent.glob("*.case"):
    setattr(Cases, "test_" + path.stem, lambda self, case=path: self.check(case))

if __name__ == "__main__":
    unittest.main()
