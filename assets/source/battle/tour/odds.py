"""The tour's missiles, and the signs of its map."""

from pathlib import Path

from canvas import Animation, Canvas, save_sheet, union
from effects import Effect, save_effects
from marks import save_marks
from palette import BLUE, BRASS, CREAM, FIRE, INK, LEAF, PLUM, RED, ROSE, TEAL, TIN, VOLT, WOOD

from tour import cards


def tomato(c: Canvas, frame: int) -> None:
    c.paint(c.oval(0, 0, 7, 6), RED)
    c.paint(c.star(0, -5, 4.5, 1.5, turn=frame * 30), LEAF)
    c.outline()


def hoop(c: Canvas, frame: int) -> None:
    c.glow(
        union(
            c.ring(0, 0, 10, 18, 5), *(c.star(x, y - frame % 2 * 2, 5, 2, 3) for x, y in ((0, -19), (-8, -9), (8, -7)))
        ),
        FIRE,
        1,
    )


def tentacle(c: Canvas, frame: int) -> None:
    top = (-8, -22, -27, -20, -4)[frame]
    c.paint(
        union(
            c.stroke(11, (0, 12), (-3, top / 3)),
            c.stroke(7, (-3, top / 3), (3, top + 4)),
            c.stroke(4, (3, top + 4), (10, top)),
        ),
        PLUM,
    )
    c.stamp(0, top / 3, "## ##", ROSE.base)
    c.outline()


def card(c: Canvas, frame: int) -> None:
    c.paint(c.box(-8, -6 + frame * 2, 8, 6 - frame * 2, 1), CREAM)
    c.stamp(0, 0, ".#. ### .#.", RED.base)
    c.outline()


def still(picture: cards.Picture) -> Effect:
    def outlined(c: Canvas, _frame: int) -> None:
        picture(c)
        c.outline()

    return Effect(outlined, 1)


def swords(c: Canvas) -> None:
    for side in (-1, 1):
        c.paint(c.stroke(2.6, (side * 7, -7), (-side * 6, 6)), TIN)
        c.paint(c.stroke(2, (-side * 7, 2), (-side * 2, 7)), BRASS)


def scowl(c: Canvas) -> None:
    c.paint(
        union(c.oval(0, 1, 7.5, 8), c.polygon((-8, -10), (-2, -5), (-7, 0)), c.polygon((8, -10), (2, -5), (7, 0))), RED
    )
    c.stamp(0, 1, "#.....# ##...## ....... ..###.. .#...#.")


def query(c: Canvas) -> None:
    c.paint(c.oval(0, 0, 8.5), TEAL)
    c.stamp(0, 0, ".ooo. oo.oo ...oo ..oo. ..o.. ..... ..o..")


def purse(c: Canvas) -> None:
    c.paint(union(c.oval(0, 3, 8, 6.5), c.polygon((-5, -8), (5, -8), (0, 0))), BRASS)
    c.stamp(0, 3, ".### #... ###. #... ####", WOOD.deep)


def bed(c: Canvas) -> None:
    c.paint(union(c.box(-9, -6, -6, 7), c.box(6, -1, 9, 7)), WOOD)
    c.paint(c.oval(-3, -2, 3.5, 2.5), CREAM)
    c.paint(c.box(-6, -1, 7, 4, 1), BLUE)


def crown(c: Canvas) -> None:
    c.paint(c.polygon((-7, 6), (-9, -6), (-4, -1), (0, -8), (4, -1), (9, -6), (7, 6)), VOLT)
    c.stamp(0, 3, "#.#.#", INK)


STOPS = {"fight": swords, "hard": scowl, "event": query, "shop": purse, "rest": bed, "boss": crown}


def save_odds(folder: Path) -> None:
    save_effects(
        folder,
        {
            "tomato": Effect(tomato, 3),
            "hoop": Effect(hoop, 2),
            "card": Effect(card, 3),
            "tentacle": Effect(tentacle, 5, 4, loop=False),
            "hook": still(cards.hook),
            "pie": still(cards.custard),
            "anvil": still(cards.anvil),
        },
    )
    save_marks(
        folder,
        {"ticking": (TIN, "##.....## #.#####.# .###.###. ####.#### ####...## ######### .#######. ..#####.. .#.....#.")},
    )
    signs = [Canvas((22, 22), (11, 11)) for _ in STOPS]
    for canvas, sign in zip(signs, STOPS.values()):
        sign(canvas)
        canvas.outline()
    save_sheet(folder / "stops", signs, {name: Animation((index,), 1) for index, name in enumerate(STOPS)})
