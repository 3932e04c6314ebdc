"""What the tests of real hosts, guests and relays share. All traffic is on loopback."""

import json
import subprocess
import time

from desktop import PATIENCE, lines_of
from program import SANITIZER_OPTIONS, ProgramTest
from slow_link import SlowLink

CODE = "a-code-for-the-tests"
COUNTER = {
    "game/scene.toml": """
        object = [{ name = "a", kind = "counter" }, { name = "b", kind = "counter" }, { name = "all", kind = "counter" }]
        seat = [{ name = "first", objects = { player = "a" } }, { name = "second", objects = { player = "b" } }]
        """,
    "game/counter.lua": """
        local store = require "store"
        kind { name = "counter", vars = { luck = 0 } }
        function start() if self.name == "all" then print("visits", store.get("visits", 0)) store.set("visits", 7) end end
        function tick() if self.name == "all" and world.tick % 30 == 0 then print(world.tick) end end
        function on.command(key) self.luck = math.random(1000) print(world.tick, self.name, key.name) end
        """,
}


class Running:
    def __init__(self, process):
        self.process = process
        self.output, self.errors = lines_of(process.stdout), lines_of(process.stderr)
        self.printed, self.told = [], []

    def await_line(self, lines, seen, text):
        deadline = time.monotonic() + PATIENCE
        for line in iter(lambda: lines.get(timeout=deadline - time.monotonic()), None):
            seen.append(line)
            if text in line:
                return line
        raise AssertionError(f"it ended without saying '{text}': {self.told}")

    def prints(self, text):
        return self.await_line(self.output, self.printed, text)

    def tells(self, text):
        return self.await_line(self.errors, self.told, text)

    def end(self, status=0):
        """Returns its summary, if it printed one."""
        found = self.process.wait(PATIENCE)
        self.printed += iter(self.output.get, None)
        self.told += iter(self.errors.get, None)
        assert found == status, (found, self.told)
        return json.loads(self.printed.pop()) if self.printed and self.printed[-1].startswith("{") else None


class OnlineTest(ProgramTest):
    def start(self, *arguments):
        process = subprocess.Popen([self.program, *map(str, arguments)], cwd=self.folder, text=True, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, env={"HOME": str(self.folder), **SANITIZER_OPTIONS})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return Running(process)

    def host(self, *arguments, place=("--listen", "127.0.0.1:0")):
        """Returns it, and the address to join."""
        host = self.start("host", *arguments, *place, "--code", CODE, "--headless", "--json", "--digest", "--record", "host.rec")
        return host, host.tells("troupe join").split()[-3]

    def join(self, address, *flags, name="guest", code=CODE):
        return self.start("join", address, "--code", code, "--headless", "--json", "--digest", "--record", f"{name}.rec", *flags)

    def relay(self, address="127.0.0.1:0"):
        relay = self.start("relay", "--listen", address)
        return relay, relay.tells("relaying at").split()[-1]

    def link(self, *arguments, **options):
        link = SlowLink(*arguments, **options)
        self.addCleanup(link.stop)
        return link

    def assert_agree(self, **peers):
        """Each has ended well, with the same prints and digest, and its recording verifies. Returns their summaries."""
        summaries = {name: peer.end() for name, peer in peers.items()}
        for name, peer in peers.items():
            self.assertEqual((summaries[name]["digest"], peer.printed), (summaries["host"]["digest"], peers["host"].printed))
            self.assertEqual(self.summary("replay", f"{name}.rec", "--verify")["hash"], summaries["host"]["hash"])
        return summaries
