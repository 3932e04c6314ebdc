"""The example game and the C++ guide build outside the tree, against an installed Troupe."""

import re
import unittest

from building import PackageTest
from program import SOURCE

HEADLESS = """cmake_minimum_required(VERSION 3.25)
project(Guide CXX)
find_package(Troupe REQUIRED)
add_executable(guide guide.cpp)
target_link_libraries(guide PRIVATE troupe::runtime)
"""
FINDER = """#include <iostream>
#include <troupe/scene.hpp>
int main() try {
  std::cout << troupe::find_scene("duel", {}).string();
} catch (const troupe::Error& error) {
  std::cout << error.what();
}
"""


class Embedding(PackageTest):
    def test_find_package(self):
        self.play_rain(f"-DCMAKE_PREFIX_PATH={self.install()}")

    def test_the_guide_runs_on_the_runtime_alone(self):
        guide = (SOURCE / "docs/cpp.md").read_text().partition("## A game with a window")[0]
        self.write({"guide/CMakeLists.txt": HEADLESS, "guide/guide.cpp": "\n".join(re.findall(r"```cpp\n(.*?)```", guide, re.S))})
        program = self.build("guide", f"-DCMAKE_PREFIX_PATH={self.install()}", "-DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON") / "guide"
        self.assertEqual(self.shell(program), re.search(r"```text\n(.*?)```", guide, re.S)[1])
        self.assertNotRegex(self.shell("ldd", program), "sfml|X11|libGL|openal|sndfile|SDL|enet|sodium")

    def test_the_runtime_alone_finds_the_shipped_data_or_says_how(self):
        prefix = self.install()
        self.write({"guide/CMakeLists.txt": HEADLESS, "guide/guide.cpp": FINDER})
        build = self.build("guide", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON")
        self.assertEqual(self.shell(build / "guide"), f"{prefix}/share/troupe/config/scenes/duel.toml")
        data = (prefix / "share").rename(self.folder / "elsewhere")
        self.assertIn(f"copy them to {build}/share/troupe", self.shell(build / "guide"))
        data.rename(build / "share")
        self.assertEqual(self.shell(build / "guide"), f"{build}/share/troupe/config/scenes/duel.toml")


if __name__ == "__main__":
    unittest.main()
