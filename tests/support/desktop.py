"""A private X server, and a program in a window on it, to be used as a player would. Every wait is on a condition."""

import ctypes
import os
import queue
import struct
import subprocess
import tempfile
import threading
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import TextIO, TypeVar

from picture import Picture

PATIENCE = int(os.environ.get("TROUPE_PATIENCE", 60))  # Seconds. Only a failing test waits this long.
Found = TypeVar("Found")


def wait_until(test: Callable[[], Found]) -> Found:
    """For what gives no signal, such as the screen."""
    deadline = time.monotonic() + PATIENCE
    while not (found := test()):
        assert time.monotonic() < deadline, "what the test was waiting for never came"
    return found


class ClientMessage(ctypes.Structure):
    _fields_ = [("type", ctypes.c_int), ("serial", ctypes.c_ulong), ("send_event", ctypes.c_int),
                ("display", ctypes.c_void_p), ("window", ctypes.c_ulong), ("message_type", ctypes.c_ulong),
                ("format", ctypes.c_int), ("data", ctypes.c_long * 17)]


class Desktop:
    """Xvfb, on a display number of its own choosing. It has no window manager."""

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x600x24", "-fbdir", self.folder.name, "-nolisten", "tcp",
             "-noreset", "-nocursor"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = f":{int(self.server.stdout.readline())}"

    def stop(self) -> None:
        self.server.terminate()
        self.server.communicate()
        self.folder.cleanup()

    def xdotool(self, *words: object) -> str:
        return subprocess.run(["xdotool", *map(str, words)], env={**os.environ, "DISPLAY": self.name}, check=True,
                              capture_output=True, text=True, timeout=PATIENCE).stdout

    def ask_to_close(self, window: int) -> None:
        """Does what a window manager does when its close button is clicked."""
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype, xlib.XInternAtom.restype = ctypes.c_void_p, ctypes.c_ulong
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.name.encode()))
        protocols, delete = (xlib.XInternAtom(display, name, False) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        event = ClientMessage(type=33, window=window, message_type=protocols, format=32)
        event.data[0] = delete
        xlib.XSendEvent(display, ctypes.c_ulong(window), False, ctypes.c_long(0), ctypes.byref(event))
        xlib.XCloseDisplay(display)

    def picture(self, left: int, top: int, width: int, height: int) -> Picture:
        """Xvfb keeps its screen in a file, which ends with the pixels: blue, green, red and a spare byte."""
        screen = (Path(self.folder.name) / "Xvfb_screen0").read_bytes()
        screen_width, screen_height = struct.unpack(">II", screen[16:24])
        first = len(screen) - 4 * screen_width * screen_height + 4 * left
        starts = (first + 4 * screen_width * y for y in range(top, top + height))
        pixels = bytearray().join(screen[start:start + 4 * width] for start in starts)
        del pixels[3::4]
        pixels[0::3], pixels[2::3] = pixels[2::3], pixels[0::3]
        return Picture(width, height, bytes(pixels))


def lines_of(pipe: TextIO) -> queue.Queue:
    """The lines as they come, and then None."""
    lines: queue.Queue = queue.Queue()

    def read() -> None:
        with pipe:
            for line in pipe:
                lines.put(line.rstrip("\n"))
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    return lines


class Game:
    """A running `troupe play`."""

    def __init__(self, desktop: Desktop, command: list[str], environment: dict[str, str],
                 folder: Path | None = None) -> None:
        self.desktop = desktop
        self.process = subprocess.Popen(command, env={**environment, "DISPLAY": desktop.name}, text=True, cwd=folder,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.output = lines_of(self.process.stdout)
        self.errors = lines_of(self.process.stderr)
        self.window = 0

    def focus(self) -> None:
        self.window = int(self.desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "."))
        self.desktop.xdotool("windowfocus", "--sync", self.window)

    def press(self, *keys: str) -> None:
        self.desktop.xdotool("key", *keys)

    def line(self) -> str | None:
        return self.output.get(timeout=PATIENCE)

    def lines_until(self, last: str | None) -> list[str]:
        return list(iter(self.line, last))

    def error_containing(self, text: str) -> str:
        return next(line for line in iter(lambda: self.errors.get(timeout=PATIENCE), None) if text in line)

    def picture(self) -> Picture:
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", self.window).split()
        shape = dict(line.split("=") for line in lines)
        return self.desktop.picture(*(int(shape[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")))

    def picture_where(self, test: Callable[[Picture], object]) -> Picture:
        return wait_until(lambda: test(picture := self.picture()) and picture)

    def end(self) -> tuple[int, list[str], list[str]]:
        """Waits for the exit status, and the rest of standard output and standard error."""
        return self.process.wait(PATIENCE), self.lines_until(None), list(iter(self.errors.get, None))


class DesktopTest(unittest.TestCase):
    """Each test has an empty home folder, and sound that goes nowhere."""

    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.stop)

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def play(self, *arguments: object, program: str = "TROUPE", command: str = "play", **variables: str) -> Game:
        """Opens the window and gives it the focus. `program` is the environment variable that holds its path."""
        # The graphics and sound drivers never free what they load.
        environment = {"HOME": str(self.home), "ALSOFT_DRIVERS": "null", "ASAN_OPTIONS": "exitcode=99:detect_leaks=0",
                       **variables}
        game = Game(self.desktop, [os.environ[program], command, *map(str, arguments)], environment, self.home)
        self.addCleanup(game.process.wait)
        self.addCleanup(game.process.kill)
        game.focus()
        return game
