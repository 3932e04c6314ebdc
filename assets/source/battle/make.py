#!/usr/bin/python3
"""Rebuilds the battle game's sprites and sounds in assets/battle/. Needs Debian's python3-pil."""

from pathlib import Path

from bosses import BOSSES, crate
from cast import CAST
from effects import save_effects
from icons import save_icons
from marks import save_marks
from orchestra import save_music
from panels import save_panels
from posing import save_fighter
from sounds import save_sounds
from theatre import save_theatre


def main() -> None:
    assets = Path(__file__).resolve().parents[2] / "battle"
    for name, figure in {**CAST, "crate": crate}.items():
        save_fighter(assets / "cast" / name, figure)
    for name, figure in BOSSES.items():
        save_fighter(assets / "cast" / name, figure, size=104)
    save_effects(assets / "effects")
    save_icons(assets / "chips")
    save_marks(assets / "marks")
    save_panels(assets / "stage")
    save_theatre(assets / "stage")
    save_sounds(assets / "sounds")
    save_music(assets / "music")


if __name__ == "__main__":
    main()
