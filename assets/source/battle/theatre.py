"""The theatre: a painted backdrop for each act, the curtains and footlights in front, and the marquee."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from canvas import Animation, Canvas, Point, grown, minus, overlap, polar, save_sheet, shifted, union
from palette import BRASS, COAL, CREAM, INK, RED, VELVET, VOLT, WHITE, WOOD, Colour, faded, rgb
from PIL import Image

WIDTH, HEIGHT, FLOOR = 480, 270, 122


def screen() -> Canvas:
    return Canvas((WIDTH, HEIGHT), (0, 0))


def sky(c: Canvas, codes: str) -> None:
    """Bands of colour, dithered into each other."""
    tones = [rgb(code) for code in codes.split()]
    for y in range(FLOOR):
        band, part = divmod(y * (len(tones) - 1) / FLOOR, 1)
        for x in range(WIDTH):
            threshold = (0.55, 0.8, 0.92, 0.68)[x % 2 + y % 2 * 2]
            c.image.putpixel((x, y), tones[int(band) + (part > threshold)])


def hang(c: Canvas, x: int, y: int) -> None:
    c.fill(c.box(x, 0, x + 1, y), faded(CREAM.base, 60))


def flat(c: Canvas, outline: list[Point], colour: Colour, rim: Colour) -> None:
    """A cut-out that stands on the floor, lit along its top edge."""
    shape = c.polygon((0, FLOOR), *outline, (WIDTH, FLOOR))
    c.fill(shape, rim)
    c.fill(overlap(shape, shifted(shape, 0, 1)), colour)


def rooftops(c: Canvas) -> None:
    sky(c, "141233 1e1c4a 2c2a63 453a7a 6b4a88")
    scatter = random.Random(2)
    for _ in range(60):
        c.stamp(scatter.randrange(WIDTH), scatter.randrange(85), "#", faded(rgb("8f8cc8"), 255))
    for x, y in ((96, 52), (150, 38), (205, 60), (280, 46), (402, 58)):
        hang(c, x, y)
        c.paint(c.star(x + 0.5, y, 6, 2.8), BRASS, edge=False)
    hang(c, 338, 40)
    for radius in (40, 30):
        c.fill(c.oval(340, 56, radius), faded(CREAM.base, 14))
    c.paint(minus(c.oval(340, 56, 21), c.oval(350, 50, 17)), CREAM, edge=False)
    for top, colour, rim, lit in ((84, "2a2454", "4a4080", "54467f"), (100, "191638", "35306a", "d99a45")):
        outline: list[Point] = []
        windows, x = [], 0
        while x < WIDTH:
            wide, eaves = scatter.randint(24, 42), top + scatter.randint(-6, 8)
            outline += [(x, eaves), (x + wide / 2, eaves - scatter.randint(6, 17)), (x + wide, eaves)]
            windows += [(across, eaves + 4) for across in range(x + 6, x + wide - 6, 9) if scatter.random() < 0.5]
            x += wide
        flat(c, outline, rgb(colour), rgb(rim))
        for x, y in windows:
            c.stamp(x, y, ".#. ### ### ###", rgb(lit))


def paper_sea(c: Canvas) -> None:
    sky(c, "2a1c4a 55306a 94487a d9736f f2a874")
    hang(c, 240, 60)
    c.fill(c.star(240, 84, 48, 34, 16), faded(BRASS.light, 70))
    c.fill(c.oval(240, 84, 29), rgb("ffd98c"))
    for x, y in ((105, 50), (345, 44), (400, 66), (165, 68)):
        hang(c, x, y)
        cloud = union(c.box(x - 24, y, x + 24, y + 8, 4), c.oval(x - 7, y, 9), c.oval(x + 7, y + 2, 7))
        c.fill(cloud, rgb("e8a0a0"))
        c.fill(overlap(cloud, shifted(cloud, 0, -2)), rgb("a85c8a"))
    c.fill(union(c.polygon((318, 84), (352, 84), (346, 94), (324, 94)), c.polygon((335, 60), (349, 81), (335, 81)),
                 c.polygon((333, 66), (333, 81), (322, 81))), rgb("38244f"))
    for row, (colour, rim) in enumerate((("3a5c94", "9cb4d8"), ("284878", "6c9cc8"), ("1a3058", "4a80b0"))):
        crests = [(x, 90 + row * 10 + 8 * abs(math.sin((x + row * 15) * math.pi / 40))) for x in range(0, WIDTH + 1, 2)]
        flat(c, list(crests), rgb(colour), rgb(rim))


def clockwork(c: Canvas) -> None:
    sky(c, "140c1e 24122a 3c1830 5e2434 8a3c34")
    for x, y, radius, colour in ((60, 90, 58, "30182c"), (420, 70, 62, "30182c"), (150, 44, 38, "3a1e2e"),
                                 (335, 112, 40, "4c2830"), (135, 116, 30, "5a3232"), (345, 36, 26, "4c2830")):
        spokes = union(c.box(x - radius, y - 3, x + radius, y + 3), c.box(x - 3, y - radius, x + 3, y + radius))
        wheel = minus(c.gear(x, y, radius, radius // 4), minus(c.ring(x, y, radius * 0.68, radius * 0.68, radius * 0.42), spokes))
        c.fill(wheel, rgb("7d4a3c"))
        c.fill(overlap(wheel, shifted(wheel, 0, 1)), rgb(colour))
    c.fill(c.oval(240, 80, 54), rgb("2a1626"))
    c.fill(c.oval(240, 80, 49), rgb("a8683c"))
    c.fill(c.oval(240, 80, 45), rgb("d09a58"))
    c.fill(c.ring(240, 80, 32, 32, 1), rgb("a8683c"))
    for hour in range(12):
        sin, cos = math.sin(hour * math.pi / 6), math.cos(hour * math.pi / 6)
        c.fill(c.stroke(3, (240 + sin * 36, 80 + cos * 36), (240 + sin * 42, 80 + cos * 42)), rgb("4c2830"))
    c.fill(union(c.stroke(4, (240, 80), (239, 58)), c.stroke(3, (240, 80), (226, 50)), c.oval(240, 80, 5)), rgb("2a1626"))


def floor(c: Canvas) -> None:
    c.fill(c.box(0, FLOOR, WIDTH, HEIGHT), rgb("3e2634"))
    for row, y in enumerate(range(FLOOR, HEIGHT, 9)):
        c.line(rgb("241626"), (0, y), (WIDTH, y))
        for x in range(row * 37 % 90, WIDTH, 90):
            c.line(rgb("241626"), (x, y), (x, y + 8))
    c.fill(c.box(0, FLOOR, WIDTH, FLOOR + 3), faded(INK, 170))
    for depth in (8, 18):
        c.fill(c.box(0, FLOOR, WIDTH, FLOOR + depth), faded(INK, 60))
    for source, target in ((70, 170), (410, 310)):
        for spread in (62, 40):
            c.fill(c.polygon((source - 6, 0), (source + 6, 0), (target + spread, 132), (target - spread, 132)),
                   faded(BRASS.light, 10))


def proscenium() -> Canvas:
    c = screen()
    for fold in range(5, -1, -1):
        edge = [((fold + 1) * (3.6 + 6.4 * abs((y - 150) / 150) ** 1.6 * (1 if y < 150 else 0.5)), y) for y in range(0, 271, 10)]
        c.paint(c.polygon((-9, 0), *edge, (-9, 270)), VELVET)
    c.paint(c.stroke(4, (0, 146), (12, 151), (23, 149)), BRASS)
    c.paint(c.polygon((22, 151), (26, 167), (18, 167)), BRASS)
    c.image.alpha_composite(c.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    for x in range(0, WIDTH + 1, 80):
        c.paint(c.oval(x, 0, 48, 25), BRASS)
        for tall in (22, 15, 8):
            c.paint(c.oval(x, 0, 26 + tall, tall), VELVET)
    c.paint(c.box(-4, 252, WIDTH + 4, 274), COAL)
    c.paint(c.box(-4, 251, WIDTH + 4, 254), WOOD)
    c.outline()
    for x in range(48, WIDTH - 40, 64):
        for radius in (15, 10):
            c.fill(overlap(c.oval(x, 250, radius), c.box(0, 0, WIDTH, 251)), faded(VOLT.base, 30))
        c.fill(c.oval(x, 248, 3.5), BRASS.light)
        c.paint(overlap(c.oval(x, 254, 7, 6), c.box(0, 0, WIDTH, 254)), BRASS)
    return c


def curtain() -> Canvas:
    """Half of the house curtain, which closes between scenes and hangs behind the menus."""
    c = Canvas((WIDTH // 2, HEIGHT), (0, 0))
    for x in range(WIDTH // 2):
        for y in range(HEIGHT):
            fold = math.sin(x * math.pi / 15 + math.sin(x / 23 + y / 90) * 0.7)
            tone = 1.15 + fold * 0.75 + (y / HEIGHT - 0.5) * 0.9 + (x + y) % 2 * 0.16
            c.image.putpixel((x, y), VELVET[max(0, min(3, int(tone)))])
    return c


LETTERS: dict[str, list[list[Point]]] = {
    "U": [[(0, 0), (0, 22), (4, 27), (12, 27), (16, 22), (16, 0)]],
    "N": [[(0, 27), (0, 0), (16, 27), (16, 0)]],
    "D": [[(0, 0), (0, 27), (10, 27), (16, 21), (16, 6), (10, 0), (0, 0)]],
    "E": [[(15, 0), (0, 0), (0, 27), (15, 27)], [(0, 13), (11, 13)]],
    "R": [[(0, 27), (0, 0), (11, 0), (16, 4), (16, 10), (11, 15), (0, 15)], [(9, 15), (16, 27)]],
    "S": [[(15, 2), (11, 0), (4, 0), (0, 4), (0, 9), (4, 13), (12, 14), (16, 18), (16, 23), (12, 27), (4, 27), (0, 25)]],
    "T": [[(-1, 0), (17, 0)], [(8, 0), (8, 27)]],
    "Y": [[(0, 0), (8, 15), (16, 0)], [(8, 15), (8, 27)]],
}


def marquee(frame: int) -> Canvas:
    c = Canvas((320, 84), (160, 42))
    c.paint(c.box(-156, -38, 156, 38, 14), WOOD)
    c.paint(c.box(-146, -28, 146, 28, 7), BRASS)
    c.fill(c.box(-144, -26, 144, 26, 6), VELVET.shadow)
    word = union(*(c.stroke(7, *((x - 130 + index * 27, y - 15) for x, y in line))
                   for index, letter in enumerate("UNDERSTUDY") for line in LETTERS[letter]))
    c.fill(grown(union(word, shifted(word, 1, 2), shifted(word, 1, 3))), INK)
    c.fill(shifted(word, 1, 2), BRASS.deep)
    c.fill(word, BRASS.base)
    c.fill(overlap(word, c.box(-160, -30, 160, -3)), BRASS.light)
    c.fill(minus(word, shifted(word, 0, 1)), WHITE)
    c.outline()
    across = range(-140, 141, 14)
    bulbs = ([(x, -33) for x in across] + [(151, y) for y in (-20, -7, 7, 20)] +
             [(-x, 33) for x in across] + [(-151, y) for y in (20, 7, -7, -20)])
    for index, (x, y) in enumerate(bulbs):
        lit = (index - frame) % 3 != 0
        c.fill(c.oval(x, y, 5), faded(VOLT.base, 70 * lit))
        c.fill(c.oval(x, y, 2.6), WHITE if lit else BRASS.deep)
    return c


def poster() -> Canvas:
    """A sunburst for a figure to stand in."""
    c = Canvas((232, 112), (116, 56))
    c.fill(c.box(-116, -56, 116, 56), VELVET.shadow)
    c.fill(union(*(c.polygon((0, 14), polar((0, 14), 160, angle), polar((0, 14), 160, angle + 10))
                   for angle in range(5, 360, 20))), VELVET.base)
    for radius in (58, 46):
        c.fill(c.oval(0, 6, radius), faded(BRASS.base, 60))
    c.fill(c.box(-116, 34, 116, 56), COAL.shadow)
    c.fill(c.oval(0, 43, 52, 9), faded(BRASS.light, 110))
    c.fill(minus(c.box(-116, -56, 116, 56), c.box(-115, -55, 115, 55)), INK)
    return c


def spotlight() -> Canvas:
    c = Canvas((140, 256), (70, 230))
    c.fill(c.polygon((-8, -230), (8, -230), (62, 0), (-62, 0)), faded(BRASS.light, 16))
    for across in (62, 52):
        c.fill(c.oval(0, 0, across, across * 0.33), faded(BRASS.light, 40))
    return c


def rosette() -> Canvas:
    c = Canvas((64, 64), (32, 29))
    for side in (-1, 1):
        c.paint(c.polygon((0, 5), (side * 14, 5), (side * 24, 27), (side * 15, 25), (side * 10, 32)), VELVET)
    c.paint(c.star(0, 0, 26, 22, 16), BRASS)
    c.paint(c.oval(0, 0, 18), RED)
    c.outline()
    return c


def stud() -> Canvas:
    c = Canvas((10, 10), (5, 5))
    c.paint(c.star(0, 0, 4.5, 3, 4), BRASS)
    c.outline()
    return c


BACKDROPS: tuple[Callable[[Canvas], None], ...] = (rooftops, paper_sea, clockwork)


def save_backdrops(folder: Path, backdrops: tuple[Callable[[Canvas], None], ...]) -> None:
    for backdrop in backdrops:
        canvas = screen()
        backdrop(canvas)
        floor(canvas)
        save_sheet(folder / backdrop.__name__, [canvas])


def save_theatre(folder: Path) -> None:
    save_backdrops(folder, BACKDROPS)
    for piece in (proscenium, curtain, poster, spotlight, rosette, stud):
        save_sheet(folder / piece.__name__, [piece()])
    save_sheet(folder / "marquee", [marquee(frame) for frame in range(3)], {"play": Animation((0, 1, 2), 10)})
