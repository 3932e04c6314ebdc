"""The marks of statuses. Each has a shape of its own, so that none is told by its colour alone."""

from pathlib import Path

from canvas import Canvas, save_sheet
from palette import AQUA, BRASS, CREAM, FIRE, INK, LEAF, ROSE, Ramp

MARKS = {
    "burn": (FIRE, "....#.... ...##.... ...###..# #.####.## ######### ####o#### ###ooo### .##ooo##. ..#####.."),
    "freeze": (AQUA, "....#.... .#..#..#. ..#.#.#.. ...#o#... ###ooo### ...#o#... ..#.#.#.. .#..#..#. ....#...."),
    "root": (LEAF, "...#o#... ...#o#... ...#o#... ..#####.. .##.#.##. ##..#..## #..###..# #..#.#..# ...#.#..."),
    "blind": (CREAM, "......... #.......# ##.....## .#######. ..#####.. .#..#..#. #...#...# ....#.... ........."),
    "confuse": (ROSE, "..#####.. .##ooo##. .##...##. .....###. ....###.. ...###... ......... ...###... ...###..."),
    "star": (BRASS, "....#.... ....#.... ...#o#... ####o#### .##ooo##. ..#####.. ..#####.. .###.###. .#.....#."),
}


def save_marks(folder: Path, marks: dict[str, tuple[Ramp, str]] = MARKS) -> None:
    for name, (material, grid) in marks.items():
        canvas = Canvas((14, 14), (7, 7))
        canvas.fill(canvas.box(-6, -6, 7, 7, 3), INK)
        canvas.stamp(0, 0, grid, material.base)
        save_sheet(folder / name, [canvas])
        (folder / f"{name}.sheet.toml").unlink()  # One frame about its centre is the default.
