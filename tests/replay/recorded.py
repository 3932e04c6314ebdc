"""What the tests of recordings share."""

import gzip
import json
import os
import shutil
from pathlib import Path

from program import LAYOUTS_FOR_LONG_RUNS, ProgramTest

GOLDEN = Path(__file__).parent / "golden"

# A key fires a shot, which hits a target, whose death sets off most of what the model can do.
RANGE = {
    "scene.toml": """
        [[object]]
        name = "player"
        kind = "gunner"
        [[object]]
        name = "target"
        kind = "target"
        """,
    "gunner.lua": """
        message("hit", { damage = 1, weight = 0.5, note = "", at = vec(0, 0), by = ref(), marks = list(0) })
        message("gloat")
        kind { name = "gunner", vars = { luck = 0.0, last = ref() } }
        function start() watch("target") end
        function on.command(key)
          if key.name == "shoot" and key.pressed then self.last = spawn("shot", { name = "shot" }) end
          if key.name == "trip" then error("tripped") end
          self.luck = math.sin(math.random() * 100)
        end
        function on.down() after(3, "gloat") end
        function on.gloat() send("target", "gloat") end
        function on.undelivered() print("nobody left") end
        """,
    "shot.lua": """
        kind { name = "shot" }
        function run()
          wait(2)
          send("target", "hit", { damage = 2, weight = 1 / 0, at = vec(1, 2), by = self.parent, marks = { 4, 5 } })
          die()
        end
        """,
    "target.lua": """
        component("health", { hp = 4 })
        kind { name = "target", has = { health = {} } }
        function start() spawn("label", { name = "label", linked = true }) end
        function on.hit(hit)
          self.health.hp = self.health.hp - hit.damage
          if self.health.hp <= 0 then die() end
        end
        """,
    "label.lua": 'kind { name = "label" }',
    "keys.txt": "5 player shoot down\n6 player shoot up\n20 player shoot down\n",
}


def summary_of(output: str) -> dict:
    summary = json.loads(output.splitlines()[-1])
    del summary["ms_per_tick"]
    return summary


class RecordingTest(ProgramTest):
    def record_range(self, *flags: object, status: int = 0) -> str:
        self.write(RANGE)
        return self.troupe("run", ".", "--input", "keys.txt", "--ticks", 200, "--record", "game.rec", "--json", *flags,
                           status=status).stdout

    def entries(self, name: str = "game.rec") -> list[dict]:
        return [json.loads(line) for line in gzip.decompress((self.folder / name).read_bytes()).splitlines()]

    def rewrite(self, entries: list[dict]) -> None:
        self.write({"edited.rec": "".join(json.dumps(entry) + "\n" for entry in entries)})

    def events(self, name: str = "trace.jsonl") -> list[dict]:
        return [json.loads(line) for line in (self.folder / name).read_bytes().decode().split("\n")[:-1]]

    def assert_replays(self, output: str, name: object = "game.rec", golden: str = "") -> list[dict]:
        """In every layout the replay gives the run's output, and one trace: the run's, if it wrote trace.jsonl."""
        trace = self.folder / "trace.jsonl"
        traces = {trace.read_bytes()} if trace.exists() else set()
        for layout in LAYOUTS_FOR_LONG_RUNS:
            replayed = self.troupe("replay", name, "--verify", "--json", "--trace", trace, *layout).stdout
            self.assertEqual(summary_of(replayed), summary_of(output))
            self.assertEqual(replayed.splitlines()[:-1], output.splitlines()[:-1])
            traces.add(trace.read_bytes())
        self.assertEqual(len(traces), 1)
        if golden and "TROUPE_ADD_GOLDEN" in os.environ and not (GOLDEN / f"{golden}.rec").exists():
            shutil.copy(self.folder / name, GOLDEN / f"{golden}.rec")
        return self.events()
