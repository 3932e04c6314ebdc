"""The row `balance`: seeded tours, played by each of the bot's habits. It times nothing."""

import os
import re
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PERFORMERS = ("pip", "pim", "posy")
LONGEST_TOUR = 2 * 60 * 60 * 60  # Ticks. One that is not over by then counts as a fault.
# The percentage of tours that each habit may win.
HABITS = {"still": (0, 0), "still_random": (0, 0), "random": (0, 14.9), "builder": (30, 70)}
ENDING = re.compile(r"^(?P<ending>.*), after (?P<minutes>\d+):\d\d with \w+\. Folder: (?P<folder>.*)\. Props: (?P<props>.*)\.$",
                    re.M)


@dataclass(frozen=True)
class Tour:
    performer: str
    ending: str
    minutes: int
    kept: frozenset[str]  # Its chips and props.

    @property
    def won(self) -> bool:
        return self.ending == "Won"


def play(troupe: Path, habit: str, seed: int) -> Tour:
    performer = PERFORMERS[seed % len(PERFORMERS)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scene.toml").write_text('packages = ["battle"]\nbattle = { tour = true }\n'
                                              f'object = [{{ kind = "battle:tour", habit = "{habit}", performer = "{performer}" }}]')
        command = [troupe, "run", folder, "--autoplay", "--seed", seed, "--ticks", LONGEST_TOUR, "--threads", 1,
                   "--objects-per-actor", 1000]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    found = ENDING.search(done.stdout)
    if done.returncode != 0 or not found:
        raise RuntimeError(f"the tour of {habit} with seed {seed} did not end well:\n{done.stdout[-300:]}{done.stderr}")
    kept = {item.split()[0] for item in f"{found['folder']}, {found['props']}".split(", ") if item}
    return Tour(performer, found["ending"], int(found["minutes"]), frozenset(kept))


def play_many(troupe: Path, habit: str, count: int) -> list[Tour]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda seed: play(troupe, habit, seed), range(1, count + 1)))


def describe(tours: list[Tour]) -> str:
    wins = [tour for tour in tours if tour.won]
    by_performer = ", ".join(f"{name} {sum(tour.performer == name for tour in wins)}" for name in PERFORMERS)
    falls = ", ".join(str(sum(f"act {act}" in tour.ending for tour in tours)) for act in (1, 2, 3))
    minutes = sorted(tour.minutes for tour in wins)
    length = f"; a win takes {minutes[0]} to {minutes[-1]} minutes, {minutes[len(minutes) // 2]} in the median" if wins else ""
    return f"wins: {by_performer}; falls by act: {falls}{length}"


def commonest(wins: list[Tour]) -> tuple[str, int]:
    return Counter(item for tour in wins for item in tour.kept).most_common(1)[0]
