"""A UDP link on loopback that delays, reorders and loses datagrams, and counts their bytes."""

import heapq
import itertools
import random
import select
import socket
import threading
import time

Address = tuple[str, int]
HEADER_BYTES = 28  # Of IPv4 and UDP.


def loopback_socket() -> socket.socket:
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.bind(("127.0.0.1", 0))
    return made


class SlowLink:
    """Callers dial `address`, and reach the target from a port each. Times are in seconds, and one way."""

    def __init__(self, target: str, delay: float = 0, jitter: float = 0, loss: float = 0) -> None:
        self.target = ("127.0.0.1", int(target.rpartition(":")[2]))
        self.delay, self.jitter, self.loss = delay, jitter, loss
        self.front = loopback_socket()
        self.address = f"127.0.0.1:{self.front.getsockname()[1]}"
        self.backs: dict[Address, socket.socket] = {}
        self.bytes_in = self.bytes_out = 0
        self.overheard: list[bytes] = []  # On the way in.
        self.cut: set[Address] = set()
        self.running = True
        self.thread = threading.Thread(target=self.run, daemon=True)
        self.thread.start()

    def cut_present_callers(self) -> None:
        """For good, as a router does that has been given a new address."""
        self.cut = set(self.backs)

    def stop(self) -> None:
        self.running = False
        self.thread.join()
        for each in (self.front, *self.backs.values()):
            each.close()

    def route(self, source: socket.socket) -> tuple[Address, socket.socket, bytes, Address]:
        datagram, sender = source.recvfrom(65536)
        if source is self.front:
            self.bytes_in += HEADER_BYTES + len(datagram)
            self.overheard.append(datagram)
            if sender not in self.backs:
                self.backs[sender] = loopback_socket()
            return sender, self.backs[sender], datagram, self.target
        self.bytes_out += HEADER_BYTES + len(datagram)
        caller = next(caller for caller, back in self.backs.items() if back is source)
        return caller, self.front, datagram, caller

    def run(self) -> None:
        luck, order, queue = random.Random(1), itertools.count(), []
        while self.running:
            wait = max(queue[0][0] - time.monotonic(), 0) if queue else 0.05
            for source in select.select([self.front, *self.backs.values()], [], [], wait)[0]:
                caller, *sending = self.route(source)
                if caller not in self.cut and luck.random() >= self.loss:
                    due = time.monotonic() + self.delay + luck.uniform(-self.jitter, self.jitter)
                    heapq.heappush(queue, (due, next(order), *sending))
            while queue and queue[0][0] <= time.monotonic():
                _, _, sender, datagram, to = heapq.heappop(queue)
                sender.sendto(datagram, to)
