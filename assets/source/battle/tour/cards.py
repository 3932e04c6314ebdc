"""The pictures of the tour's chips. Most are a few parts, listed from the back."""

from collections.abc import Callable

from canvas import Canvas, Mask, minus, overlap, polar, union
from icons import blade, cannon
from palette import AQUA, BLUE, BRASS, COAL, CREAM, FIRE, IRON, LEAF, PLUM, RED, ROSE, TEAL, TIN, VOLT, WOOD, Ramp

Picture = Callable[[Canvas], object]


def parts(build: Callable[[Canvas], list[tuple[Mask, Ramp]]]) -> Picture:
    return lambda c: [c.paint(mask, material) for mask, material in build(c)]


def both(first: Picture, second: Picture) -> Picture:
    return lambda c: (first(c), second(c))


def bolt(c: Canvas, x: float = 0, size: float = 1) -> Mask:
    return c.polygon(*((x + u * size, v * size) for u, v in ((4, -12), (-6, 2), (-1, 2), (-4, 12), (7, -3), (1, -3))))


def flame(c: Canvas, x: float, y: float, size: float) -> Mask:
    return union(
        c.oval(x, y, size * 0.75), c.polygon((x - size * 0.7, y), (x + size * 0.2, y - size * 1.9), (x + size * 0.7, y))
    )


def quaver(c: Canvas, x: float, y: float) -> Mask:
    return union(c.oval(x, y, 3, 2.4), c.stroke(1.8, (x + 2, y), (x + 2, y - 9), (x + 6, y - 6)))


def dome(c: Canvas, x: float, y: float, across: float, tall: float) -> Mask:
    return overlap(c.oval(x, y, across, tall), c.box(-13, -13, 13, y))


def mask_of(material: Ramp, grid: str) -> Picture:
    return both(
        parts(lambda c: [(union(c.box(-9, -10, 9, 2, 3), c.oval(0, 2, 9, 9)), material)]), lambda c: c.stamp(0, 0, grid)
    )


hook = parts(lambda c: [(c.stroke(3, (-11, 5), (5, 5), (10, 1), (9, -5), (3, -7), (0, -4)), BRASS)])
custard = parts(
    lambda c: [
        (dome(c, 0, 2, 10, 8), CREAM),
        (c.polygon((-12, 2), (12, 2), (8, 8), (-8, 8)), WOOD),
        (c.oval(0, -7, 2.6), RED),
    ]
)
anvil = parts(
    lambda c: [
        (c.polygon((-12, -7), (10, -7), (10, -1), (4, 1), (4, 4), (9, 8), (-7, 8), (-2, 4), (-2, 0), (-7, -2)), TIN)
    ]
)

CARDS: dict[str, Picture] = {
    "sparkler": parts(
        lambda c: [(c.stroke(2, (-10, 11), (2, -2)), TIN), (c.star(3, -3, 9, 3, 8), FIRE), (c.oval(3, -3, 2.5), VOLT)]
    ),
    "icicle": parts(
        lambda c: [(c.polygon((x - 4, -10), (x + 4, -10), (x, tip)), AQUA) for x, tip in ((-7, 3), (7, 6), (0, 12))]
    ),
    "dart": parts(
        lambda c: [
            (c.polygon((-4, 2), (12, -12), (-2, 4)), TIN),
            (c.oval(2, 4, 4, 2, 30), LEAF),
            (c.star(-5, 5, 7, 5, 6), RED),
        ]
    ),
    "kazoo": parts(
        lambda c: [
            (c.polygon((-12, 4), (8, 1), (8, 10), (-12, 8)), ROSE),
            (c.box(-3, -1, 3, 4, 1), BRASS),
            (quaver(c, 5, -3), CREAM),
        ]
    ),
    "long_tom": parts(
        lambda c: [
            (c.stroke(7, (-8, 4), (9, -7)), IRON),
            (c.stroke(3, (1, -6), (5, 0)), BRASS),
            (c.gear(-5, 6, 6, 8), RED),
        ]
    ),
    "grapeshot": parts(
        lambda c: [
            (c.oval(4, -9, 5, 2.5), LEAF),
            *((c.oval(x, y, 3.6), PLUM) for x, y in ((-6, -4), (0, -4), (6, -4), (-3, 2), (3, 2), (0, 8))),
        ]
    ),
    "tattoo": parts(
        lambda c: [
            (c.box(-10, -1, 10, 10, 2), BLUE),
            (c.oval(0, -1, 10, 3.5), CREAM),
            (c.stroke(2, (-10, -11), (-2, -3)), WOOD),
            (c.stroke(2, (10, -11), (2, -3)), WOOD),
        ]
    ),
    "hook": hook,
    "skittle": parts(
        lambda c: [
            (union(c.oval(5, 4, 5, 8), c.oval(5, -8, 3.2, 4)), CREAM),
            (c.box(2, -5, 8, -3), RED),
            (c.oval(-5, 5, 6.5), BLUE),
        ]
    ),
    "pirouette": parts(
        lambda c: [
            (c.ring(0, 4, 12, 6, 2.5), AQUA),
            (c.polygon((-7, -4), (7, -4), (0, 9)), ROSE),
            (c.oval(0, -4, 7, 2.5), CREAM),
            (c.stroke(2.4, (0, -11), (0, -5)), BRASS),
        ]
    ),
    "flambe": both(lambda c: c.glow(flame(c, 3, 1, 7), FIRE), lambda c: blade(c, 2, 8, RED)),
    "cutlass": parts(
        lambda c: [
            (c.polygon((-7, 3), (1, -3), (7, -12), (11, -7), (7, 1), (-3, 7)), AQUA),
            (c.ring(-6, 7, 5, 5, 2.4), BRASS),
        ]
    ),
    "briar": parts(
        lambda c: [
            *((c.star(x, y, 4.5, 1.5, 3), RED) for x, y in ((-4, -5), (3, 3), (9, -6))),
            (c.stroke(3, (-10, 10), (-7, -2), (-2, -5), (3, 3), (8, 0), (9, -10)), LEAF),
        ]
    ),
    "live_wire": parts(lambda c: [(c.stroke(3, (-11, 9), (-5, 9), (-6, 1), (0, 1)), RED), (bolt(c, 5, 0.85), VOLT)]),
    "flashbulb": parts(
        lambda c: [(c.star(0, -3, 11, 7, 8), VOLT), (c.box(-3, 4, 3, 11, 1), TIN), (c.oval(0, -2, 6), CREAM)]
    ),
    "safety_curtain": parts(
        lambda c: [
            *((c.box(-10, y, 10, y + 5), TIN) for y in (-8, -3, 2)),
            (c.box(-10, 7, 10, 10), VOLT),
            (c.box(-12, -12, 12, -7, 1), RED),
        ]
    ),
    "firework": parts(
        lambda c: [
            *((c.stroke(2.6, polar((0, 0), 6, turn), polar((0, 0), 14, turn)), FIRE) for turn in (45, 135, 225, 315)),
            (c.star(0, 0, 6, 2.5, 4), VOLT),
        ]
    ),
    "custard": custard,
    "anvil": anvil,
    "chandelier": parts(
        lambda c: [
            (union(c.stroke(2, (0, -12), (0, 6)), c.stroke(2.4, (-9, 0), (-6, 5), (6, 5), (9, 0))), BRASS),
            *((flame(c, x, -3, 3), VOLT) for x in (-9, -4, 4, 9)),
            (c.star(0, 9, 3.5, 2, 4), AQUA),
        ]
    ),
    "thunder": parts(
        lambda c: [
            (c.polygon((-9, -11), (9, -11), (7, 0), (10, 11), (-8, 11), (-11, 0)), IRON),
            (bolt(c, 0, 0.8), VOLT),
        ]
    ),
    "follow_spot": parts(
        lambda c: [(c.polygon((-7, -8), (12, 4), (0, 12)), VOLT), (c.stroke(8, (-8, -8), (-5, -5)), IRON)]
    ),
    "alarm_clock": both(
        parts(
            lambda c: [
                (c.oval(-7, -8, 4), BRASS),
                (c.oval(7, -8, 4), BRASS),
                (c.oval(0, 2, 10), RED),
                (c.oval(0, 2, 7), CREAM),
            ]
        ),
        lambda c: c.stamp(1, 0, "#... #... #... ####"),
    ),
    "parasol": parts(
        lambda c: [
            (c.stroke(2, (0, -2), (0, 10), (-4, 10)), WOOD),
            (dome(c, 0, 0, 12, 11), ROSE),
            (dome(c, 0, 0, 4, 11), CREAM),
        ]
    ),
    "piano": both(
        parts(lambda c: [(c.box(-11, -10, 11, 11, 1), WOOD), (c.box(-11, -1, 11, 6), CREAM)]),
        lambda c: c.stamp(0, 1, "##.##..##.##.## ##.##..##.##.## ##.##..##.##.##"),
    ),
    "bravo": parts(
        lambda c: [
            (union(c.box(x - 7, y - 2, x + 7, y + 2), c.box(x - 2, y - 7, x + 2, y + 7)), paint)
            for x, y, paint in ((-4, 4, FIRE), (4, -4, VOLT))
        ]
    ),
    "inferno": lambda c: [c.glow(flame(c, x, y, size), FIRE, 1) for x, y, size in ((-7, 6, 6), (7, 6, 6), (0, 4, 8))],
    "blizzard": parts(
        lambda c: [(c.star(x, y, size, size / 2.6, 6), AQUA) for x, y, size in ((-4, 3, 9), (7, -6, 5.5), (8, 8, 4))]
    ),
    "tempest": parts(
        lambda c: [
            (bolt(c, -6, 0.9), VOLT),
            (bolt(c, 5, 0.9), VOLT),
            (union(c.oval(-5, -7, 7, 4.5), c.oval(5, -7, 7, 5)), IRON),
        ]
    ),
    "sponge": both(
        parts(lambda c: [(c.box(-11, -4, 9, 10, 4), VOLT), (c.oval(6, -7, 4), AQUA)]),
        lambda c: c.stamp(-1, 3, "##....#... ##........ .....##..# ..#..##...", VOLT.deep),
    ),
    "boomerang": parts(
        lambda c: [(c.stroke(5.5, (-8, -8), (7, -6), (8, 9)), WOOD), (c.stroke(2, (4, -3), (9, -9)), TEAL)]
    ),
    "music_box": parts(
        lambda c: [
            (c.stroke(2, (6, 6), (11, 6), (11, 2)), BRASS),
            (c.box(-11, 1, 7, 11, 1), PLUM),
            (c.box(-12, 0, 8, 3), BRASS),
            (quaver(c, -3, -3), AQUA),
        ]
    ),
    "mousetrap": parts(
        lambda c: [
            (c.box(-12, 4, 12, 9, 1), WOOD),
            (c.stroke(2, (-2, 4), (-9, -8), (-4, -9), (2, 4)), TIN),
            (c.polygon((3, 4), (11, 4), (11, -3)), VOLT),
        ]
    ),
    "cue": parts(
        lambda c: [
            (c.box(-12, -7, 12, 7, 2), BRASS),
            (c.box(-10, -5, 10, 5), COAL),
            *((c.polygon((x, -5), (x + 8, 0), (x, 5)), AQUA) for x in (-7, 0)),
        ]
    ),
    "ice_pick": parts(
        lambda c: [
            (c.box(1, 1, 12, 11, 1), AQUA),
            (c.polygon((-5, -3), (-3, -5), (7, 7)), TIN),
            (c.stroke(5, (-9, -9), (-4, -4)), RED),
        ]
    ),
    "ticker_tape": parts(
        lambda c: [
            (c.stroke(2.6, *((x + 2.5 * (-1) ** step, -10 + step * 5) for step in range(5))), paint)
            for x, paint in ((-8, ROSE), (0, VOLT), (8, AQUA))
        ]
    ),
    "stomp": parts(
        lambda c: [(c.star(0, 7, 12, 4, 6), BRASS), (union(c.box(-7, -12, 2, 5), c.box(-7, -2, 10, 6, 3)), WOOD)]
    ),
    "death_scene": mask_of(TIN, ".##...##. ##.....## ......... ......... ......... ...###... ..#####.. .##...##."),
    "ham": mask_of(BRASS, ".##...##. #..#.#..# ......... ......... #.......# ######### .#######. ..#####.."),
    "daisy_chain": parts(
        lambda c: [
            (c.stroke(2, (-7, 6), (0, -5), (7, 6)), LEAF),
            *(
                part
                for x, y in ((-7, 6), (0, -6), (7, 6))
                for part in ((c.star(x, y, 5.8, 3.5, 6), CREAM), (c.oval(x, y, 2), VOLT))
            ),
        ]
    ),
    "overture": parts(
        lambda c: [
            (
                union(
                    c.oval(-7, 8, 4, 3),
                    c.oval(6, 6, 4, 3),
                    c.stroke(2, (-4, 8), (-4, -7)),
                    c.stroke(2, (9, 6), (9, -9)),
                    c.stroke(4, (-3, -7), (8, -9)),
                ),
                BRASS,
            )
        ]
    ),
    "quick_change": parts(
        lambda c: [
            (c.polygon((x, -9 + dip), (x + 8, -6 - dip), (x + 8, 11 - dip), (x, 8 + dip)), paint)
            for x, dip, paint in ((-12, 0, TEAL), (-4, 3, ROSE), (4, 0, TEAL))
        ]
    ),
    "showstopper": both(lambda c: cannon(c, RED), parts(lambda c: [(c.star(7, 6, 6, 2.6), VOLT)])),
    "bellows": parts(
        lambda c: [
            (c.polygon((5, 0), (-8, -8), (-8, 8)), RED),
            (c.stroke(2.6, (-11, -10), (5, 0), (-11, 10)), WOOD),
            (flame(c, 9, 1, 4), FIRE),
        ]
    ),
    "broom": parts(
        lambda c: [
            (c.stroke(2.6, (10, -11), (0, 1)), WOOD),
            (minus(c.polygon((-2, -3), (4, 3), (-2, 12), (-12, 4)), c.stroke(1, (-3, 4), (-7, 8))), BRASS),
        ]
    ),
}
