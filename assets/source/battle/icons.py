"""The chips' pictures, 26 pixels square, and the small marks of the four elements."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import effects
from canvas import Animation, Canvas, minus, overlap, save_sheet, union
from palette import AQUA, BLUE, BRASS, CREAM, FIRE, INK, LEAF, PLUM, RED, ROSE, TIN, VOLT, WOOD, Ramp


def cannon(c: Canvas, metal: Ramp) -> None:
    c.paint(c.stroke(10, (-6, 1), (6, -4)), metal)
    c.paint(c.oval(8, -5, 2.5, 6, -22), BRASS)
    c.paint(c.gear(-3, 6, 6, 8), WOOD)
    c.paint(c.oval(-3, 6, 2), BRASS)


def popper(c: Canvas) -> None:
    c.paint(c.polygon((-11, 11), (-4, -4), (4, 4)), ROSE)
    for x, y, paper in ((1, -8, VOLT), (8, -7, AQUA), (8, 1, LEAF)):
        c.fill(c.star(x, y, 4, 2, 4), paper.base)


def rattle(c: Canvas) -> None:
    for x, y in ((3, -7), (7, 0), (3, 7)):
        c.paint(union(c.oval(x, y, 4, 2.6), c.polygon((x, y - 2), (x - 14, y), (x, y + 2))), BRASS)


def blade(c: Canvas, width: float, reach: float, hilt: Ramp) -> None:
    c.paint(c.polygon((-5 - width, 5 - width), (reach - 2 - width, 2 - reach - width), (reach + 1, -reach - 1),
                      (reach - 2 + width, 2 - reach + width), (-5 + width, 5 + width)), TIN)
    c.line(TIN.light, (-5, 4), (reach - 1, -reach))
    c.paint(c.stroke(3, (-5, 5), (-10, 10)), WOOD)
    c.paint(c.stroke(3, (-9, 1), (-1, 9)), hilt)


def hatpin(c: Canvas) -> None:
    c.fill(c.polygon((-7, 4), (12, -12), (-4, 7)), TIN.light)
    c.paint(c.oval(-6, 6, 5), ROSE)


def mallet(c: Canvas) -> None:
    c.paint(c.stroke(3.5, (-9, 10), (3, -3)), WOOD)
    c.paint(c.polygon((-6, -5), (1, -12), (12, -1), (5, 6)), RED)


def rocket(c: Canvas) -> None:
    c.glow(c.star(-6, 6, 6, 3), FIRE, 1)
    c.paint(c.stroke(7, (-2, 2), (4, -4)), RED)
    c.paint(c.polygon((-1, -8), (11, -11), (8, 1)), BRASS)


def acorn(c: Canvas) -> None:
    c.paint(union(c.oval(0, 2, 7, 8), c.polygon((-3, 8), (0, 12), (3, 8))), LEAF)
    c.paint(union(c.box(-9, -8, 9, -1, 3), c.stroke(2.5, (0, -7), (2, -11))), WOOD)


def flask(c: Canvas) -> None:
    c.paint(union(c.oval(0, 4, 8, 7.5), c.box(-3, -8, 3, 0)), PLUM)
    c.paint(c.box(-4, -11, 4, -7), WOOD)
    c.stamp(0, 4, ".ooo. o#o#o ooooo .o.o.")


def crest(c: Canvas, material: Ramp) -> None:
    c.paint(minus(overlap(c.oval(1, 7, 12, 17), c.box(-12, -12, 12, 10)), c.oval(9, 0, 7, 6)), material)


def torch(c: Canvas) -> None:
    c.paint(c.polygon((-4, 1), (4, 1), (1, 12), (-1, 12)), WOOD)
    c.glow(union(c.oval(0, -2, 7, 5), c.polygon((-7, -3), (-5, -10), (-2, -6), (2, -13), (7, -3))), FIRE, 1)


def sandbag(c: Canvas) -> None:
    c.paint(union(c.box(-9, -5, 9, 11, 6), c.polygon((0, -2), (-5, -11), (5, -11))), CREAM)
    c.paint(c.box(-4, -7, 4, -4), WOOD)


def tea(c: Canvas) -> None:
    c.paint(c.ring(8, 2, 4.5, 4.5, 2), CREAM)
    c.paint(overlap(c.oval(-2, -2, 9, 12), c.box(-12, -3, 12, 10)), CREAM)
    c.stamp(-2, 3, ".##. #### #### .##.", LEAF.shadow)
    for x in (-5, 1):
        c.fill(c.stroke(1.6, (x, -6), (x + 2, -8), (x, -11)), TIN.light)


def cymbal(c: Canvas) -> None:
    c.paint(c.oval(0, 0, 11), BRASS)
    c.fill(c.ring(0, 0, 7, 7, 1), BRASS.shadow)
    c.paint(c.oval(0, 0, 3), TIN)


def crate(c: Canvas) -> None:
    c.paint(c.box(-10, -10, 10, 10), WOOD)
    c.fill(c.box(-7, -7, 7, 7), WOOD.shadow)
    c.paint(c.stroke(3, (-6, 6), (6, -6)), WOOD)


def upstage(c: Canvas) -> None:
    c.paint(c.box(1, -11, 11, 11), RED)
    c.paint(c.polygon((-11, -3), (-2, -3), (-2, -9), (8, 0), (-2, 9), (-2, 3), (-11, 3)), BLUE)


def trapdoor(c: Canvas) -> None:
    c.paint(c.box(-11, 0, 11, 11), WOOD)
    c.fill(c.box(-8, 2, 8, 9), INK)
    c.paint(c.polygon((-11, 0), (-7, -11), (11, -11), (9, 0)), WOOD)


def entrance(c: Canvas) -> None:
    c.paint(union(c.oval(-6, 6, 5), c.oval(1, 6, 6), c.oval(7, 7, 4)), PLUM)
    c.paint(c.star(1, -3, 9, 4), VOLT)


def arc(c: Canvas) -> None:
    c.paint(c.polygon((-2, -12), (8, -12), (2, -3), (8, -3), (-5, 12), (-2, 2), (-8, 2)), VOLT)


def soap(c: Canvas) -> None:
    for x, y, radius in ((-2, 2, 9.5), (7, -7, 4.5)):
        c.fill(c.oval(x, y, radius), AQUA.light)
        c.fill(c.oval(x, y, radius - 1.3), AQUA.shadow)
    c.fill(c.oval(-5, -2, 3.2, 1.6, -40), AQUA.light)


def plus(c: Canvas) -> None:
    c.paint(union(c.box(-10, -3, 10, 3), c.box(-3, -10, 3, 10)), ROSE)


ICONS: dict[str, Callable[[Canvas], object]] = {
    "cannon": partial(cannon, metal=TIN), "salvo": partial(cannon, metal=RED), "popper": popper, "rattle": rattle,
    "gust": lambda c: effects.gust(c, 2), "arc": arc, "hatpin": hatpin,
    "dagger": partial(blade, width=2, reach=5, hilt=BRASS), "sabre": partial(blade, width=3.2, reach=9, hilt=RED),
    "rapier": partial(blade, width=1.6, reach=11, hilt=BLUE), "mallet": mallet,
    "bomb": lambda c: effects.bomb(c, 0, BLUE), "barrage": lambda c: effects.bomb(c, 0, RED),
    "rocket": rocket, "acorn": acorn, "hemlock": flask,
    "snowball": lambda c: c.paint(c.star(0, 0, 12, 5, 6), AQUA), "rumble": partial(crest, material=BRASS),
    "tide": partial(crest, material=AQUA), "torch": torch, "sandbag": sandbag, "tea": tea,
    "bubble": soap, "cymbal": cymbal, "crate": crate, "upstage": upstage,
    "trapdoor": trapdoor, "entrance": entrance, "halo": lambda c: c.paint(c.ring(0, 0, 12, 7, 3.5), VOLT),
    "away": lambda c: c.paint(union(c.ring(0, 0, 11, 11, 3), c.stroke(3, (-6, 6), (6, -6))), TIN),
    "encore": plus, "finale": lambda c: c.paint(c.star(0, 0, 12, 6), FIRE),
}

ELEMENTS = {
    "fire": (FIRE, "...#... ..##... ..###.# #.##### ####### ###o### .#ooo#."),
    "aqua": (AQUA, "...#... ...#... ..###.. .#####. #o##### #o##### .#####."),
    "volt": (VOLT, "...###. ..###.. .###... ####### ...###. ..###.. .##...."),
    "wood": (LEAF, "...#### .###### .###o## ###o### ##o###. .o####. o......"),
}


def save_pictures(folder: Path, pictures: dict[str, Callable[[Canvas], object]]) -> None:
    for name, draw in pictures.items():
        canvas = Canvas((26, 26), (13, 13))
        draw(canvas)
        canvas.outline()
        save_sheet(folder / name, [canvas])
        (folder / f"{name}.sheet.toml").unlink()  # One frame about its centre is the default.


def save_icons(folder: Path) -> None:
    save_pictures(folder, ICONS)
    marks = [Canvas((9, 9), (4, 4)) for _ in ELEMENTS]
    for canvas, (material, grid) in zip(marks, ELEMENTS.values()):
        canvas.stamp(0, 0, grid, material.base)
        canvas.outline()
    save_sheet(folder / "elements", marks, {name: Animation((index,), 1) for index, name in enumerate(ELEMENTS)})
