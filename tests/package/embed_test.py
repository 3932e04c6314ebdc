"""The example game and the C++ guide build outside the tree, against an installed Troupe and against a fetched one."""

import re
import shutil
import unittest

from building import PackageTest
from program import SOURCE

HEADLESS = """cmake_minimum_required(VERSION 3.25)
project(Guide CXX)
find_package(Troupe REQUIRED)
add_executable(guide guide.cpp)
target_link_libraries(guide PRIVATE troupe::runtime)
"""


class Embedding(PackageTest):
    def play_rain(self, *settings):
        shutil.copytree(SOURCE / "docs/examples/rain", self.folder / "rain")
        self.program = self.build("rain", *settings) / "rain"
        self.write({"keys.txt": "1 player left down\n30 player left up"})
        self.assertEqual(self.troupe("run", "rain", "--input", "keys.txt", "--record", "game.rec").stdout, "You caught 1.\n")
        self.troupe("replay", "game.rec", "--verify", "--threads", 3)
        self.assertIn("You caught", self.troupe().stdout)

    def test_find_package(self):
        self.play_rain(f"-DCMAKE_PREFIX_PATH={self.install()}")

    def test_fetch_content(self):
        shutil.copytree(SOURCE, self.folder / "origin", ignore=shutil.ignore_patterns("build", "build-*", ".git"))
        for words in ("init -qb main", "add .", "-c user.name=test -c user.email=test@example.org commit -qm Troupe"):
            self.shell("git", "-C", "origin", *words.split())
        self.play_rain(f"-DTROUPE_GIT=file://{self.folder}/origin")
        # This Troupe is unoptimised, which must change no hash.
        for recording in sorted((SOURCE / "tests/replay/golden").glob("*.rec")):
            self.troupe("replay", recording, "--verify")

    def test_the_guide_runs_on_the_runtime_alone(self):
        guide = (SOURCE / "docs/cpp.md").read_text().partition("## A game with a window")[0]
        self.write({"guide/CMakeLists.txt": HEADLESS, "guide/guide.cpp": "\n".join(re.findall(r"```cpp\n(.*?)```", guide, re.S))})
        program = self.build("guide", f"-DCMAKE_PREFIX_PATH={self.install()}", "-DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON") / "guide"
        self.assertEqual(self.shell(program), re.search(r"```text\n(.*?)```", guide, re.S)[1])
        self.assertNotRegex(self.shell("ldd", program), "sfml|X11|libGL")


if __name__ == "__main__":
    unittest.main()
