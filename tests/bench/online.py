"""Real matches on loopback, for the benchmark's row `online`."""

import json
import random
import subprocess
import time
from pathlib import Path

from contenders import Figures
from slow_link import SlowLink

CODE = "the-benchmark's-code"
FLAGS = ("--code", CODE, "--headless", "--json", "--digest")


def busy_player(seed: int, ticks: int) -> str:
    """An input file of about eight presses a second."""
    luck, lines = random.Random(seed), []
    for tick in range(10, ticks - 10, 8):
        key = luck.choice(["menu start", "menu confirm", *(f"player {name}" for name in "up down left right fire chip".split())])
        lines += [f"{tick} {key} down", f"{tick + 4} {key} up"]
    return "\n".join(lines)


def start(troupe: Path, folder: Path, *arguments: object) -> subprocess.Popen[str]:
    return subprocess.Popen([troupe, *map(str, arguments)], cwd=folder, env={"HOME": str(folder)}, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def line_with(process: subprocess.Popen[str], text: str) -> str:
    return next(line for line in process.stderr if text in line)


def match(troupe: Path, folder: Path, seconds: int, round_trip: float, jitter: float, loss: float) -> Figures:
    """A versus fight. Each datagram's delay varies by up to `jitter` either way, and `loss` is each way."""
    for seed, name in enumerate(("host", "guest")):
        (folder / f"{name}.txt").write_text(busy_player(seed, 60 * seconds))
    host = start(troupe, folder, "host", "--listen", "127.0.0.1:0", "--ticks", 60 * seconds, "--input", "host.txt", *FLAGS)
    link = SlowLink(line_with(host, "troupe join").split(" join ")[1].split()[0], round_trip / 2, jitter, loss)
    guest = start(troupe, folder, "join", link.address, "--input", "guest.txt", *FLAGS)
    line_with(host, "Playing as")
    began, before = time.monotonic(), (link.bytes_in, link.bytes_out)
    line_with(host, "The match is over")
    took, after = time.monotonic() - began, (link.bytes_in, link.bytes_out)
    summaries = [json.loads(peer.communicate(timeout=60)[0].splitlines()[-1]) for peer in (host, guest)]
    link.stop()
    return {"agree": len({summary["digest"] for summary in summaries}) == 1 and host.returncode == guest.returncode == 0,
            "hz": summaries[0]["ticks"] / took, "bytes_a_second": max(after[0] - before[0], after[1] - before[1]) / took,
            **{key: max(summary[key] for summary in summaries) for key in ("stalled_ticks", "longest_rollback", "rollbacks", "delay")}}


def crowded_relay(troupe: Path, players: Path, folder: Path, matches: int, seconds: int) -> Figures:
    relay = start(troupe, folder, "relay", "--listen", "127.0.0.1:0")
    try:
        crowd = start(players, folder, line_with(relay, "relaying at").split()[-1], matches, seconds)
        crowd.stdout.readline()
        pages = []
        for _ in range(4):
            time.sleep(seconds / 5)
            pages.append(int(Path(f"/proc/{relay.pid}/statm").read_text().split()[1]))
        return {**json.loads(crowd.communicate(timeout=10 * seconds)[0]), "growth": pages[-1] / pages[0], "megabytes": pages[-1] / 256}
    finally:
        relay.terminate()
        relay.wait()
