"""The turns that the tour meets on the road."""

from canvas import Canvas, overlap, polar, union
from palette import AQUA, BLUE, BRASS, COAL, CREAM, FIRE, INK, IRON, LEAF, PLUM, RED, ROSE, TEAL, TIN, VOLT, WHITE, WOOD
from posing import Figure, Pose, eyes


def sweeper(c: Canvas, pose: Pose) -> None:
    swish = pose.pick(pose.sway * 2, -9, 11)
    c.paint(c.stroke(4, (0, -22), (-2, -58)), WOOD)
    c.paint(c.polygon((-8, -24), (8, -24), (16 + swish, 0), (-15 + swish, 0)), BRASS)
    for x in (-9, -3, 3, 9):
        c.line(BRASS.deep, (x * 0.5, -18), (x + swish, -2))
    c.paint(c.box(-9, -25, 9, -20, 1), RED)
    c.paint(c.oval(0, -39, 10, 11), CREAM)
    eyes(c, pose, 3, -41, 3.5)
    c.paint(union(c.oval(0, -34, 5, 2, 15), c.oval(8, -34, 5, 2, -15)), IRON)
    c.paint(union(c.oval(-1, -50, 11, 5), c.box(2, -49, 16, -46, 1)), BLUE)


def mime(c: Canvas, pose: Pose) -> None:
    for foot in (-5, 5):
        c.paint(union(c.stroke(4, (foot * 0.6, -18), (foot, -3)), c.oval(foot + 2, -2, 5, 2.5)), COAL)
    c.offset = (0, pose.bob * 0.7)
    shirt = c.paint(c.box(-8, -36, 8, -16, 3), CREAM)
    for y in (-33, -28, -23):
        c.fill(overlap(shirt, c.box(-9, y, 9, y + 2)), INK)
    c.paint(c.oval(1, -44, 9, 9.5), TIN._replace(base=WHITE))
    eyes(c, pose, 3, -45, 3.5)
    c.stamp(3, -39, ".#. #.# .#.", RED.base)
    c.paint(union(c.oval(-2, -53, 11, 4, -12), c.stroke(2, (-3, -56), (-4, -59))), RED)
    reach = 17 if pose.action == "guard" else pose.pick(12, -2, 20)
    for y in (-38 - pose.sway, -23 + pose.sway):
        c.paint(c.stroke(3, (3, -31), (reach, y)), COAL)
        c.paint(c.oval(reach + 1, y - 1, 2.6, 4.5), CREAM)
    if pose.action == "guard":
        c.outline()
        c.fill(c.box(21, -56, 27, -2, 2), (208, 252, 255, 110))


def moth(c: Canvas, pose: Pose) -> None:
    c.offset = (0, -22 - pose.bob * 2)
    flap = pose.pick(pose.sway * 14, -24, 22)
    for side in (-1, 1):
        c.paint(c.oval(side * 11, 4, 9, 6, side * (35 + flap)), ROSE)
        c.paint(c.oval(side * 15, -9 + flap * 0.2, 14, 9, side * (flap - 25)), PLUM)
        c.fill(c.ring(side * 18, -10 + flap * 0.3, 4.5, 4.5, 2), VOLT.base)
        c.paint(c.stroke(1.8, (side * 2, -17), (side * 6, -26), (side * 10, -27)), BRASS)
    c.paint(c.oval(0, 2, 5, 10), WOOD)
    c.paint(c.star(0, -5, 8, 6, 8), CREAM)
    c.paint(c.oval(1, -12, 7.5, 7), CREAM)
    eyes(c, pose, 2, -12, 3)


def strongman(c: Canvas, pose: Pose) -> None:
    for foot in (-7, 7):
        c.paint(union(c.stroke(6, (foot * 0.7, -14), (foot, -3)), c.oval(foot + 2, -2, 6, 3)), IRON)
    c.offset = (0, pose.bob * 0.6)
    suit = c.paint(c.polygon((-18, -40), (18, -40), (9, -12), (-9, -12)), RED)
    for y in (-35, -28, -21):
        c.fill(overlap(suit, c.box(-20, y, 20, y + 3)), CREAM.base)
    c.paint(c.box(-10, -16, 10, -12), BRASS)
    c.paint(c.oval(2, -46, 8.5, 8), CREAM)
    eyes(c, pose, 4, -48, 3)
    c.paint(c.stroke(2.4, (-4, -45), (-1, -41), (4, -43), (9, -41), (12, -45)), COAL, edge=False)
    bar = pose.pick(-24, -63, -7)
    for side in (-1, 1):
        c.paint(c.stroke(6.5, (side * 16, -37), (side * 21, (bar - 37) / 2), (side * 14, bar)), CREAM)
    c.paint(c.stroke(3, (-25, bar), (25, bar)), TIN)
    for side in (-1, 1):
        c.paint(c.oval(side * 26, bar, 7.5), IRON)


def juggler(c: Canvas, pose: Pose) -> None:
    c.paint(c.ring(0, -9, 9, 9, 3), IRON)
    c.line(TIN.base, polar((0, -9), 7, pose.beat * 45), polar((0, -9), -7, pose.beat * 45))
    c.paint(c.stroke(2.5, (0, -9), (0, -22)), BRASS)
    c.offset = (pose.sway, 0)
    coat = c.paint(c.polygon((-6, -38), (6, -38), (10, -20), (-10, -20)), LEAF)
    c.fill(overlap(coat, c.box(0, -40, 12, -18)), VOLT.shadow)
    for side in (-1, 1):
        hand = (side * 16, pose.pick(-32 + side * pose.sway * 3, -24, -46))
        c.paint(union(c.stroke(3, (side * 5, -35), hand), c.oval(*hand, 2.6)), CREAM)
    c.paint(c.oval(1, -44, 8, 7.5), CREAM)
    eyes(c, pose, 2, -45, 3)
    c.paint(c.oval(8, -42, 2.6), RED)
    c.paint(c.polygon((-8, -48), (-14, -56), (-3, -53), (1, -58), (5, -53), (14, -56), (9, -48)), LEAF)
    for ball, paint in enumerate((RED, AQUA, VOLT)):
        if pose.action != "attack":
            c.paint(c.oval(*polar((0, -47), 21, -168 + ball * 56 + pose.beat * 14), 3.5), paint)


def cuckoo(c: Canvas, pose: Pose) -> None:
    bob = polar((0, -20), 15, 90 + pose.sway * 22)
    c.paint(union(c.stroke(2, (0, -20), bob), c.oval(*bob, 4.5)), BRASS)
    for side in (-1, 1):
        c.paint(c.stroke(3.5, (side * 12, -20), (side * 14, -1)), WOOD)
    c.paint(c.polygon((-15, -18), (-15, -46), (0, -58), (15, -46), (15, -18)), WOOD)
    c.paint(c.stroke(5, (-19, -44), (0, -59), (19, -44)), TEAL)
    c.paint(c.oval(1, -30, 10.5), CREAM)
    eyes(c, pose, 2, -33, 4)
    c.line(INK, polar((2, -27), 6, 160), (2, -27), polar((2, -27), 6, 20))
    c.fill(c.box(-4, -51, 5, -43, 2), INK)
    if out := pose.pick(0, 8, 22):
        c.paint(c.stroke(2, (1, -47), (out, -47)), TIN)
        c.paint(c.polygon((out + 3, -50), (out + 11, -48), (out + 3, -45)), FIRE)
        c.paint(c.oval(out, -48, 5, 4.5), VOLT)
        c.stamp(out + 1, -49, "#")


def magpie(c: Canvas, pose: Pose) -> None:
    c.offset = (pose.pick(0, -3, 4), -8 - pose.bob * 1.5)
    c.paint(c.polygon((-6, -18), (-29, -8 + pose.sway), (-26, -3), (-4, -11)), TEAL)
    for foot in (-2, 4):
        c.paint(c.stroke(1.8, (foot, -9), (foot + 1, -1), (foot + 4, 0)), BRASS)
    body = c.paint(c.oval(0, -17, 12, 10, -20), IRON)
    c.fill(overlap(body, c.oval(6, -11, 9, 7)), WHITE)
    c.paint(c.oval(-8, -24 - pose.sway * 2, 12, 5, pose.pick(25 + pose.sway * 18, 60, -10)), BLUE)
    head = (9, pose.pick(-31, -34, -23))
    c.paint(c.polygon((head[0] + 5, head[1] - 3), (head[0] + 17, head[1] + 2), (head[0] + 5, head[1] + 4)), BRASS)
    c.paint(c.oval(*head, 8.5), IRON)
    c.fill(c.box(head[0] - 6, head[1] - 4, head[0] + 8, head[1] + 3, 2), CREAM.base)
    eyes(c, pose, head[0] + 1, head[1] - 1, 3)
    c.fill(c.ring(head[0] + 14, head[1] + 7, 3.5, 3.5, 1.5), VOLT.base)


def carillon(c: Canvas, pose: Pose) -> None:
    swing = pose.pick(pose.sway * 3, -7, 8)
    c.offset = (0, -7 - pose.bob)
    c.paint(c.oval(-swing, -4, 4.5), IRON)
    c.paint(union(c.oval(0, -34, 11, 10), c.polygon((-11, -34), (11, -34), (13 + swing, -16), (18 + swing, -8),
                                                    (-18 + swing, -8), (-13 + swing, -16))), BRASS)
    c.paint(c.box(-19 + swing, -11, 19 + swing, -6, 2), BRASS)
    eyes(c, pose, 3 + swing / 2, -27, 4)
    c.fill(c.oval(3 + swing / 2, -19, 2, pose.pick(1.5, 2.5, 3.5)), INK)
    for side in (-1, 1):
        c.paint(c.polygon((0, -45), (side * 12, -52), (side * 12, -40)), RED)
    c.paint(c.oval(0, -45, 3), RED)


def dummy(c: Canvas, pose: Pose) -> None:
    c.paint(union(c.stroke(4, (0, -2), (0, -18)), c.oval(0, -2, 12, 3)), WOOD)
    c.paint(c.stroke(3.5, (-17, -34), (17, -34)), WOOD)
    c.paint(c.box(-10, -39, 10, -14, 6), CREAM)
    for radius in (7.5, 3):
        c.fill(c.ring(1, -26, radius, radius, 2.5), RED.base)
    c.paint(c.oval(0, -47, 8), CREAM)
    eyes(c, pose, 2, -47, 3)


COMPANY: tuple[Figure, ...] = (sweeper, mime, moth, strongman, juggler, cuckoo, magpie, carillon, dummy)
