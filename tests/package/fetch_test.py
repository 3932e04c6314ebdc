"""The example game builds outside the tree, with a Troupe that CMake fetches and builds whole."""

import shutil
import unittest

from building import PackageTest
from program import SOURCE


class Fetching(PackageTest):
    def test_fetch_content(self):
        shutil.copytree(SOURCE, self.folder / "origin", ignore=shutil.ignore_patterns("build", "build-*", ".git"))
        for words in ("init -qb main", "add .", "-c user.name=test -c user.email=test@example.org commit -qm Troupe"):
            self.shell("git", "-C", "origin", *words.split())
        self.play_rain(f"-DTROUPE_GIT=file://{self.folder}/origin")
        # This Troupe is unoptimised, which must change no hash.
        for recording in sorted((SOURCE / "tests/replay/golden").glob("*.rec")):
            self.troupe("replay", recording, "--verify")


if __name__ == "__main__":
    unittest.main()
