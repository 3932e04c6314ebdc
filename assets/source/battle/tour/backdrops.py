"""The painted cloths that the tour adds."""

import math
import random

from canvas import Canvas, overlap, shifted, union
from palette import BRASS, CREAM, FIRE, TEAL, faded, rgb
from theatre import FLOOR, WIDTH, flat, hang, sky


def big_top(c: Canvas) -> None:
    sky(c, "24102a 34142e 481a34 5a2038")
    for stripe in range(-9, 9):
        cloth = c.polygon((240, -50), (240 + stripe * 44, 78), (284 + stripe * 44, 78))
        c.fill(union(cloth, c.oval(262 + stripe * 44, 77, 22, 9)), rgb("8a2840" if stripe % 2 else "b8907c"))
    c.fill(c.box(0, 0, WIDTH, 40), faded(rgb("1a1024"), 70))
    crowd = random.Random(5)
    for y, colour in ((98, "2c1430"), (108, "20102a")):
        heads = (c.oval(x + crowd.randint(-2, 2), y + crowd.randint(-2, 2), 5, 6) for x in range(0, WIDTH, 13))
        c.fill(union(c.box(0, y + 3, WIDTH, FLOOR), *heads), rgb(colour))
    for x in (118, 362):
        c.fill(c.box(x - 2, 0, x + 2, FLOOR), rgb("4c2830"))
    for index, x in enumerate(range(124, 360, 14)):
        y = 34 + 22 * math.sin((x - 118) * math.pi / 244)
        c.fill(c.polygon((x - 5, y), (x + 5, y), (x, y + 10)), rgb(("f2b83e", "2ca89c", "3e80e0")[index % 3]))
    for index, x in enumerate(range(0, WIDTH, 30)):
        c.fill(c.box(x, 114, x + 30, FLOOR), rgb("2a4aa0" if index % 2 else "c07a2c"))


def wildwood(c: Canvas) -> None:
    sky(c, "0c1826 10262e 183c3c 245a4c 3c7c5c")
    hang(c, 250, 40)
    c.fill(c.oval(250, 58, 34), faded(CREAM.base, 18))
    c.paint(c.oval(250, 58, 19), CREAM, edge=False)
    scatter = random.Random(8)
    for colour, rim, girth, gap in (("1c4440", "2c6054", 3, 47), ("102a2c", "24504a", 6, 92)):
        for x in range(scatter.randint(8, 30), WIDTH, gap):
            lean = scatter.randint(-9, 9)
            tree = union(c.polygon((x - girth * 2, FLOOR), (x - girth, 100), (x + lean - girth, 0), (x + lean + girth, 0),
                                   (x + girth, 100), (x + girth * 2, FLOOR)),
                         c.stroke(girth, (x + lean / 2, 66), (x + lean * 3, 36)),
                         *(c.oval(x + scatter.randint(-26, 26), scatter.randint(10, 30), 20, 11) for _ in range(3)))
            c.fill(tree, rgb(rim))
            c.fill(overlap(tree, shifted(tree, -1, -1)), rgb(colour))
    flat(c, [(x, 110 - 7 * abs(math.sin(x / 17))) for x in range(0, WIDTH + 1, 2)], rgb("0e2224"), rgb("26703c"))
    for x in (84, 97, 301, 388, 402):
        c.fill(c.box(x - 1, 112, x + 2, FLOOR), rgb("cfa98e"))
        c.fill(overlap(c.oval(x, 114 - x % 4, 6, 5), c.box(0, 0, WIDTH, 114 - x % 4)), rgb("9c2040"))
    for _ in range(26):
        c.stamp(scatter.randrange(WIDTH), scatter.randint(46, 108), "#", TEAL.light)


def furnace(c: Canvas) -> None:
    sky(c, "140810 240c14 421418 70241c b04a20")
    for x, top in ((52, 30), (128, 52), (352, 46), (428, 24)):
        pipe = union(c.box(x - 9, top, x + 9, FLOOR), c.box(x - 13, top, x + 13, top + 7), c.box(x - 12, 86, x + 12, 91))
        c.fill(pipe, rgb("6b3a22"))
        c.fill(overlap(pipe, shifted(pipe, 2, 1)), rgb("24121c"))
        c.fill(union(c.oval(x + 4, top - 10, 12, 7), c.oval(x + 14, top - 22, 16, 8)), faded(rgb("7d5a5e"), 60))
    c.fill(union(c.box(176, 58, 304, FLOOR), c.oval(240, 60, 64, 34)), rgb("2a1620"))
    for x in (212, 268):
        c.glow(c.oval(x, 56, 11, 6, 20 if x < 240 else -20), FIRE)
    mouth = c.box(196, 76, 284, 118, 12)
    c.glow(mouth, FIRE, 5)
    c.fill(overlap(mouth, union(*(c.box(x, 70, x + 5, FLOOR) for x in range(204, 280, 13)))), rgb("2a1620"))
    for x in range(184, 300, 14):
        c.stamp(x, 70, "## ##", BRASS.deep)
    for y, colour, rim, wave in ((104, "8a2820", "f05a28", 23), (114, "4d1230", "9c2040", 17)):
        tongues = [(x, y - 16 * (1 - abs(math.sin(x * math.pi / wave))) * min(1.0, abs(x - 240) / 90)) for x in range(WIDTH + 1)]
        flat(c, [(x, height + 14 * (abs(x - 240) < 60)) for x, height in tongues], rgb(colour), rgb(rim))


BACKDROPS = (big_top, wildwood, furnace)
