"""The stage's panels. The left team's boards carry a ring and the right team's a diamond, so colour is never needed."""

import random
from collections.abc import Callable
from pathlib import Path

from canvas import Animation, Canvas, Mask, minus, overlap, save_sheet, shifted, union
from palette import AQUA, BRASS, COAL, CREAM, FIRE, INK, LEAF, PLUM, VOLT, WHITE, Ramp, faded, ramp

BOARDS = (ramp("1c2448 2e4678 41639c 6f9ad0"), ramp("3c1830 6e3044 99494f cf7f6c"))
SIZE, ORIGIN = (64, 48), (32, 18)


def face(c: Canvas) -> Mask:
    return c.box(-28, -14, 28, 14, 2)


def top_view() -> Canvas:
    """A frame whose origin is the middle of the panel's top, which its front edge pushes up a little."""
    canvas = Canvas(SIZE, ORIGIN)
    canvas.offset, canvas.flatten = (0, -2.2), 0.92
    return canvas


def board(c: Canvas, team: int) -> None:
    wood = BOARDS[team]
    c.fill(c.box(-32, -18, 32, 25), INK)
    c.fill(c.box(-31, 10, 31, 24, 1), wood.deep)
    c.fill(c.box(-31, 10, 31, 15), wood.shadow)
    top = c.box(-31, -17, 31, 13, 2)
    c.fill(top, wood.light)
    c.fill(c.box(-30, -17, 30, 12, 2), wood.base)
    c.fill(minus(c.box(-29, -16, 29, 11, 2), c.box(-28, -15, 29, 11, 2)), wood.shadow)
    c.offset = (0, -2)
    for y, joint in ((-7, -14), (0, 17), (7, -20)):
        c.fill(union(c.box(-28, y, 28, y + 1), c.box(joint, y, joint + 1, y + 6)), faded(wood.shadow, 150))
    if team == 0:
        emblem = c.ring(0, 0, 13, 8, 2)
    else:
        emblem = minus(c.polygon((-16, 0), (0, -10), (16, 0), (0, 10)), c.polygon((-12, 0), (0, -7.5), (12, 0), (0, 7.5)))
    c.fill(emblem, faded(wood.light, 130))


def rivets(c: Canvas, team: int) -> None:
    """The team's sign in each corner, drawn over whatever covers the board."""
    for x in (-26, 26):
        for y in (-12, 8):
            c.stamp(x, y, ".###. #...# #...# #...# .###." if team == 0 else "..#.. .###. ##### .###. ..#..", BOARDS[team].light)
    c.outline(BOARDS[team].deep)


def cracked(c: Canvas, _frame: int) -> None:
    for crack in (((-26, -9), (-13, -3), (-7, -6), (1, 1), (12, -3), (18, -11)), ((1, 1), (-3, 7), (-14, 12)),
                  ((1, 1), (11, 6), (16, 4), (26, 11)), ((-7, -6), (-4, -13))):
        c.fill(shifted(c.stroke(1.4, *crack), 0, 1), faded(WHITE, 110))
        c.fill(c.stroke(1.8, *crack), INK)


def broken(c: Canvas, _frame: int) -> None:
    hole = c.polygon((-28, -14), (-14, -12), (-9, -15), (12, -12), (28, -15), (25, -4), (29, 3), (27, 14), (10, 12),
                     (3, 15), (-12, 12), (-28, 14), (-25, 3), (-29, -4))
    c.fill(hole, COAL.base)
    c.fill(overlap(hole, shifted(hole, 0, 5)), (6, 3, 12, 255))


def pool(c: Canvas, frame: int, liquid: Ramp) -> None:
    c.fill(face(c), liquid.deep)
    c.fill(overlap(face(c), shifted(face(c), 0, 2)), liquid.shadow)
    for index, (x, y) in enumerate(((-18, -4), (-5, 7), (7, -6), (19, 5), (-20, 9))):
        size = 1.5 + (frame + index) % 4
        c.fill(c.ring(x, y, size * 1.3, size, 1.2), liquid.light if index % 2 else liquid.base)


def poison(c: Canvas, frame: int) -> None:
    pool(c, frame, PLUM)
    c.stamp(0, 0, ".#######. ######### #..###..# #..###..# ####.#### .#######. ..#.#.#..", PLUM.light)


def lava(c: Canvas, frame: int) -> None:
    pool(c, frame, FIRE)
    for x, y in ((-11, -7), (6, 4), (21, -7)):
        c.paint(c.star(x, y, 5, 3.5, 3, x * 9), COAL, edge=False)


def ice(c: Canvas, frame: int) -> None:
    c.paint(face(c), AQUA, edge=False)
    for x, width in ((-16, 6), (-6, 2), (16, 3)):
        c.fill(overlap(face(c), c.stroke(width, (x + 9, -16), (x - 9, 16))), faded(AQUA.light, 170))
    c.fill(c.star(8, -4, (0.1, 3, 6, 3)[frame], 1, 4), WHITE)


def grass(c: Canvas, frame: int) -> None:
    c.fill(face(c), LEAF.shadow)
    scatter = random.Random(4)
    for tuft in range(28):
        grid = "#.#.. #.#.# .###." if (frame + tuft) % 4 < 2 else "..#.# #.#.# .###."
        c.stamp(tuft % 7 * 8 - 24 + scatter.randint(-2, 2), tuft // 7 * 7 - 10 + scatter.randint(-2, 1),
                grid, LEAF.base if tuft % 4 else LEAF.light)


def holy(c: Canvas, frame: int) -> None:
    c.paint(face(c), CREAM, edge=False)
    c.offset, c.flatten = (0, -3), 0.65
    c.fill(c.ring(0, 0, 17, 17, 2), BRASS.base)
    c.fill(c.star(0, 0, 14, 6, 8, frame * 11), BRASS.base)


def warning(c: Canvas, frame: int) -> None:
    c.fill(face(c), faded(FIRE.base, 215 if frame % 2 else 165))
    rim = minus(c.box(-30, -16, 30, 16), c.box(-26, -12, 26, 12))
    c.fill(rim, VOLT.base)
    c.fill(overlap(rim, union(*(c.stroke(4, (x + frame * 3, -18), (x - 36 + frame * 3, 18)) for x in range(-48, 72, 12)))), INK)
    c.fill(union(c.polygon((-3, -9), (3, -9), (1.5, 3), (-1.5, 3)), c.oval(0, 7, 2.2)), INK)


OVERLAYS: tuple[Callable[[Canvas, int], None], ...] = (cracked, broken, poison, lava, ice, grass, holy, warning)


def save_panels(folder: Path) -> None:
    for piece in (board, rivets):
        sides = [Canvas(SIZE, ORIGIN) for _ in BOARDS]
        for team, canvas in enumerate(sides):
            piece(canvas, team)
        save_sheet(folder / piece.__name__, sides, {"left": Animation((0,), 1), "right": Animation((1,), 1)})
    frames: list[Canvas] = []
    animations = {}
    for overlay in OVERLAYS:
        animations[overlay.__name__] = Animation(range(len(frames), len(frames) + 4), 4 if overlay is warning else 12)
        for frame in range(4):
            frames.append(top_view())
            overlay(frames[-1], frame)
    save_sheet(folder / "terrain", frames, animations)
