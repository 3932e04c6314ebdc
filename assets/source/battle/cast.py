"""The props and puppets of the campaign."""

from canvas import Canvas, minus, overlap, polar, union
from palette import AQUA, BLUE, BRASS, COAL, CREAM, FIRE, INK, IRON, LEAF, PLUM, RED, ROSE, TEAL, TIN, VOLT, WHITE, WOOD
from posing import Figure, Pose, eyes


def drummer(c: Canvas, pose: Pose) -> None:
    hiding = pose.action == "guard"
    for foot in (-7, 7):
        c.paint(c.oval(foot + 1, -2, 5, 3), COAL)
    c.offset = (0, 4 if hiding else pose.bob * 0.7)
    shell = c.paint(c.box(-14, -26, 14, -5, 3), RED)
    c.line(CREAM.base, (-13, -21), (-10, -9), (-6, -21))
    for hoop in (-27, -8):
        c.paint(c.box(-15, hoop, 15, hoop + 4, 1.5), BRASS)
    c.fill(overlap(shell, c.box(-3, -22, 13, -10, 4)), CREAM.base)
    eyes(c, pose, 5, -16)
    if hiding:
        c.paint(c.oval(11, -19, 10, 18, -14), BRASS)
        c.fill(c.ring(12, -19, 6, 11, 1), BRASS.shadow)
        c.paint(c.oval(14, -19, 3, 4), TIN)
        return
    lift = pose.pick(0, -5, -2)
    c.paint(c.stroke(2, (0, -27), (0, -36 + lift)), TIN)
    c.paint(union(c.oval(0, -32 + lift, 18, 3, pose.sway * 5), c.oval(0, -35 + lift, 6, 4)), BRASS)
    tip = polar((14, -15), 15, pose.pick(-50 + pose.sway * 8, -80, 45))
    c.paint(c.stroke(2.5, (14, -15), tip), WOOD)
    c.paint(c.oval(*tip, pose.pick(4, 5.5, 5.5)), CREAM)
    c.paint(c.oval(15, -15, 2.6), CREAM)


def limelight(c: Canvas, pose: Pose) -> None:
    for foot in (-12, 0, 12):
        c.paint(c.stroke(3, (0, -14), (foot, -1)), WOOD)
    c.paint(c.stroke(4, (0, -12), (0, -24)), BRASS)
    c.offset = (pose.pick(0, -1, -6), pose.sway * 0.8)
    c.paint(c.box(-9, -48, -1, -41, 1), BRASS)
    c.paint(c.box(-17, -43, 11, -21, 7), IRON)
    for vent in (-12, -9, -6):
        c.line(FIRE.base, (vent, -39), (vent, -35))
    flap = pose.pick(0, 4, 6)
    c.paint(c.polygon((6, -44), (21, -47 - flap), (22, -43 - flap), (10, -39)), TIN)
    c.paint(c.polygon((6, -20), (21, -17 + flap), (22, -21 + flap), (10, -25)), TIN)
    c.paint(c.oval(10, -32, 9, 12.5), BRASS)
    c.glow(c.oval(11, -32, 6.5, 10), FIRE if pose.action == "windup" else VOLT)
    c.stamp(13, -32, "#...# .#.#. ..#.. .#.#. #...#" if pose.action == "hurt" else ".##. #o## #### #### #### #### .##.")
    c.paint(c.oval(-3, -27, 3.5), BRASS)


def fencer(c: Canvas, pose: Pose) -> None:
    c.offset = (0, -pose.bob * 0.8)
    stride = pose.pick(0, -2, 6)
    for hip, knee, foot in ((-2, -6, -9 - stride), (2, 7 + stride, 6 + stride)):
        c.paint(c.stroke(3.5, (hip, -21), (knee, -12), (foot, -3)), WOOD)
        c.paint(c.box(foot - 3, -6, foot + 5, 0, 2), COAL)
    c.paint(c.polygon((-3, -39), (-12, -35), (-19 - pose.sway, -17), (-12, -19), (-5, -16)), RED)
    c.paint(c.polygon((-7, -38), (7, -38), (3, -25), (7, -18), (-7, -18), (-3, -25)), PLUM)
    c.paint(c.oval(1, -45, 8, 7.5), CREAM)
    c.paint(c.stroke(2.4, (8, -43), (14, -42)), WOOD)
    eyes(c, pose, 3, -45, 2.5)
    c.paint(c.oval(0, -37, 8, 2.2), CREAM)
    c.paint(c.oval(-9, -58, 9, 3, 20 + pose.sway * 6), ROSE)
    c.paint(union(c.oval(0, -51, 14, 2.6, -8), c.box(-6, -58, 5, -51, 3)), PLUM)
    hand = (pose.pick(10, 4, 12), pose.pick(-28, -36, -31))
    c.paint(c.stroke(3, (1, -34), hand), WOOD)
    c.paint(c.stroke(2, hand, polar(hand, 22, pose.pick(-42, -150, 10))), TIN)
    c.paint(c.oval(*hand, 3.5), BRASS)
    c.outline()
    for x, y in ((-11, -36), (0, -60), hand):
        c.fill(c.stroke(1.1, (x, y - 4), (x * 0.7, -78)), (246, 226, 189, 110))


def thimble(c: Canvas, pose: Pose) -> None:
    c.offset = (0, -3 - pose.bob)
    for angle, head in ((-160, AQUA), (-135, VOLT), (-40, LEAF)):
        tip = polar((0, -14), 23, angle)
        c.paint(c.stroke(1.6, (0, -14), tip), TIN)
        c.paint(c.oval(*tip, 2.8), head)
    body = c.paint(c.oval(0, -13, 16, 13), ROSE)
    c.fill(overlap(body, c.ring(4, -13, 13, 18, 1)), ROSE.shadow)
    eyes(c, pose, 5, -14)
    c.stamp(5, -8, "#..# .##.")
    c.paint(c.polygon((-8, -24), (-6, -37), (-2, -39), (3, -39), (6, -37), (8, -24)), TIN)
    c.paint(c.box(-10, -26, 10, -22, 1.5), TIN)
    c.stamp(0, -32, "..##.. ..##.. ###### ###### ..##.. ..##..", LEAF.shadow)
    tip = polar((16, -10), 20, pose.pick(-72, -95, -10))
    c.paint(c.stroke(2.2, (16, -10), tip), BRASS)
    c.paint(c.oval(16, -10, 3), CREAM)


def wick(c: Canvas, pose: Pose) -> None:
    c.paint(c.ring(-16, -9, 6, 6, 2.5), BRASS)
    c.paint(union(c.oval(0, -3, 16, 4), c.box(-11, -9, 11, -3, 2)), BRASS)
    c.paint(c.box(-9, -36, 9, -8, 2), CREAM)
    c.paint(union(c.oval(0, -35, 10.5, 3.5), c.stroke(4, (-8, -34), (-8, -23)), c.stroke(3, (-3, -34), (-3, -30))), CREAM)
    eyes(c, pose, 3, -25, 3)
    c.fill(c.oval(4, -16, pose.pick(2.5, 1.5, 4), pose.pick(1, 1.5, 4)), RED.deep)
    tall, sway = pose.pick(20, 30, 16) + pose.bob, pose.sway * 3
    c.glow(union(c.oval(0, -45, 7.5, 7), c.polygon((-7, -47), (-6 - sway, -56), (-3, -52), (sway, -40 - tall), (7, -48))),
           FIRE)
    c.line(INK, (0, -37), (0, -42))


def jack(c: Canvas, pose: Pose) -> None:
    if pose.action == "guard":
        c.paint(c.box(-13, -23, 13, 0, 1), TEAL)
        c.paint(c.star(0, -9, 7, 3), BRASS)
        c.fill(c.box(-12, -27, 12, -22), INK)
        c.paint(c.box(-15, -31, 15, -26), BRASS)
        c.stamp(4, -24, "oo...oo oo...oo")
        return
    c.paint(c.polygon((-13, -20), (-24, -33), (-21, -35), (-10, -22)), TEAL)
    rise, sway = pose.pick(-38 + pose.bob, -31, -47), pose.sway * 2
    for coil in range(4):
        c.paint(c.oval(sway * coil / 4, -21 + (rise + 28) * coil / 3, 5, 1.8), TIN)
    c.paint(c.box(-13, -21, 13, 0, 1), TEAL)
    c.paint(c.box(-14, -22, 14, -18), BRASS)
    c.paint(c.star(0, -9, 7, 3), BRASS)
    c.offset = (sway, rise)
    c.paint(c.star(0, 7, 10, 6, 8), CREAM)
    for side, cloth in ((-1, RED), (1, PLUM)):
        c.paint(c.polygon((0, -6), (side * 4, -15), (side * 12, -17), (side * 17, -10), (side * 10, -11), (side * 9, -3)),
                cloth)
        c.paint(c.oval(side * 17, -8, 2.4), BRASS)
    c.paint(c.oval(0, 0, 9.5, 8), CREAM)
    eyes(c, pose, 2, -2)
    c.stamp(2, 4, "#.....# #ooooo# .#####.", RED.shadow)
    c.paint(c.oval(10, 0, 2.5), RED)


def rocker(c: Canvas, pose: Pose) -> None:
    c.lean += pose.sway * 0.07 + pose.pick(0, -0.12, 0.08)
    for hip, foot in ((-8, -13), (7, 12)):
        c.paint(c.stroke(4.5, (hip, -19), (foot, -5)), CREAM)
    c.paint(minus(c.oval(0, -13, 25, 13), c.oval(0, -18, 27, 13.5)), RED)
    c.paint(c.stroke(5, (-13, -27), (-19, -26), (-21, -18 + pose.sway)), BLUE)
    c.paint(c.stroke(7, (2, -30), (4, -41), (10, -47)), BLUE)
    c.paint(union(c.oval(-2, -23, 14, 7.5), c.stroke(10, (7, -25), (11, -40)), c.stroke(9, (12, -41), (21, -35)),
                  c.polygon((8, -44), (10, -52), (14, -44))), CREAM)
    c.paint(c.box(-8, -31, 2, -21, 3), RED)
    c.line(RED.base, (19, -41), (16, -34), (4, -29))
    c.paint(c.polygon((15, -45), (26, -52), (18, -41)), BRASS)
    eyes(c, pose, 13, -40, 0)


def squall(c: Canvas, pose: Pose) -> None:
    c.offset = (0, -pose.bob)
    c.glow(c.polygon((-3, -22), (6, -22), (2, -14), (7, -14), (-3, 0), (-1, -10), (-6, -10)), VOLT, 1)
    cloud = IRON if pose.action in ("windup", "attack") else TIN
    for puffs in (((-8, -39, 9), (5, -41, 10)), ((-15, -29, 8), (15, -30, 8), (-4, -28, 10), (6, -29, 10))):
        c.paint(union(*(c.oval(*puff) for puff in puffs)), cloud)
    eyes(c, pose, 5, -30, 5, VOLT.base if cloud is IRON else INK)
    c.stamp(5, -24, ".###. #...#")
    c.outline()
    for x in (-10, 8):
        c.fill(c.stroke(1.1, (x, -50), (x, -78)), (246, 226, 189, 110))


def kipper(c: Canvas, pose: Pose) -> None:
    c.paint(c.stroke(3, (0, -20), (0, -3)), WOOD)
    c.paint(union(c.box(-15, -5, 15, 0, 2), *(c.oval(x + pose.sway, -6, 5, 4) for x in (-10, 0, 10))), BLUE)
    c.offset = (0, -pose.bob)
    puff = pose.pick(0, 3, -1)
    c.paint(c.polygon((-11, -28), (-25, -39 + pose.sway), (-21, -28), (-25, -18 + pose.sway)), FIRE)
    c.paint(c.polygon((-9, -36), (-7, -47 - puff), (8, -38 - puff)), FIRE)
    body = c.paint(c.oval(1, -28, 16, 11 + puff), AQUA)
    c.fill(overlap(body, c.oval(4, -17, 14, 6)), CREAM.base)
    for x, y in ((-8, -30), (-4, -33), (-3, -28)):
        c.stamp(x, y, ".# #. .#", AQUA.shadow)
    c.fill(c.oval(9, -31, 4.5), WHITE)
    eyes(c, pose, 10, -31, 0)
    c.paint(c.oval(17, -25, 3, pose.pick(3, 2.5, 5)), ROSE)
    c.fill(c.oval(18, -25, 1.2, pose.pick(1, 1, 3)), INK)


def bramble(c: Canvas, pose: Pose) -> None:
    lift = pose.pick(pose.sway, -10, 10)
    for side in (-1, 1):
        c.paint(c.stroke(3, (0, -19), (side * 11, -21), (side * 17, -26 + lift)), LEAF)
        c.paint(c.star(side * 18, -27 + lift, 6, 3, 4), LEAF)
    c.paint(c.stroke(4, (0, -12), (-2, -24), (1, -34)), LEAF)
    c.paint(c.polygon((-10, -14), (10, -14), (7, 0), (-7, 0)), WOOD)
    c.paint(c.box(-12, -16, 12, -11, 1), WOOD)
    c.offset = (2 + pose.sway, -38)
    for petal in range(6):
        c.paint(c.oval(*polar((0, 0), pose.pick(9, 7, 11), petal * 60 + 30), 6), RED)
    c.paint(c.oval(1, 0, 8.5, 8), BRASS)
    eyes(c, pose, 2, -2, 3)
    c.stamp(2, 4, "####### #o#o#o# .#####.")


CAST: dict[str, Figure] = {figure.__name__: figure for figure in (drummer, limelight, fencer, thimble, wick, jack, rocker,
                                                                  squall, kipper, bramble)}
