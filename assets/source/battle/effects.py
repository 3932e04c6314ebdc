"""Shots, blasts and marks. Each is a function of its frame number, drawn about the origin."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from canvas import Animation, Canvas, minus, overlap, polar, save_sheet, union
from palette import (AQUA, BRASS, CREAM, FIRE, INK, IRON, LEAF, PLUM, RED, ROSE, TIN, VOLT, WHITE, WOOD, Ramp, faded)


def spark(c: Canvas, frame: int) -> None:
    if frame < 2:
        c.glow(c.star(0, 0, 9 + frame * 6, 4, 6, frame * 20), VOLT, 1)
    for ray in range(6):
        start = polar((0, 0), 6 + frame * 4, ray * 60 + 15)
        c.fill(c.stroke(2.4 - frame * 0.3, start, polar(start, 5 - frame, ray * 60 + 15)), VOLT.base)


def billow(c: Canvas, frame: int, material: Ramp) -> None:
    if frame == 0:
        c.fill(c.star(0, 0, 20, 9, 8), WHITE)
        return
    puffs = [c.oval(*polar((0, -frame), 6 + frame * 3, puff * 51), 12 - frame * 1.7 - puff % 2 * 1.5) for puff in range(7)]
    c.glow(union(*puffs, *([c.oval(0, 0, 12)] if frame < 3 else [])), material, 2 if frame < 4 else 1)


def slash(c: Canvas, frame: int) -> None:
    c.glow(minus(c.oval(-6 + frame * 2, 0, 28, 24), c.oval(-19 + frame * 5, -3 + frame, 28, 24)), AQUA, 1)


def wave(c: Canvas, frame: int, material: Ramp) -> None:
    lift = (0, 2, 1)[frame]
    swell = c.polygon((-30, 17), (-18, 10), (-10, -1), (-3, -11 - lift), (7, -16 - lift), (17, -13 - lift),
                      (21, -5 - lift), (14, -7 - lift), (9, -3), (9, 6), (14, 13), (22, 17))
    c.paint(swell, material)
    c.fill(overlap(swell, c.ring(10, 6, 15 + frame * 2, 16 + frame, 1.5)), material.light)
    c.paint(union(*(c.oval(x, y - lift, 3 + (frame + x) % 2) for x, y in ((1, -14), (7, -17), (14, -15), (20, -9)))), CREAM)
    c.outline(material.deep)
    for x, y in ((25, -2 + frame * 5), (-14 - frame * 3, -4 - frame * 2)):
        c.fill(c.oval(x, y, 1.6), material.light)


def flame(c: Canvas, frame: int) -> None:
    tongues = [c.polygon((x - 8, 10), (x + (frame + x) % 3 * 3 - 3, -tall - (frame * 5 + x) % 9), (x + 8, 10))
               for x, tall in ((-11, 8), (0, 21), (11, 11))]
    c.glow(union(c.oval(0, 10, 19, 8), *tongues), FIRE, 3)


def bolt(c: Canvas, frame: int) -> None:
    path = [((7 if (step + frame) % 2 else -6) * (step > 0), 16 - step * 16) for step in range(6)]
    c.glow(union(c.stroke(7 - frame * 1.3, *path), c.oval(0, 16, 12 + frame * 4, 4)), VOLT, 1)


def thorns(c: Canvas, frame: int) -> None:
    for x, tall in ((-14, 26), (14, 28), (0, 44), (-7, 16), (8, 18)):
        c.paint(c.polygon((x - 6, 18), (x * 1.3, 18 - tall * (0.4, 1, 0.95, 0.9, 0.5)[frame]), (x + 6, 18)), LEAF)
    c.outline()


def sparkles(c: Canvas, frame: int) -> None:
    for index, (x, y) in enumerate(((-15, 10), (12, 14), (0, 2), (-7, 20), (17, 0))):
        arm, y = (2, 4, 5, 4, 3, 2)[(frame + index) % 6], y - frame * 5
        c.glow(union(c.box(x - arm, y - 1.5, x + arm, y + 1.5), c.box(x - 1.5, y - arm, x + 1.5, y + arm)), LEAF, 0)


def clink(c: Canvas, frame: int) -> None:
    c.fill(c.ring(0, 0, 6 + frame * 4, 6 + frame * 4, 3 - frame * 0.6), TIN.light)
    c.fill(c.star(0, 0, 14 - frame * 3, 2, 4), WHITE)


def confetti(c: Canvas, frame: int) -> None:
    for piece in range(18):
        x, y = polar((0, frame * frame * 0.3), (4 + frame * 4) * (0.5 + piece % 3 * 0.25), piece * 47)
        c.fill(c.oval(x, y, 3, 1.5, piece * 40 + frame * 50), (ROSE, VOLT, AQUA, LEAF)[piece % 4].base)


def comet(c: Canvas, frame: int, material: Ramp, radius: float) -> None:
    c.glow(union(c.oval(0, 0, radius), c.polygon((0, -radius), (-radius * 3 - 6 - frame * 3, 0), (0, radius))), material, 1)


def cannonball(c: Canvas, frame: int) -> None:
    comet(c, frame, FIRE, 7)
    c.paint(c.oval(1, 0, 6), IRON)


def zap(c: Canvas, frame: int) -> None:
    c.glow(c.star(0, 0, 12, 5, 5, frame * 24), VOLT, 1)


def gust(c: Canvas, frame: int) -> None:
    for x, size in ((6, 13), (-4, 10), (-13, 7)):
        c.fill(minus(c.oval(x + frame, 0, size * 0.6, size), c.oval(x - 3 + frame, 0, size * 0.6, size)), TIN.light)


def needle(c: Canvas, _frame: int) -> None:
    c.paint(union(c.polygon((-16, -2), (18, 0), (-16, 2)), c.ring(-18, 0, 5, 3.5, 1.6)), TIN)
    c.outline()


def bubble(c: Canvas, frame: int, radius: float) -> None:
    across, tall = radius + frame % 2, radius + 1 - frame % 2
    c.fill(c.oval(0, 0, across, tall), faded(AQUA.base, 60 if radius > 20 else 150))
    c.fill(c.ring(0, 0, across, tall, 1.5), AQUA.light)
    c.fill(c.oval(-radius * 0.45, -radius * 0.55, radius * 0.25, radius * 0.12, -35), WHITE)


def bomb(c: Canvas, frame: int, material: Ramp) -> None:
    fuse = polar((0, 0), 10, frame * 90 - 60)
    c.paint(c.stroke(3, (0, 0), fuse), BRASS)
    c.paint(c.oval(0, 0, 7), material)
    c.outline()
    c.glow(c.star(*fuse, 4, 1.5, 4), VOLT, 1)


def sandbag(c: Canvas, _frame: int) -> None:
    c.paint(union(c.box(-11, -8, 11, 14, 7), c.polygon((0, -4), (-7, -16), (7, -16))), CREAM)
    c.paint(c.box(-5, -11, 5, -8), WOOD)
    c.stamp(0, 4, "#...# .#.#. ..#.. .#.#. #...#", WOOD.shadow)
    c.outline()


def note(c: Canvas, frame: int) -> None:
    c.offset = (0, frame % 2)
    c.paint(union(c.oval(-3, 6, 6, 4.5, -20), c.stroke(3, (2, 5), (2, -11), (9, -6))), ROSE)
    c.outline()


def cursor(c: Canvas, frame: int) -> None:
    size = 14 - frame % 2 * 2
    c.fill(union(c.ring(0, 0, size, size, 2), c.oval(0, 0, 2),
                 *(c.stroke(2, polar((0, 0), size - 5, a), polar((0, 0), size + 3, a)) for a in range(0, 360, 90))), VOLT.base)
    c.outline()


def dizzy(c: Canvas, frame: int) -> None:
    for star in range(3):
        x, y = polar((0, 0), 13, star * 120 + frame * 30)
        c.fill(c.star(x, y * 0.3, 4.5, 2), VOLT.base)
    c.outline()


def shadow(c: Canvas, _frame: int, radius: float) -> None:
    c.fill(c.oval(0, 0, radius, radius * 0.3), faded(INK, 110))


def dust(c: Canvas, frame: int) -> None:
    c.glow(union(*(c.oval(x - frame * 2, 16 - frame * 2, 6 - frame * 1.2) for x in (-14, -3, 9))), CREAM, 1)


def ember(c: Canvas, frame: int) -> None:
    c.glow(c.star(0, 0, 10, 6, 6, frame * 20), FIRE)


def charging(c: Canvas, frame: int) -> None:
    for mote in range(5):
        c.fill(c.oval(*polar((0, 0), 15 - (frame + mote) % 4 * 3.5, mote * 72), 1.5), VOLT.base)


def charged(c: Canvas, frame: int) -> None:
    c.fill(c.ring(0, 0, 9 + frame * 2, 9 + frame * 2, 1.2), faded(AQUA.light, 255 - frame * 60))
    c.glow(c.star(0, 0, 9 + frame % 2 * 2, 5, 4, frame * 22), AQUA, 1)


@dataclass(frozen=True)
class Effect:
    draw: Callable[[Canvas, int], None]
    frames: int
    ticks: int = 3
    loop: bool = True
    size: tuple[int, int] = (64, 64)


EFFECTS = {
    "spark": Effect(spark, 4, loop=False),
    "blast": Effect(partial(billow, material=FIRE), 6, loop=False),
    "splash": Effect(partial(billow, material=AQUA), 6, loop=False),
    "fumes": Effect(partial(billow, material=PLUM), 6, loop=False),
    "leaves": Effect(partial(billow, material=LEAF), 6, loop=False),
    "smoke": Effect(partial(billow, material=TIN), 6, loop=False),
    "slash": Effect(slash, 4, loop=False),
    "wave": Effect(partial(wave, material=BRASS), 3),
    "tide": Effect(partial(wave, material=AQUA), 3),
    "flame": Effect(flame, 4),
    "bolt": Effect(bolt, 4, 4, loop=False, size=(64, 140)),
    "thorns": Effect(thorns, 5, 4, loop=False),
    "sparkles": Effect(sparkles, 6, loop=False),
    "clink": Effect(clink, 4, loop=False),
    "confetti": Effect(confetti, 6, loop=False),
    "pellet": Effect(partial(comet, material=VOLT, radius=2.5), 2),
    "comet": Effect(partial(comet, material=AQUA, radius=7), 2),
    "flare": Effect(partial(comet, material=RED, radius=6), 2),
    "cannonball": Effect(cannonball, 2),
    "zap": Effect(zap, 3),
    "gust": Effect(gust, 3),
    "needle": Effect(needle, 1),
    "bubble": Effect(partial(bubble, radius=11), 2, 6),
    "barrier": Effect(partial(bubble, radius=29), 2, 12),
    "bomb": Effect(partial(bomb, material=IRON), 4, 4),
    "ball": Effect(partial(bomb, material=RED), 4, 4),
    "sandbag": Effect(sandbag, 1),
    "note": Effect(note, 2, 8),
    "cursor": Effect(cursor, 2, 5),
    "dizzy": Effect(dizzy, 4, 4),
    "shadow": Effect(partial(shadow, radius=17), 1),
    "speck": Effect(partial(shadow, radius=7), 1),
    "dust": Effect(dust, 4, loop=False),
    "ember": Effect(ember, 3),
    "charging": Effect(charging, 4),
    "charged": Effect(charged, 4),
}


def save_effects(folder: Path, effects: dict[str, Effect] = EFFECTS) -> None:
    for name, effect in effects.items():
        frames = [Canvas(effect.size, (effect.size[0] // 2, effect.size[1] // 2)) for _ in range(effect.frames)]
        for number, canvas in enumerate(frames):
            effect.draw(canvas, number)
        if not effect.loop:  # Ending on an empty frame lets an effect be shown for longer than it lasts.
            frames.append(Canvas(effect.size, frames[0].origin))
        save_sheet(folder / name, frames, {"play": Animation(range(len(frames)), effect.ticks, effect.loop)})
