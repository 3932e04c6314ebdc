"""An installed troupe, and the .deb, work on their own."""

import unittest
from pathlib import Path

from building import BUILD, PackageTest
from program import SOURCE


class Installed(PackageTest):
    def use(self, prefix):
        self.program = prefix / "bin/troupe"
        self.assertRegex(self.troupe("--version").stdout, r"^troupe \d+\.\d+\.\d+\n$")
        self.assertIn("Examples:", self.troupe("run", "--help").stdout)
        self.assertIn("You win", self.troupe("play", "duel").stdout)
        self.troupe("run", "campaign", "--autoplay", "--ticks", 300, "--screenshot", "last.png")
        self.assertTrue(self.summary("stress", "swarm", "--script", "--objects", 50, "--ticks", 20)["right"])
        self.troupe("new", "enemy", "imp")
        self.assertIn("0 failed", self.troupe("test", "imp").stdout)
        for file in ("applications/troupe.desktop", "icons/hicolor/128x128/apps/troupe.png", "doc/troupe/copyright"):
            self.assertTrue((prefix / "share" / file).is_file(), file)
        # With its own data gone, it must not find the checkout's.
        (prefix / "share").rename(prefix / "gone")
        self.assertIn("install it again", self.troupe("run", "duel", status=2).stderr)

    def test_cmake_install(self):
        self.use(self.install())

    @unittest.skipUnless(Path("/etc/debian_version").exists(), "a .deb is made on Debian")
    def test_the_deb(self):
        self.shell("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "made")
        deb, = self.folder.glob("made/troupe_*.deb")
        self.assert_contains(self.shell("dpkg-deb", "--field", deb, "Depends"), "libcaf-core", "libsfml-graphics")
        self.shell("dpkg-deb", "--extract", deb, "root")
        self.use(self.folder / "root/usr")


class Unsupported(PackageTest):
    def test_another_caf_or_sfml_stops_cmake_and_says_why(self):
        self.write({"caf/caf/config.hpp": "#define CAF_VERSION 1805\n", "sfml/SFMLConfig.cmake": "set(SFML_FOUND FALSE)",
                    "sfml/SFMLConfigVersion.cmake": "set(PACKAGE_VERSION 2.4.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)"})
        for build, setting, words in (("one", f"TROUPE_CAF_INCLUDE_DIR={self.folder}/caf", "needs CAF 0.17"),
                                      ("two", f"SFML_DIR={self.folder}/sfml", "needs SFML 2.5 or later")):
            self.assertIn(words, self.shell("cmake", "-S", SOURCE, "-B", build, "-G", "Ninja", f"-D{setting}", status=1))


if __name__ == "__main__":
    unittest.main()
