"""A small cel painter. Shapes are masks; `paint` shades and outlines one; a pose leans and squashes them all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from palette import CLEAR, INK, WHITE, Colour, Ramp
from PIL import Image, ImageChops, ImageDraw

Point = tuple[float, float]
Mask = Image.Image
OVERSAMPLE = 4  # Shapes are drawn large and thresholded, which gives rounder curves than drawing them small.


def polar(centre: Point, radius: float, degrees: float) -> Point:
    return (centre[0] + radius * math.cos(math.radians(degrees)), centre[1] + radius * math.sin(math.radians(degrees)))


def shifted(mask: Mask, right: int, down: int) -> Mask:
    moved = Image.new("L", mask.size)
    moved.paste(mask, (right, down))
    return moved


def union(first: Mask, *others: Mask) -> Mask:
    for other in others:
        first = ImageChops.lighter(first, other)
    return first


def overlap(first: Mask, second: Mask) -> Mask:
    return ImageChops.darker(first, second)


def minus(first: Mask, second: Mask) -> Mask:
    return ImageChops.subtract(first, second)


def grown(mask: Mask) -> Mask:
    return union(mask, *(shifted(mask, x, y) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))))


class Canvas:
    """One frame. Coordinates are measured from `origin`, with y down."""

    def __init__(self, size: tuple[int, int], origin: tuple[int, int]) -> None:
        self.image = Image.new("RGBA", size, CLEAR)
        self.origin = origin
        self.lean = 0.0
        self.squash = 1.0  # Shorter, and wider for it.
        self.flatten = 1.0  # Only shorter.
        self.offset: Point = (0, 0)

    def place(self, point: Point) -> Point:
        x, y = point[0] + self.offset[0], point[1] + self.offset[1]
        return (self.origin[0] + x / math.sqrt(self.squash) - y * self.lean, self.origin[1] + y * self.squash * self.flatten)

    def polygon(self, *points: Point) -> Mask:
        large = Image.new("L", (self.image.width * OVERSAMPLE, self.image.height * OVERSAMPLE))
        corners = [(x * OVERSAMPLE - 0.5, y * OVERSAMPLE - 0.5) for x, y in map(self.place, points)]
        ImageDraw.Draw(large).polygon(corners, fill=255)
        return large.reduce(OVERSAMPLE).point(lambda cover: 255 if cover > 135 else 0)

    def oval(self, x: float, y: float, across: float, tall: float = 0, turn: float = 0) -> Mask:
        rim = (polar((0, 0), 1, step * 9) for step in range(40))
        cos, sin = polar((0, 0), 1, turn)
        stretched = ((u * across, v * (tall or across)) for u, v in rim)
        return self.polygon(*((x + u * cos - v * sin, y + u * sin + v * cos) for u, v in stretched))

    def box(self, left: float, top: float, right: float, bottom: float, corner: float = 0) -> Mask:
        centres = ((right - corner, bottom - corner), (left + corner, bottom - corner),
                   (left + corner, top + corner), (right - corner, top + corner))
        return self.polygon(*(polar(centre, corner, side * 90 + step * 30)
                              for side, centre in enumerate(centres) for step in range(4)))

    def stroke(self, width: float, *points: Point) -> Mask:
        pieces = []
        for start, end in zip(points, points[1:]):
            angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
            caps = ((start, angle + 90), (end, angle - 90))
            pieces.append(self.polygon(*(polar(at, width / 2, first + step * 30)
                                         for at, first in caps for step in range(7))))
        return union(*pieces)

    def star(self, x: float, y: float, outer: float, inner: float, points: int = 5, turn: float = -90) -> Mask:
        return self.polygon(*(polar((x, y), inner if step % 2 else outer, turn + step * 180 / points)
                              for step in range(points * 2)))

    def gear(self, x: float, y: float, radius: float, teeth: int, turn: float = 0) -> Mask:
        depth = min(radius * 0.25, 6)
        return self.polygon(*(polar((x, y), radius - depth * (step % 4 // 2), turn + step * 90 / teeth)
                              for step in range(teeth * 4)))

    def ring(self, x: float, y: float, across: float, tall: float, width: float) -> Mask:
        return minus(self.oval(x, y, across, tall), self.oval(x, y, across - width, tall - width))

    def fill(self, mask: Mask, colour: Colour) -> None:
        layer = Image.new("RGBA", self.image.size, CLEAR)
        layer.paste(colour, mask=mask)
        self.image.alpha_composite(layer)

    def paint(self, mask: Mask, material: Ramp, edge: bool = True) -> Mask:
        """Fills a part with its shadow and rim light, and sets it off from the parts behind it."""
        bounds = mask.getbbox()
        if not bounds:
            return mask
        if edge:
            self.fill(overlap(grown(mask), self.silhouette()), material.deep)
        depth = max(1, min(4, min(bounds[2] - bounds[0], bounds[3] - bounds[1]) // 5))
        lit = overlap(mask, shifted(mask, -depth, -depth))
        self.fill(mask, material.shadow)
        self.fill(lit, material.base)
        self.fill(minus(lit, shifted(mask, 1, 1 + depth // 3)), material.light)
        return mask

    def glow(self, mask: Mask, material: Ramp, band: int = 2) -> None:
        """Fills a shape that gives light: brightest in the middle."""
        for tone in material[1:]:
            self.fill(mask, tone)
            for _ in range(band):
                mask = ImageChops.invert(grown(ImageChops.invert(mask)))

    def line(self, colour: Colour, *points: Point) -> None:
        ImageDraw.Draw(self.image).line([(round(x), round(y)) for x, y in map(self.place, points)], fill=colour)

    def stamp(self, x: float, y: float, grid: str, ink: Colour = INK) -> None:
        """Draws rows of pixels, parted by spaces, centred on a point: `#` is ink and `o` white."""
        rows = grid.split()
        centre = self.place((x, y))
        left, top = round(centre[0]) - len(rows[0]) // 2, round(centre[1]) - len(rows) // 2
        for down, row in enumerate(rows):
            for across, mark in enumerate(row):
                if mark != ".":
                    ImageDraw.Draw(self.image).point((left + across, top + down), ink if mark == "#" else WHITE)

    def silhouette(self) -> Mask:
        return self.image.getchannel("A").point(lambda alpha: 255 if alpha > 200 else 0)

    def outline(self, colour: Colour = INK) -> None:
        self.fill(minus(grown(self.silhouette()), self.silhouette()), colour)


@dataclass(frozen=True)
class Animation:
    frames: Sequence[int]
    ticks: int
    loop: bool = True


def save_sheet(path: Path, frames: Sequence[Canvas], animations: dict[str, Animation] | None = None) -> None:
    """Writes PATH.png and the PATH.sheet.toml that describes it."""
    width, height = frames[0].image.size
    columns = min(len(frames), 10)
    sheet = Image.new("RGBA", (width * columns, height * math.ceil(len(frames) / columns)), CLEAR)
    for index, frame in enumerate(frames):
        sheet.paste(frame.image, (index % columns * width, index // columns * height))
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path.with_suffix(".png"), optimize=True)
    lines = [f"frame = [{width}, {height}]", f"origin = {list(frames[0].origin)}"]
    if animations:
        lines += ["", "[animations]"]
        for name, animation in animations.items():
            once = "" if animation.loop else ", loop = false"
            lines.append(f"{name} = {{ frames = {list(animation.frames)}, ticks = {animation.ticks}{once} }}")
    path.with_suffix(".sheet.toml").write_text("\n".join(lines) + "\n")
