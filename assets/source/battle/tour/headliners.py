"""The tour's own bosses."""

from canvas import Canvas, minus, overlap, polar, union
from palette import AQUA, BLUE, BRASS, COAL, CREAM, FIRE, INK, LEAF, PLUM, RED, ROSE, TEAL, TIN, VOLT, WHITE, WOOD
from posing import Figure, Pose, eyes


def ringmaster(c: Canvas, pose: Pose) -> None:
    """A barrel of a man, on a drum."""
    drum = c.paint(c.polygon((-15, -12), (15, -12), (19, 0), (-19, 0)), BLUE)
    for x in (-12, 0, 12):
        c.fill(overlap(drum, c.polygon((x - 5, -12), (x + 5, -12), (x, -1))), VOLT.base)
    for foot in (-6, 6):
        c.paint(union(c.stroke(6, (foot, -26), (foot, -15)), c.oval(foot + 3, -14, 6, 2.6)), COAL)
    c.offset = (0, pose.bob * 0.8)
    c.paint(c.polygon((-12, -40), (-25 - pose.sway, -17), (-8, -25)), RED)
    c.paint(c.oval(0, -39, 18, 17), RED)
    c.paint(c.oval(5, -36, 9, 12), CREAM)
    for y in (-43, -37, -31):
        c.stamp(7, y, "## ##", BRASS.shadow)
    c.paint(c.oval(-12, -52, 6, 3, -20), BRASS)
    c.paint(c.oval(2, -61, 10.5, 9.5), CREAM)
    eyes(c, pose, 4, -63, 4)
    c.paint(c.stroke(3, (-9, -62), (-5, -56), (4, -58), (13, -56), (17, -62)), COAL, edge=False)
    c.paint(c.polygon((-7, -69), (-9, -88), (12, -88), (10, -69)), RED)
    c.paint(c.box(-8, -75, 11, -71), BRASS, edge=False)
    c.paint(c.oval(1, -69, 16, 2.6), COAL)
    hand = (pose.pick(24, 14, 26), pose.pick(-44, -66, -42))
    tip = polar(hand, 11, pose.pick(-60, -120, -5))
    lash = {"windup": ((-10, -88), (-26, -80), (-32, -66)), "attack": ((42, -46), (45, -40))}.get(
        pose.action, ((37, -54 + pose.sway), (41, -42), (35 + pose.sway * 2, -28), (40, -18)))
    c.paint(c.stroke(1.8, tip, *lash), WOOD)
    c.paint(c.stroke(3, hand, tip), BRASS)
    c.paint(c.stroke(5.5, (13, -47), hand), RED)
    c.paint(c.oval(*hand, 3.6), CREAM)


def kraken(c: Canvas, pose: Pose) -> None:
    """Papier-mâché, in a cardboard sea."""
    rise = pose.pick(0, -14, 6)
    for x, height, curl in ((-30, 40, -1), (31, 44, 1), (-19, 24, -1), (21, 26, 1)):
        top = (x + curl * (4 + pose.sway * 2), -height + rise)
        c.paint(union(c.stroke(8, (x * 0.6, -6), (x, (top[1] - 4) / 2)), c.stroke(5, (x, (top[1] - 4) / 2), top),
                      c.stroke(3, top, polar(top, 7, -90 + curl * 80))), PLUM)
        c.stamp(x, (top[1] - 4) / 2, "## ##", ROSE.base)
    c.offset = (0, pose.bob)
    head = c.paint(union(c.oval(-2, -53, 23, 26, -12), c.box(-16, -40, 18, -8, 8)), PLUM)
    for x, y, radius in ((-13, -64, 4), (0, -71, 3), (-17, -50, 2.5), (10, -63, 2)):
        c.fill(overlap(head, c.oval(x, y, radius)), ROSE.shadow)
    for x in (-5, 12):
        c.paint(c.oval(x, -35, 7, 7.5), VOLT)
    eyes(c, pose, 4, -35, 8.5)
    c.fill(c.oval(4, -21, 4, pose.pick(1.5, 3, 5)), INK)
    c.paint(c.polygon((-11, -76), (-15, -89), (-7, -84), (-3, -92), (2, -84), (10, -88), (6, -76)), BRASS)
    c.offset = (0, 0)
    for paint, y, shift in ((BLUE, -9, 5), (AQUA, -4, 0)):
        c.paint(union(*(c.oval(x + shift + pose.sway * (1 if shift else -1), y, 7, 6) for x in range(-30, 28, 11))), paint)


def conjuror(c: Canvas, pose: Pose) -> None:
    """She never quite leaves her hat."""
    c.paint(c.polygon((-15, -21), (15, -21), (12, 0), (-12, 0)), COAL)
    c.paint(c.box(-14, -17, 14, -13), ROSE, edge=False)
    c.offset = (0, -pose.bob)
    cape = c.paint(c.polygon((-9, -58), (9, -58), (27 + pose.sway, -29), (8, -21), (-8, -21), (-27 - pose.sway, -29)), BLUE)
    for x, y in ((-18, -33), (18, -34), (-11, -44)):
        c.fill(overlap(cape, c.star(x, y, 3.5, 1.5)), VOLT.base)
    c.paint(c.polygon((-8, -57), (8, -57), (4, -21), (-4, -21)), TEAL)
    for side, turn in ((-5, -12), (7, 20 + pose.sway * 5)):
        c.paint(c.oval(side, -82, 4, 11, turn), TIN._replace(base=WHITE))
        c.fill(c.oval(side, -82, 1.5, 7, turn), ROSE.base)
    c.paint(c.oval(1, -65, 11, 9.5), TIN._replace(base=WHITE))
    eyes(c, pose, 3, -66, 4, RED.shadow)
    c.stamp(4, -61, "### .#.", ROSE.shadow)
    c.paint(c.polygon((-5, -57), (7, -51), (7, -57), (-5, -51)), RED)
    hand = (pose.pick(22, 15, 28), pose.pick(-52 + pose.sway, -70, -48))
    for card in (-35, 0, 35):
        c.paint(c.stroke(5, hand, polar(hand, 9, pose.pick(-70, -90, -5) + card)), CREAM)
    c.paint(union(c.stroke(3.5, (7, -52), hand), c.oval(*hand, 3)), TEAL)
    c.offset = (0, 0)
    c.paint(minus(c.oval(0, -21, 22, 4), c.oval(0, -24, 14, 3)), COAL)


def dragon(c: Canvas, pose: Pose) -> None:
    """Two stagehands in a costume."""
    for index, foot in enumerate((-24, -14, 3, 13)):
        lift = 2 * ((index + pose.beat) % 2) * (pose.action == "idle")
        leg = c.paint(c.stroke(5, (foot, -20), (foot, -4 - lift)), CREAM)
        c.fill(overlap(leg, union(c.box(-40, -14, 40, -12), c.box(-40, -9, 40, -7))), RED.base)
        c.paint(c.box(foot - 3, -5 - lift, foot + 7, -lift, 2), WOOD)
    c.offset = (0, pose.bob * 0.7)
    c.paint(c.polygon((-26, -36), (-40, -42), (-42 + pose.sway, -58), (-46, -38), (-26, -20)), LEAF)
    for x, y in ((-26, -41), (-16, -46), (-6, -48), (0, -60)):
        c.paint(c.polygon((x - 5, y + 4), (x - 3, y - 8), (x + 5, y + 3)), FIRE)
    head = (pose.pick(17, 9, 20), pose.pick(-64, -72, -50 if pose.action == "attack" else -64))
    if pose.action == "guard":
        head = (15, -48)
    c.paint(union(c.oval(-6, -30, 27, 16), c.stroke(16, (8, -36), head)), LEAF)
    c.paint(c.oval(10, -29, 9, 12), BRASS)
    c.paint(c.polygon((-8, -36), (-27, -66 - pose.sway * 3), (-14, -59), (-8, -68 - pose.sway * 2), (1, -52)), RED)
    c.fill(c.box(-21, -29, -12, -21), TEAL.base)
    c.offset = (head[0], head[1] + pose.bob * 0.7)
    gape = pose.pick(0, 3, 8)
    c.paint(c.stroke(3.5, (-5, -8), (-12, -17)), CREAM)
    c.paint(c.polygon((0, 4), (20, 4 + gape), (19, 9 + gape), (0, 11)), LEAF)
    if gape:
        c.glow(c.polygon((4, 4), (22, 1), (21, 5 + gape)), FIRE, 1)
    c.paint(union(c.oval(0, 0, 12, 10), c.box(0, -5, 22, 4, 3)), LEAF)
    c.stamp(14, 5, "o.o.o.o")
    c.stamp(19, -2, "## ##")
    c.fill(c.oval(3, -3, 7.5, 4.5), VOLT.base)
    eyes(c, pose, 3, -3, 3)


HEADLINERS: tuple[Figure, ...] = (ringmaster, kraken, conjuror, dragon)
