"""The three understudies: one tin body, in three costumes."""

from collections.abc import Callable

from canvas import Canvas, Point, polar, union
from palette import BRASS, CREAM, FIRE, PLUM, RED, ROSE, TEAL, TIN, VOLT, WOOD, Ramp
from posing import Figure, Pose, eyes

# For each beat of an action: the back foot and the front one.
FEET: dict[str, tuple[tuple[Point, Point], ...]] = {
    "step": (((-11, 0), (8, -5)), ((-9, -7), (12, -6)), ((-3, -4), (8, 0))),
    "shoot": (((-11, 0), (6, -3)), ((-10, 0), (6, 0))),
    "swing": (((-8, 0), (6, 0)), ((-13, -2), (12, 0)), ((-12, 0), (12, 0))),
    "throw": (((-7, 0), (9, -6)), ((-12, -5), (8, 0))),
    "cast": (((-8, 0), (7, 0)), ((-4, -2), (3, -2))),
}
# And the hand, with the way that it points.
HANDS: dict[str, tuple[tuple[Point, float], ...]] = {
    "step": (((2, -17), 40), ((8, -24), -10), ((8, -18), 20)),
    "shoot": (((8, -25), -18), ((11, -23), -4)),
    "swing": (((-4, -36), -125), ((13, -24), 5), ((10, -15), 48)),
    "throw": (((-11, -34), -150), ((13, -32), -35)),
    "cast": (((8, -20), -60), ((12, -36), -80)),
}


def understudy(c: Canvas, pose: Pose, coat: Ramp, scarf: Ramp, hat: Callable[[Canvas, Pose], None]) -> None:
    feet = FEET[pose.action][pose.beat] if pose.action in FEET else ((-6, 0), (5, 0))
    for hip, (x, y) in zip((-3, 3), feet):
        c.paint(c.stroke(4, (hip, -13), (x, y - 4)), TIN)
        c.paint(c.box(x - 4, y - 5, x + 6, y, 2), WOOD)
    c.offset = (0, pose.bob * 0.8)
    key = (5, 3.5, 1.6, 3.5)[pose.beat]
    c.paint(c.stroke(3, (-15, -19), (-6, -19)), BRASS)
    c.paint(union(c.oval(-17, -19 - key * 0.7, 3.5, key * 0.8), c.oval(-17, -19 + key * 0.7, 3.5, key * 0.8)), BRASS)
    c.paint(c.polygon((-4, -30), (-13, -33 + pose.sway), (-23, -31 - 2 * pose.sway), (-19, -29), (-22, -26 - pose.sway),
                      (-12, -28), (-4, -25)), scarf)
    c.paint(c.polygon((-6, -27), (6, -27), (9, -11), (-9, -11)), coat)
    c.paint(c.box(-8, -16, 8, -13), BRASS, edge=False)
    c.paint(c.box(-11, -47, 12, -28, 8), TIN)
    c.paint(c.box(-4, -42, 12, -30, 4), CREAM)
    eyes(c, pose, 5, -36, 3.5)
    c.paint(c.oval(-8, -36, 2.8), BRASS)
    c.paint(c.box(-8, -29, 9, -24, 2), scarf)
    hat(c, pose)
    at_rest = ((pose.pick(7, 0, 12), pose.pick(-19, -21, -23)), pose.pick(12, -55, 0))
    hand, aim = HANDS[pose.action][pose.beat] if pose.action in HANDS else at_rest
    c.paint(c.stroke(4, (-1, -22), hand), coat)
    hold(c, pose, hand, aim)
    c.paint(c.oval(*hand, 3), CREAM)


def hold(c: Canvas, pose: Pose, hand: Point, aim: float) -> None:
    if pose.action == "swing":
        c.paint(c.polygon(polar(hand, 2, aim - 90), polar(hand, 20, aim), polar(hand, 2, aim + 90)), TIN)
    elif pose.action == "cast":
        c.glow(c.star(*polar(hand, 9, aim), 4 + 3 * pose.beat, 2, 4), VOLT, 1)
    elif pose.action != "throw":
        c.paint(c.polygon(polar(hand, 2.5, aim - 90), polar(hand, 10, aim - 14), polar(hand, 15, aim - 22),
                          polar(hand, 15, aim + 22), polar(hand, 10, aim + 14), polar(hand, 2.5, aim + 90)), BRASS)


def feathered_cap(c: Canvas, pose: Pose) -> None:
    c.paint(c.oval(-10, -54 + pose.sway * 0.5, 8, 2.6, 42), CREAM)
    c.paint(c.polygon((-13, -42), (-8, -51), (1, -53), (9, -48), (17, -44), (4, -44)), RED)


def top_hat(c: Canvas, _pose: Pose) -> None:
    c.paint(c.box(-7, -58, 7, -46, 1), TEAL)
    c.paint(c.box(-7, -50, 7, -47), VOLT, edge=False)
    c.paint(c.box(-12, -47, 13, -44, 1), TEAL)


def flaming_hair(c: Canvas, pose: Pose) -> None:
    c.glow(c.polygon((-12, -42), (-17 - pose.sway, -53), (-9, -50), (-7 + pose.sway, -61), (-1, -52), (5 - pose.sway, -58),
                     (8, -49), (12, -44), (2, -43)), FIRE, 1)
    c.paint(c.star(-10, -44, 4.5, 2.5), ROSE)


def pip(c: Canvas, pose: Pose) -> None:
    understudy(c, pose, RED, TEAL, feathered_cap)


def pim(c: Canvas, pose: Pose) -> None:
    understudy(c, pose, TEAL, VOLT, top_hat)


def posy(c: Canvas, pose: Pose) -> None:
    understudy(c, pose, PLUM, ROSE, flaming_hair)


PERFORMERS: dict[str, Figure] = {"pip": pip, "pim": pim}
