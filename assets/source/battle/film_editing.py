#!/usr/bin/python3
"""Films the editing of the past in a real window, as docs/images/editing.gif.

Needs build/troupe, xdotool and Debian's python3-pil: xvfb-run -s "-screen 0 960x540x24" assets/source/battle/film_editing.py
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageGrab

from film import ROOT, save_film

WIDTH, HEIGHT, STRIP, FRAME_SECONDS = 720, 405, 64, 1 / 12
FONT = ImageFont.truetype("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", 17)
SCENE = 'packages = ["battle"]\nobject = [{ kind = "rehearsal", enemies = ["wasp"] }]'
WASP = """local kit = require("enemy_kit")
kind { name = "wasp", uses = { "enemy" }, has = { health = { hp = 80 }, look = { sprite = "cast/squall" } } }
function run()
  while true do
    kit.wait(25)
    ATTACK
  end
end
"""
BEFORE = "kit.shoot { damage = 10 }"
AFTER = 'kit.throw { damage = 10, shape = "cross" }'


class Shoot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.frames: list[Image.Image] = []

    def save(self, attack: str) -> None:
        (self.folder / "wasp.lua").write_text(WASP.replace("ATTACK", attack))

    def film(self, seconds: float, caption: str, code: str, keys: dict[float, str] | None = None) -> None:
        """The keys are pressed so many seconds in."""
        began, waiting = time.monotonic(), sorted((keys or {}).items())
        for count in range(round(seconds / FRAME_SECONDS)):
            time.sleep(max(began + count * FRAME_SECONDS - time.monotonic(), 0))
            while waiting and waiting[0][0] <= count * FRAME_SECONDS:
                press(waiting.pop(0)[1])
            frame = Image.new("RGB", (WIDTH, HEIGHT + STRIP), (26, 16, 36))
            frame.paste(ImageGrab.grab().resize((WIDTH, HEIGHT), Image.Resampling.BOX))
            ImageDraw.Draw(frame).text((12, HEIGHT + 8), caption, (255, 244, 220), FONT)
            ImageDraw.Draw(frame).text((12, HEIGHT + 34), "wasp.lua:  " + code, (242, 184, 62), FONT)
            self.frames.append(frame)


def press(key: str) -> None:
    subprocess.run(["xdotool", "key", key], check=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        shoot = Shoot(Path(name))
        (shoot.folder / "scene.toml").write_text(SCENE)
        shoot.save(BEFORE)
        with subprocess.Popen([ROOT / "build/troupe", "play", name, "--seed", "1"], env={**os.environ, "HOME": name + "/.home"}) as game:
            subprocess.run("xdotool search --sync --onlyvisible --name . windowmove 0 0 windowfocus".split(), check=True)
            time.sleep(2.5)
            press("c")
            time.sleep(0.6)
            shoot.film(5, "Play.", BEFORE, {0.7: "Up", 1.5: "space", 1.9: "Down", 2.6: "Right", 3.2: "Down", 3.9: "Left", 4.4: "Up"})
            shoot.film(1.5, "F5 goes back five seconds.", BEFORE, {0: "F5"})
            shoot.save(AFTER)
            shoot.film(1.5, "Change the enemy, and save.", AFTER)
            press("F2")
            shoot.film(5, "The same five seconds and the same keys, with the new code.", AFTER, {0: "F1"})
            game.terminate()
    save_film(shoot.frames, ROOT / "docs/images/editing.gif", round(FRAME_SECONDS * 1000))


if __name__ == "__main__":
    main()
