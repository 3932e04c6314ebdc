#!/usr/bin/python3
"""Rebuilds the duel's sprites and sounds in assets/duel/, with the battle game's tools. Needs Debian's python3-pil."""

import math
import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent / "battle"))

from canvas import Animation, Canvas, minus, overlap, polar, save_sheet, union
from palette import AQUA, BLUE, BRASS, COAL, CREAM, FIRE, INK, IRON, PLUM, RED, ROSE, TEAL, TIN, VOLT, WHITE, faded, rgb
from PIL import ImageDraw
from sounds import chime, mix, noise, save_sounds, sweep

# As objects/battle/duel/arena.hpp has them.
ARENA_LEFT, ARENA_TOP, PANEL_WIDTH, PANEL_HEIGHT = 16, 84, 48, 24
CHEST = -19  # The height at which shots fly.


def ranger(bob: int, flutter: int, recoil: int | None = None) -> Canvas:
    cel = Canvas((64, 48), (28, 42))
    cel.lean = -0.03 * (recoil or 0)
    cel.paint(cel.polygon((-2, -23 + bob), (-17, -24 + flutter), (-13, -20), (-17, -16 + flutter), (-3, -19)), RED)
    for hip, foot in ((-3, -6), (3, 5)):
        cel.paint(cel.stroke(4, (hip, -10), (foot, -2)), IRON)
        cel.paint(cel.box(foot - 3, -3, foot + 5, 2, 2), TEAL)
    cel.offset = (0, bob)
    cel.paint(cel.box(-6, -22, 6, -8, 3), TEAL)
    cel.fill(cel.box(-6, -12, 6, -10), BRASS.base)
    cel.paint(cel.stroke(2, (-4, -35), (-7, -38)), IRON)
    cel.paint(cel.oval(-7, -38, 2), BRASS)
    cel.paint(cel.box(-9, -36, 9, -21, 6), TIN)
    cel.fill(cel.box(-2, -32, 9, -25, 2), INK)
    cel.fill(union(cel.box(1, -30, 3, -27), cel.box(5, -30, 7, -27)), AQUA.light)
    cel.paint(cel.oval(-6, -28, 2.5), TEAL)
    cel.paint(cel.box(-7, -23, 6, -19, 2), RED)
    hand = (12, -14) if recoil is None else (15 - recoil, CHEST)
    cel.paint(cel.stroke(4, (-1, -17), (hand[0] - 6, hand[1])), TIN)
    cel.paint(cel.box(hand[0] - 8, hand[1] - 3, hand[0] + 1, hand[1] + 3, 1), BRASS)
    cel.paint(cel.box(hand[0], hand[1] - 4, hand[0] + 3, hand[1] + 4, 1), IRON)
    cel.outline()
    if recoil == 3:
        cel.glow(cel.star(21, CHEST, 8, 3, 4, 0), AQUA, 1)
    return cel


def watcher(phase: int, glare: int = 0, recoil: int = 0) -> Canvas:
    cel = Canvas((64, 48), (32, 44))
    sway = math.sin(phase * math.tau / 6)
    cel.offset = (-recoil, round(sway * 1.4))
    for root in (-7, 0, 7):
        curl = 3 * math.sin(phase * math.tau / 6 + root)
        cel.paint(cel.polygon((root - 3, -14), (root + 3, -14), (root + 1 + curl / 2, -7), (root + curl - 1, -2)), ROSE)
    for side in (-1, 1):
        tip = -28 + 5 * sway - 2 * glare
        wing = ((8, -27), (17, tip - 4), (25, tip + 4), (19, tip + 5), (17, tip + 11), (13, tip + 9), (9, -17))
        cel.paint(cel.polygon(*((side * x, y) for x, y in wing)), ROSE)
        cel.paint(cel.polygon((side * 3, -31), (side * 10, -39), (side * 10, -27)), CREAM)
    cel.paint(cel.oval(0, -22, 12.5, 12), PLUM)
    eye = cel.oval(3, -21, 7.5, 7)
    if not glare:
        eye = minus(eye, cel.polygon((-6, -30), (12, -30), (12, -23), (-6, -27)))
    cel.paint(eye, CREAM)
    cel.fill(overlap(eye, cel.oval(5, -21, 4 + glare / 2)), (RED.base, FIRE.base, VOLT.base)[glare])
    cel.fill(overlap(eye, cel.box(5, -24, 7, -18)), WHITE if glare == 2 else INK)
    cel.outline()
    return cel


def bolt(radius: float, tail: int, fiery: bool) -> Canvas:
    cel = Canvas((40, 32), (26, 30))
    trail = cel.polygon((0, CHEST - radius), (0, CHEST + radius), (-tail, CHEST))
    cel.glow(union(cel.oval(0, CHEST, radius + 1, radius), trail), FIRE if fiery else AQUA, 2 if fiery else 1)
    return cel


def effect(name: str, step: int) -> Canvas:
    cel, grown, left = Canvas((72, 72), (36, 54)), (step + 1) / 6, 1 - step / 6
    if name == "warp":
        for x, lead in ((-8, 4), (-3, 12), (3, 0), (8, 8)):
            foot = -lead - 22 * grown
            cel.glow(cel.box(x - 1.5 * left - 0.4, foot - 18 * left, x + 1.5 * left + 0.4, foot), AQUA, 1)
        return cel
    reach, material = (30, FIRE) if name == "burst" else (17, VOLT)
    if step < 2:
        cel.glow(cel.star(0, CHEST, reach * (0.6 + step / 4), reach / 4, 6, step * 20), material, 1)
    elif name == "burst":
        cel.glow(cel.ring(0, CHEST, reach * grown * 0.8, reach * grown * 0.8, 8 * left), material, 1)
    for ray in range(7):
        cel.glow(cel.oval(*polar((0, CHEST), reach * grown, ray * 360 / 7), 0.6 + reach / 9 * left), material, 1)
    return cel


def shadow() -> Canvas:
    cel = Canvas((28, 8), (14, 3))
    cel.fill(cel.oval(0, 1, 13, 4), faded(INK, 110))
    return cel


def warning(alpha: int) -> Canvas:
    cel = Canvas((PANEL_WIDTH, PANEL_HEIGHT), (PANEL_WIDTH // 2, PANEL_HEIGHT // 2))
    cel.fill(cel.box(-23, -11, 23, 10, 2), faded(FIRE.base, alpha))
    for x in (-13, -2, 9):
        cel.fill(cel.polygon((x - 3, 0), (x + 3, -6), (x + 8, -6), (x + 2, 0), (x + 8, 6), (x + 3, 6)), FIRE.light)
    return cel


def paint_sky(cel: Canvas, chance: random.Random) -> None:
    bands = [rgb(code) for code in "171233 211a47 33215c 4d2a6e 74357a a8477c d9657a f59472".split()]
    dither = ((0, 2), (3, 1))
    for y in range(ARENA_TOP + 20):
        for x in range(cel.image.width):
            band = int(y / 10.5 + dither[y % 2][x % 2] / 8)
            cel.image.putpixel((x, y), bands[min(band, len(bands) - 1)])
    for _ in range(45):
        cel.image.putpixel((chance.randrange(320), chance.randrange(42)), chance.choice((CREAM.base, PLUM.light)))
    cel.fill(cel.oval(160, 42, 29), faded(CREAM.base, 22))
    cel.fill(cel.oval(160, 42, 23), CREAM.base)
    for x, y, radius in ((151, 33, 4), (169, 44, 5), (155, 50, 2.5), (166, 28, 2)):
        cel.fill(cel.oval(x, y, radius), faded(CREAM.shadow, 110))


def paint_city(pen: ImageDraw.ImageDraw, chance: random.Random) -> None:
    for wall, highest, lowest, lit in ((rgb("59306e"), 50, 70, 0), (COAL.shadow, 60, 80, 0.16)):
        left = -4
        while left < 320:
            width, top = chance.randrange(13, 26), chance.randrange(highest, lowest)
            pen.rectangle((left, top, left + width - 1, 180), wall)
            pen.rectangle((left + 3, top - chance.choice((0, 2, 7)), left + chance.choice((3, 3, 7)), top), wall)
            for x in range(left + 2, left + width - 3, 4):
                for y in range(top + 3, 150, 5):
                    if chance.random() < lit:
                        pen.rectangle((x, y, x + 1, y + 1), chance.choice((BRASS.base, BRASS.shadow)))
            left += width


def paint_arena(pen: ImageDraw.ImageDraw) -> None:
    right, bottom = ARENA_LEFT + 6 * PANEL_WIDTH, ARENA_TOP + 3 * PANEL_HEIGHT
    pen.rectangle((0, bottom - 4, 320, 180), COAL.deep)
    pen.rectangle((ARENA_LEFT - 3, ARENA_TOP - 2, right + 2, bottom + 7), INK, IRON.shadow)
    for column in range(6):
        tones, left = BLUE if column < 3 else RED, ARENA_LEFT + column * PANEL_WIDTH
        face = rgb("24397e") if column < 3 else rgb("6e1a3c")
        pen.rectangle((left + 1, bottom, left + PANEL_WIDTH - 2, bottom + 5), tones.deep)
        pen.line((left + 18, bottom + 2, left + PANEL_WIDTH - 19, bottom + 2), tones.light)
        for top in range(ARENA_TOP, bottom, PANEL_HEIGHT):
            pen.rounded_rectangle((left, top, left + PANEL_WIDTH - 1, top + PANEL_HEIGHT - 1), 2, tones.shadow, INK)
            pen.line((left + 2, top + 1, left + PANEL_WIDTH - 3, top + 1), tones.base)
            pen.rectangle((left + 5, top + 5, left + PANEL_WIDTH - 6, top + PANEL_HEIGHT - 6), face)
            pen.line((left + 5, top + 4, left + PANEL_WIDTH - 6, top + 4), tones.deep)


def rooftop() -> Canvas:
    cel, chance = Canvas((320, 180), (0, 0)), random.Random(4)
    paint_sky(cel, chance)
    paint_city(ImageDraw.Draw(cel.image), chance)
    paint_arena(ImageDraw.Draw(cel.image))
    return cel


SOUNDS = {
    "pellet": sweep(1200, 400, 0.08, 0.25, square=True),
    "orb": mix(sweep(180, 420, 0.25, 0.45), noise(0.2, 0.15, 0.3)),
    "hit": mix(sweep(380, 110, 0.09, 0.35, square=True), noise(0.06, 0.5, 0.3)),
    "burst": mix(sweep(140, 30, 0.45, 0.5), noise(0.5, 0.1, 0.5)),
    "warp": sweep(1600, 300, 0.15, 0.2),
    "win": chime([0, 7, 4, 12, 16], 0.1, 0.45),
    "lose": chime([3, 2, -2, -9], 0.2, 0.5),
}


def main() -> None:
    folder = Path(__file__).resolve().parents[1] / "duel"
    standing = [ranger(bob, flutter) for bob, flutter in ((0, 0), (0, 2), (1, 3), (1, 1))]
    save_sheet(folder / "ranger", standing + [ranger(0, -2, recoil) for recoil in (3, 2, 0)],
               {"idle": Animation(range(4), 9), "shoot": Animation(range(4, 7), 4, loop=False)})
    attacking = [watcher(0, 1), watcher(0, 2), watcher(4, 2, 4), watcher(5, 1, 2)]
    save_sheet(folder / "watcher", [watcher(phase) for phase in range(6)] + attacking,
               {"idle": Animation(range(6), 6), "aim": Animation((6, 7), 5), "shoot": Animation((8, 9), 6, loop=False)})
    flicker = Animation((0, 1), 4)
    save_sheet(folder / "pellet", [bolt(2.5, tail, fiery=False) for tail in (16, 20)], {"fly": flicker})
    save_sheet(folder / "orb", [bolt(6, tail, fiery=True) for tail in (18, 24)], {"fly": flicker})
    effects = ("spark", "burst", "warp")
    save_sheet(folder / "effects", [effect(name, step) for name in effects for step in range(6)],
               {name: Animation(range(6 * index, 6 * index + 6), 3, loop=False) for index, name in enumerate(effects)})
    save_sheet(folder / "warning", [warning(170), warning(110)], {"pulse": Animation((0, 1), 10)})
    save_sheet(folder / "shadow", [shadow()])
    save_sheet(folder / "rooftop", [rooftop()])
    save_sounds(folder, SOUNDS)


if __name__ == "__main__":
    main()
