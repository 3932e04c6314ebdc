#!/usr/bin/python3
"""Films a stretch of a bot's battle as docs/images/fight.gif. Needs build/troupe and Debian's python3-pil."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

ROOT = Path(__file__).resolve().parents[3]
SEED, TICKS = 1, range(72, 624, 3)
VIEW, ZOOM = (480, 270), 2
UNCHANGED = 255  # The palette's one transparent entry.
SCENE = """
packages = ["battle"]
window = { size = [480, 270] }

[[object]]
kind = "rehearsal"
encounter = "high_seas"
folder = ["arc A", "rocket A", "acorn A", "torch A", "rattle *", "cannon C"]
"""


def frame_at(folder: Path, tick: int) -> Image.Image:
    """Every run is the same, so each frame can be the last of a run of its own."""
    options = ["--autoplay", "--threads", "1", "--seed", str(SEED), "--ticks", str(tick)]
    subprocess.run([ROOT / "build/troupe", "run", folder, *options, "--screenshot", folder / "frame.png"],
                   check=True, capture_output=True)
    return Image.open(folder / "frame.png").convert("RGB").resize(VIEW, Image.Resampling.NEAREST)


def in_one_palette(frames: list[Image.Image]) -> list[Image.Image]:
    samples = frames[::8]
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    palette = strip.quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def changes(before: Image.Image, after: Image.Image) -> Image.Image:
    """Only what moved, which makes the file far smaller."""
    same = ImageChops.difference(*(Image.frombytes("L", frame.size, frame.tobytes()) for frame in (before, after)))
    sparse = after.copy()
    sparse.paste(UNCHANGED, mask=same.point(lambda difference: 0 if difference else 255))
    return sparse


def save_film(pictures: list[Image.Image], file: Path, milliseconds_each: int, zoom: int = 1) -> None:
    frames = in_one_palette(pictures)
    first, *rest = (frame.resize((frame.width * zoom, frame.height * zoom), Image.Resampling.NEAREST)
                    for frame in (frames[0], *map(changes, frames, frames[1:])))
    first.save(file, save_all=True, append_images=rest, loop=0, optimize=False, transparency=UNCHANGED, disposal=1,
               duration=milliseconds_each)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "scene.toml").write_text(SCENE)
        frames = [frame_at(Path(name), tick) for tick in TICKS]
    save_film(frames, ROOT / "docs/images/fight.gif", TICKS.step * 1000 // 60, ZOOM)


if __name__ == "__main__":
    main()
