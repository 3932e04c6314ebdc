"""The pictures of the props, and of what a shop can do."""

from canvas import minus, union
from palette import AQUA, BLUE, BRASS, COAL, CREAM, FIRE, IRON, LEAF, PLUM, RED, ROSE, TEAL, TIN, VOLT, WOOD

from tour.cards import Picture, bolt, both, dome, flame, mask_of, parts

PROPS: dict[str, Picture] = {
    "whetstone": parts(
        lambda c: [
            (c.oval(0, -2, 9.5), TIN),
            (c.stroke(3, (-8, 11), (0, -2), (8, 11)), WOOD),
            (c.star(8, -8, 4, 1.5, 4), VOLT),
        ]
    ),
    "powder": parts(
        lambda c: [
            (c.polygon((-11, -8), (-3, -10), (0, 0), (11, 7), (3, 10), (-8, 3)), CREAM),
            (c.stroke(3.5, (-11, -7), (-3, -10)), BRASS),
        ]
    ),
    "sling": parts(
        lambda c: [
            (c.stroke(3.5, (-8, -9), (0, 2), (8, -9)), WOOD),
            (c.stroke(3.5, (0, 2), (0, 11)), WOOD),
            (c.stroke(1.6, (-8, -8), (8, -8)), CREAM),
            (c.oval(0, -8, 3), TIN),
        ]
    ),
    "promptbook": parts(
        lambda c: [(c.box(-7, -9, 10, 11, 1), CREAM), (c.box(-9, -11, 8, 8, 1), TEAL), (c.box(-5, -7, 5, -2), BRASS)]
    ),
    "soliloquy": both(
        parts(lambda c: [(union(c.oval(0, -3, 10, 8.5), c.box(-5, 2, 5, 11, 1)), CREAM)]),
        lambda c: c.stamp(0, 2, "###...### ###...### ###...### ....#.... ......... ......... ..#.#.#.."),
    ),
    "last_word": both(
        parts(lambda c: [(union(c.oval(0, -3, 11.5, 8), c.polygon((-7, 2), (-9, 11), (1, 3))), CREAM)]),
        lambda c: c.stamp(0, -3, "## ## ## ## ## .. ##", RED.base),
    ),
    "nerves": mask_of(AQUA, "###...### #o#...#o# ###...### ......... ......... .#.#.#.#. #.#.#.#.#"),
    "matchbook": parts(
        lambda c: [(c.box(-11, 2, 6, 11, 1), BLUE), (c.stroke(2, (-2, 5), (6, -3)), CREAM), (flame(c, 7, -4, 4), FIRE)]
    ),
    "icebox": parts(lambda c: [(c.box(-10, -10, 10, 10, 3), AQUA), (c.star(0, 0, 7, 2.5, 6), CREAM)]),
    "wire": parts(lambda c: [*((c.ring(x, 2, 4, 8, 2), FIRE) for x in (-7, -3, 1)), (bolt(c, 7, 0.7), VOLT)]),
    "watering_can": parts(
        lambda c: [
            (c.ring(-7, 1, 5, 6, 2), LEAF),
            (c.stroke(3, (3, 6), (10, -4)), LEAF),
            (c.box(-7, -4, 5, 10, 2), LEAF),
            (c.oval(10, -6, 3.5, 2, 40), TIN),
        ]
    ),
    "mirror": parts(
        lambda c: [(c.stroke(3.5, (-8, 10), (0, 0)), BRASS), (c.oval(3, -3, 8.5), BRASS), (c.oval(3, -3, 6), AQUA)]
    ),
    "dominoes": both(
        parts(lambda c: [(c.polygon((-12, 8), (-5, -8), (1, -5), (-6, 11)), TIN), (c.box(1, -10, 11, 11, 1), CREAM)]),
        lambda c: c.stamp(6, 0, "##.... ##.... ....## ....## ...... ###### ...... ..##.. ..##.."),
    ),
    "quill": parts(
        lambda c: [
            (c.box(-11, 4, -2, 11, 2), BLUE),
            (c.oval(3, -4, 11, 3.5, -48), CREAM),
            (c.stroke(1.2, (-6, 5), (7, -8)), WOOD),
        ]
    ),
    "metronome": parts(
        lambda c: [
            (c.polygon((-3, -11), (3, -11), (9, 11), (-9, 11)), WOOD),
            (c.stroke(1.8, (0, 6), (8, -9)), TIN),
            (c.oval(6, -5, 2.6), BRASS),
        ]
    ),
    "cue_cards": both(
        parts(
            lambda c: [
                (c.box(-11 + step * 3, -10 + step * 4, 5 + step * 3, 2 + step * 4, 1), CREAM) for step in range(3)
            ]
        ),
        lambda c: c.stamp(3, 4, "######### ......... ######...", BLUE.base),
    ),
    "wand": parts(lambda c: [(c.stroke(2.4, (-10, 11), (2, -2)), CREAM), (c.star(4, -4, 8, 3.6), VOLT)]),
    "mainspring": parts(
        lambda c: [
            (c.stroke(2.4, *((7 * (-1) ** step, -9 + step * 3) for step in range(7))), TIN),
            (c.box(-9, 8, 9, 11), BRASS),
            (c.box(-9, -12, 9, -9), BRASS),
        ]
    ),
    "peas": parts(
        lambda c: [
            (c.oval(0, 0, 14, 6, -35), TEAL),
            *((c.oval(step * 5.5, -step * 4, 3.4), LEAF) for step in (-1, 0, 1)),
        ]
    ),
    "tap_shoes": parts(
        lambda c: [
            (union(c.box(-10, -6, -1, 6, 2), c.box(-10, -1, 11, 6, 4)), CREAM),
            (c.box(-10, 6, -4, 10), TIN),
            (c.box(3, 6, 11, 9), TIN),
            (c.star(6, -7, 4, 1.5, 4), VOLT),
        ]
    ),
    "greasepaint": parts(
        lambda c: [
            (c.box(-10, 0, 10, 10, 2), TIN),
            (c.oval(0, 0, 10, 4), CREAM),
            (c.stroke(3.5, (1, -1), (9, -10)), ROSE),
        ]
    ),
    "stilts": parts(
        lambda c: [
            (union(c.stroke(2.6, (x, -11), (x * 1.4, 11)), c.polygon((x, y), (x * 2.6, y), (x * 1.2, y + 6))), WOOD)
            for x, y in ((-4, -2), (4, 1))
        ]
    ),
    "corset": both(
        parts(lambda c: [(c.polygon((-10, -10), (0, -7), (10, -10), (5, 2), (9, 10), (-9, 10), (-5, 2)), ROSE)]),
        lambda c: c.stamp(0, 1, "o...o .o.o. ..o.. .o.o. o...o .o.o. ..o.. .o.o. o...o"),
    ),
    "salts": parts(
        lambda c: [
            (union(c.oval(0, 5, 8, 6.5), c.box(-3, -5, 3, 1)), TEAL),
            (c.oval(0, -8, 4, 3.5), BRASS),
            (c.box(-4, 3, 4, 8), CREAM),
        ]
    ),
    "brooch": parts(lambda c: [(c.star(0, 0, 12, 6, 8), LEAF), (c.oval(0, 0, 6.5), BRASS), (c.oval(0, 0, 4), RED)]),
    "sewing_kit": parts(
        lambda c: [
            (c.box(-7, -7, 4, 8), AQUA),
            (c.box(-9, -10, 6, -6, 1), WOOD),
            (c.box(-9, 7, 6, 11, 1), WOOD),
            (c.stroke(1.6, (4, 6), (11, -10)), TIN),
        ]
    ),
    "bouquet": parts(
        lambda c: [
            (c.polygon((-8, -2), (8, -2), (0, 12)), CREAM),
            *((c.star(x, y, 5.5, 4, 6), paint) for x, y, paint in ((-6, -4, ROSE), (6, -4, VOLT), (0, -7, RED))),
        ]
    ),
    "pillow": parts(
        lambda c: [
            (c.polygon((-12, -8), (0, -6), (12, -8), (10, 0), (12, 8), (0, 6), (-12, 8), (-10, 0)), CREAM),
            (c.oval(0, 0, 2), BLUE),
        ]
    ),
    "tip_jar": parts(
        lambda c: [
            (c.box(-8, -6, 8, 11, 3), AQUA),
            *((c.oval(x, y, 3.5), BRASS) for x, y in ((-3, 6), (3, 5), (1, -8))),
        ]
    ),
    "ticket": parts(
        lambda c: [
            (minus(c.box(-12, -7, 12, 7), union(c.oval(-12, 0, 3), c.oval(12, 0, 3))), BRASS),
            (c.star(0, 0, 5.5, 2.4), RED),
        ]
    ),
    "glasses": parts(
        lambda c: [
            (c.box(-4, -3, 4, 1), BRASS),
            *(
                part
                for x in (-6, 6)
                for part in (
                    (c.polygon((x - 3, -9), (x + 3, -9), (x + 5, 5), (x - 5, 5)), PLUM),
                    (c.oval(x, 5, 5, 4), AQUA),
                )
            ),
        ]
    ),
    "pass": parts(lambda c: [(c.polygon((-10, -3), (1, -3), (1, -9), (11, 0), (1, 9), (1, 3), (-10, 3)), CREAM)]),
    "scissors": parts(
        lambda c: [
            part
            for side in (-1, 1)
            for part in (
                (c.stroke(2.6, (side * 4, 4), (-side * 7, -11)), TIN),
                (c.ring(side * 6, 7, 4.5, 4.5, 2.2), RED),
            )
        ]
    ),
    "polish": parts(
        lambda c: [(c.box(-10, 3, 6, 11, 2), IRON), (dome(c, -2, 4, 7, 4), COAL), (c.star(4, -5, 8, 2.6, 6), VOLT)]
    ),
}
