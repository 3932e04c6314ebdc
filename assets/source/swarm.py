#!/usr/bin/python3
"""Rebuilds the swarm's sprites in assets/stress/swarm/. Needs Debian's python3-pil."""

from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).resolve().parent.parent / "stress/swarm"

# Their shapes differ as well as their colours. Both face right.
SWIFT = ("oo.......",
         ".o##o....",
         "..o###*o.",
         "...o##***",
         "..o###*o.",
         ".o##o....",
         "oo.......")
HORNET = ("...oo....",
          "...o#o...",
          ".o#o##*o.",
          "o##o##***",
          ".o#o##*o.",
          "...o#o...",
          "...oo....")


def save_flier(name: str, rows: tuple[str, ...], dark: str, base: str, light: str) -> None:
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != ".":
                pen.point((x, y), {"o": dark, "#": base, "*": light}[mark])
    image.save(FOLDER / f"{name}.png")


def save_burst(frames: int = 8, side: int = 25) -> None:
    image = Image.new("RGBA", (frames * side, side))
    pen = ImageDraw.Draw(image)
    for frame in range(frames):
        x, y, radius = frame * side + side // 2, side // 2, 3 + frame * 9 // (frames - 1)
        white = (255, 255, 255, 255 - frame * 30)
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), white if frame < 2 else None, white, 2)
    image.save(FOLDER / "burst.png")
    (FOLDER / "burst.sheet.toml").write_text(
        f"frame = [{side}, {side}]\n\n[animations]\nplay = {{ frames = {list(range(frames))}, ticks = 2, loop = false }}\n")


if __name__ == "__main__":
    save_flier("swift", SWIFT, "#1f6fb0", "#50d8ff", "#e8fbff")
    save_flier("hornet", HORNET, "#b0401c", "#ff8a3c", "#fff0b0")
    save_burst()
