"""What the tests of installing and embedding share."""

import os
import shutil
import subprocess
from pathlib import Path

from program import SOURCE, ProgramTest

BUILD = Path(os.environ["TROUPE"]).parent


class PackageTest(ProgramTest):
    def shell(self, *command: object, status: int = 0) -> str:
        done = subprocess.run(list(map(str, command)), cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              text=True, timeout=900, check=False)
        self.assertEqual(done.returncode, status, done.stdout[-4000:])
        return done.stdout

    def install(self) -> Path:
        """The installed tree is then moved, so that nothing can depend on where it was put."""
        self.shell("cmake", "--install", BUILD, "--prefix", self.folder / "first place")
        return (self.folder / "first place").rename(self.folder / "Zoë's prefix")

    def build(self, project: str, *settings: str) -> Path:
        self.shell("cmake", "-S", project, "-B", f"{project}/build", "-G", "Ninja", *settings)
        self.shell("cmake", "--build", f"{project}/build", "--parallel", os.cpu_count())
        return self.folder / project / "build"

    def play_rain(self, *settings: str) -> None:
        shutil.copytree(SOURCE / "docs/examples/rain", self.folder / "rain")
        self.program = self.build("rain", *settings).rename(self.folder / "moved") / "rain"
        # The game must need nothing that it was built from.
        for source in ("rain", "Zoë's prefix", "moved/_deps"):
            shutil.rmtree(self.folder / source, ignore_errors=True)
        self.write({"keys.txt": "1 player left down\n30 player left up"})
        self.assertEqual(self.troupe("run", "--input", "keys.txt", "--record", "game.rec").stdout, "You caught 1.\n")
        self.troupe("replay", "game.rec", "--verify", "--threads", 3)
        self.assertIn("You caught", self.troupe().stdout)
