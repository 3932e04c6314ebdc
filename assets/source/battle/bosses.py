"""The two stars of the show, and the scenery that can be put on stage."""

from canvas import Canvas, minus, overlap, polar, union
from palette import AQUA, BRASS, COAL, CREAM, FIRE, INK, PLUM, RED, ROSE, TIN, VELVET, WOOD
from posing import Figure, Pose, eyes


def prima(c: Canvas, pose: Pose) -> None:
    """A music-box dancer."""
    c.paint(c.box(-19, -11, 19, 0, 2), PLUM)
    c.paint(c.oval(0, -11, 20, 4), BRASS)
    for x in (-11, 0, 11):
        c.stamp(x, -4, ".#. ### .#.", AQUA.base)
    c.offset = (0, -pose.bob * 0.7)
    c.paint(c.stroke(4, (-2, -35), (-13, -28 - pose.sway), (pose.pick(-3, -3, -26), pose.pick(-23, -23, -33))), CREAM)
    c.paint(c.stroke(4, (1, -35), (1, -14)), CREAM)
    c.paint(c.stroke(4.5, (1, -17), (1, -12)), ROSE)
    flare = pose.pick(0, -3, 5)
    for tier, cloth in ((0, AQUA), (1, TIN), (2, ROSE)):
        radius = 25 + flare - tier * 6
        frills = (c.oval(radius * polar((0, 0), 0.85, angle + pose.beat * 7)[0],
                         -35 - tier * 3 + polar((0, 0), 3, angle)[1], 4.5, 3) for angle in range(0, 360, 30))
        c.paint(union(c.oval(0, -36 - tier * 3, radius * 0.85, 4), *frills), cloth)
    for side in (-1, 1):
        elbow = (side * pose.pick(16, 15, 16), pose.pick(-57 + side * 5, -65, -53))
        hand = (side * pose.pick(19 - side * 5, 9, 28), pose.pick(-60 + side * 10 + pose.sway, -80, -55))
        c.paint(union(c.stroke(3.2, (side * 4, -52), elbow, hand), c.oval(*hand, 2.5)), CREAM)
    c.paint(c.polygon((-7, -55), (7, -55), (3, -41), (-3, -41)), ROSE)
    c.paint(union(c.oval(-5, -75, 5.5), c.oval(-1, -65, 10, 9.5)), PLUM)
    c.paint(c.oval(2, -62, 7.5, 7), CREAM)
    eyes(c, pose, 3, -63, 3)
    c.stamp(3, -58, "##", RED.base)
    c.paint(c.polygon((-4, -71), (-4, -77), (0, -74), (3, -81), (5, -74), (9, -76), (7, -70)), AQUA)


def maestro(c: Canvas, pose: Pose) -> None:
    """An empty tailcoat, a mask and two gloves."""
    c.offset = (0, -pose.bob)
    hem = [(26 - step * 6.5 + pose.sway, -3 - 7 * ((step + pose.beat // 2) % 2)) for step in range(9)]
    c.paint(c.polygon((-14, -52), (14, -52), (22, -34), *hem, (-22, -34)), VELVET)
    c.paint(c.polygon((-14, -52), (14, -52), (13, -26), (9, -5), (0, -18), (-9, -5), (-13, -26)), COAL)
    c.paint(c.polygon((-6, -52), (8, -52), (1, -28)), CREAM)
    c.paint(c.gear(1, -31, 7, 6, pose.beat * 15), BRASS)
    c.glow(c.oval(1, -31, 3), FIRE, 1)
    for side in (-1, 1):
        c.paint(c.polygon((side * 4, -49), (side * 22, -68), (side * 18, -48)), RED)
        c.paint(c.oval(side * 17, -48, 6, 3), BRASS)
    c.paint(c.polygon((-5, -50), (7, -44), (7, -50), (-5, -44)), RED)
    mask = c.paint(union(c.oval(1, -63, 11, 10), c.polygon((-8, -58), (2, -49), (10, -58))), CREAM)
    c.fill(overlap(mask, c.box(-12, -80, 0, -40)), TIN.shadow)
    for side in (-1, 1):
        c.fill(c.polygon((2 + side * 2, -62), (2 + side * 9, -68), (2 + side * 8, -61)), INK)
    eyes(c, pose, 2, -63, 5, FIRE.base)
    c.fill(minus(c.oval(2, -57, 6, pose.pick(3.5, 4, 6)), c.oval(2, -60, 8, 3.5)), INK)
    c.paint(c.polygon((-8, -72), (-10, -89), (12, -89), (10, -72)), COAL)
    c.paint(c.box(-8, -77, 10, -73), RED, edge=False)
    c.paint(c.oval(1, -72, 16, 2.6), COAL)
    right = (pose.pick(29, 25, 30), pose.pick(-40 + pose.sway * 3, -68, -34))
    c.paint(c.stroke(2, right, polar(right, 17, pose.pick(-65 + pose.sway * 14, -100, -5))), BRASS)
    for palm in (right, (-30, pose.pick(-38 - pose.sway * 2, -62, -44))):
        c.paint(union(c.oval(*palm, 4.5), *(c.stroke(2.6, palm, polar(palm, 7, angle)) for angle in (-160, -115, -70))),
                CREAM)


def crate(c: Canvas, _pose: Pose) -> None:
    c.lean, c.squash = 0, 1
    c.paint(c.polygon((-17, -27), (-14, -36), (14, -36), (17, -27)), WOOD)
    c.paint(c.box(-17, -28, 17, 2), WOOD)
    c.fill(c.box(-13, -24, 13, -2), WOOD.shadow)
    for x in (-7, 0, 7):
        c.line(WOOD.deep, (x, -24), (x, -3))
    c.paint(c.stroke(4, (-12, -3), (12, -23)), WOOD)
    for x in (-17, 12):
        for y in (-28, -3):
            c.paint(c.box(x, y, x + 5, y + 5), TIN)


BOSSES: dict[str, Figure] = {"prima": prima, "maestro": maestro}
