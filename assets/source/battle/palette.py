"""The one palette of the battle game. A material is a ramp of four tones, lit from the upper left."""

from typing import NamedTuple

Colour = tuple[int, int, int, int]


def rgb(code: str, alpha: int = 255) -> Colour:
    return (int(code[0:2], 16), int(code[2:4], 16), int(code[4:6], 16), alpha)


def faded(colour: Colour, alpha: int) -> Colour:
    return (colour[0], colour[1], colour[2], alpha)


class Ramp(NamedTuple):
    deep: Colour
    shadow: Colour
    base: Colour
    light: Colour


def ramp(codes: str) -> Ramp:
    return Ramp(*(rgb(code) for code in codes.split()))


INK = rgb("1a1024")
WHITE = rgb("fffaf0")
CLEAR = (0, 0, 0, 0)

TIN = ramp("3b4466 7787ab b4c4dc eef6ff")
IRON = ramp("1f1b33 353452 525677 8089ab")
COAL = ramp("120c1c 221a36 382c52 5c4d80")
BRASS = ramp("6b3a22 c07a2c f2b83e fff0a0")
WOOD = ramp("40222a 7a4432 b06e44 dca066")
CREAM = ramp("7d5a5e cfa98e f6e2bd fffaf0")
RED = ramp("4d1230 9c2040 e03c48 ff8a70")
VELVET = ramp("260a20 4d1230 7d1a3a b02c48")
ROSE = ramp("6b2456 c04e8a f58cb0 ffd4dc")
PLUM = ramp("2c1648 542a80 8a4cc0 c890f0")
BLUE = ramp("1a2458 2a4aa0 3e80e0 88c4ff")
AQUA = ramp("14466b 2088b0 50d0e8 d0fcff")
TEAL = ramp("123244 1a6670 2ca89c 86e8c4")
LEAF = ramp("14382e 26703c 58b044 b4e868")
FIRE = ramp("9c2040 f05a28 ffa030 fff0a0")
VOLT = ramp("a86a20 f2b83e fff060 ffffff")
