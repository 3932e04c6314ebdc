"""The built program, run with no display in a folder of files."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
SANITIZED = bool(os.environ.get("TROUPE_SANITIZE"))
# A status of their own keeps a sanitizer's report from passing for a crash that a test expects.
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "exitcode=99:allocator_may_return_null=1", "UBSAN_OPTIONS": "exitcode=99"}
LAYOUTS = (("--threads", "1"), ("--threads", "2", "--objects-per-actor", "1"),
           ("--threads", "3", "--objects-per-actor", "2"), ("--threads", "2", "--objects-per-actor", "100"))
# For long runs. Under a sanitizer one layout shows as much as all.
LAYOUTS_FOR_LONG_RUNS = LAYOUTS[2:3] if SANITIZED else LAYOUTS


class ProgramTest(unittest.TestCase):
    maxDiff = None
    program = os.environ.get("TROUPE")

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, files: dict[str, str | bytes]) -> None:
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def troupe(self, *arguments: object, status: int | None = 0, variables: dict[str, str] | None = None,
               **options) -> subprocess.CompletedProcess[str]:
        """With no `status`, any of the program's own will do. The options are those of subprocess.run."""
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, **options}
        done = subprocess.run([self.program, *map(str, arguments)], stderr=subprocess.PIPE, text=True, timeout=120,
                              env={"HOME": str(self.folder), **SANITIZER_OPTIONS, **(variables or {})}, check=False,
                              **options)
        self.assertIn(done.returncode, (0, 1, 2) if status is None else (status,),
                      (done.stdout or "")[-2000:] + done.stderr[-4000:])
        return done

    def summary(self, *arguments: object, **options) -> dict:
        return json.loads(self.troupe(*arguments, "--json", **options).stdout.splitlines()[-1])

    def assert_contains(self, text: str, *parts: str) -> None:
        for part in parts:
            self.assertIn(part, text)
