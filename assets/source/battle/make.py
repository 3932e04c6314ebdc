#!/usr/bin/python3
"""Rebuilds the battle game's sprites and sounds, in assets/battle/ and assets/tour/art/. Needs Debian's python3-pil."""

from pathlib import Path

from bosses import BOSSES, crate
from cast import CAST
from effects import save_effects
from icons import save_icons, save_pictures
from marks import save_marks
from orchestra import save_music
from panels import save_panels
from performers import PERFORMERS, posy
from posing import GESTURES, save_fighter
from sounds import TOUR_SOUNDS, save_sounds
from theatre import save_backdrops, save_theatre
from tour.backdrops import BACKDROPS
from tour.cards import CARDS
from tour.company import COMPANY
from tour.headliners import HEADLINERS
from tour.odds import save_odds
from tour.props import PROPS


def save_tour(art: Path) -> None:
    save_fighter(art / "troupe/posy", posy, gestures=GESTURES)
    for figures, size in ((COMPANY, 80), (HEADLINERS, 104)):
        for figure in figures:
            save_fighter(art / "troupe" / figure.__name__, figure, size)
    save_backdrops(art / "troupe", BACKDROPS)
    save_odds(art / "troupe")
    save_pictures(art / "cards", CARDS)
    save_pictures(art / "props", PROPS)
    save_sounds(art / "troupe", TOUR_SOUNDS)


def main() -> None:
    assets = Path(__file__).resolve().parents[2] / "battle"
    for name, figure in {**CAST, "crate": crate}.items():
        save_fighter(assets / "cast" / name, figure)
    for name, figure in PERFORMERS.items():
        save_fighter(assets / "cast" / name, figure, gestures=GESTURES)
    for name, figure in BOSSES.items():
        save_fighter(assets / "cast" / name, figure, size=104)
    save_effects(assets / "effects")
    save_icons(assets / "chips")
    save_marks(assets / "marks")
    save_panels(assets / "stage")
    save_theatre(assets / "stage")
    save_sounds(assets / "sounds")
    save_tour(assets.parent / "tour/art")
    save_music(assets / "music")


if __name__ == "__main__":
    main()
