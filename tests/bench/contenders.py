"""How to run Troupe and each of its peers. All that can use threads get two."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

PEERS = Path(__file__).parent.resolve() / "peers"
XVFB = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]
Figures = dict[str, Any]


class Contenders:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch
        self.screen = [] if os.environ.get("DISPLAY") else XVFB

    def output(self, *command: object, **variables: str) -> str:
        done = subprocess.run(list(map(str, command)), cwd=self.scratch, env={**os.environ, **variables},
                              capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"{command[0]} failed:\n{done.stderr}")
        return done.stdout

    def figures(self, *command: object, **variables: str) -> Figures:
        return json.loads([line for line in self.output(*command, **variables).splitlines() if line.startswith("{")][-1])

    def stress(self, workload: str, objects: int, ticks: int, *flags: str) -> Callable[[], Figures]:
        threads = () if "--threads" in flags else ("--threads", "2")
        return lambda: self.figures(self.build / "troupe", "stress", workload, "--objects", objects, "--ticks", ticks,
                                    "--seed", 1, "--json", *threads, *flags)

    def peer(self, name: str, objects: int, ticks: int) -> Callable[[], Figures]:
        size = (objects, ticks, 1)
        if name == "godot":
            shutil.copy(PEERS / "skirmish.gd", self.scratch)  # It writes a log beside the script.
            return lambda: self.figures("godot3-server", "-s", "skirmish.gd", LANG="en_US", HOME=str(self.scratch),
                                        OBJECTS=str(objects), TICKS=str(ticks), SEED="1")
        if name == "erlang":
            self.output("erlc", PEERS / "skirmish.erl")
        command = {"loop": (self.build / "tests/loop_peer", *size),
                   "caf": (self.build / "tests/caf_peer", *size, 2, "sharing"),
                   "erlang": ("erl", "+P", 4_000_000, "+S", 2, "-noshell", "-run", "skirmish", "main", *size),
                   "lua": ("lua5.4", PEERS / "skirmish.lua", *size),
                   "luajit": ("luajit", PEERS / "skirmish.lua", *size)}[name]
        return lambda: self.figures(*command)

    def patrol_peer(self, name: str, objects: int, ticks: int) -> Callable[[], Figures]:
        """The name is "cpp", or that of a Lua interpreter."""
        program = (self.build / "tests/patrol_peer",) if name == "cpp" else (name, PEERS / "patrol.lua")
        return lambda: self.figures(*program, objects, ticks)

    def scene_command(self, folder: Path, *flags: str) -> tuple[object, ...]:
        return (self.build / "troupe", "run", folder, "--json", "--threads", 2, *flags)

    def instructions(self, workload: str, objects: int, ticks: int) -> tuple[int, int]:
        """Those of the ticks on one thread, and those of them that any thread could have taken."""
        self.output("valgrind", "--tool=callgrind", "--callgrind-out-file=profile", self.build / "troupe", "stress",
                    workload, "--objects", objects, "--ticks", ticks, "--threads", 1)
        lines = self.output("callgrind_annotate", "--inclusive=yes", "--threshold=100", "profile").splitlines()

        def within(function: str) -> int:
            return int(next(line for line in lines if f"troupe::detail::{function}(" in line).split()[0].replace(",", ""))

        return within("play_tick"), within("ThreadPool::work")

    def peak_bytes(self, *command: object) -> int:
        """Of resident memory, as the kernel counts it."""
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"{command[0]} failed")
        return usage.ru_maxrss * 1024

    def sprites(self) -> Figures:
        return self.figures(*self.screen, self.build / "tests/sprites_bench", vblank_mode="0")

    def crossing(self) -> Figures:
        return self.figures(self.build / "tests/crossing_bench")

    def checkpoints(self) -> Figures:
        return self.figures(self.build / "tests/checkpoints_bench")

    def box2d(self) -> str:
        return self.output(self.build / "tests/box2d_bench")

    def battle_load(self, seconds: int) -> float:
        return self.figures(self.build / "tests/battle_bench", seconds)["percent_of_a_core"]
