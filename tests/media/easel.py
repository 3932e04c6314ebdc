"""What the tests of pictures share."""

from picture import Picture
from program import ProgramTest

INKS = {".": (0, 0, 0), "r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255), "y": (255, 255, 0), "#": (255, 255, 255)}
DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"


def png(*rows):
    return Picture(len(rows[0]), len(rows), bytes(channel for row in rows for letter in row for channel in INKS[letter])).png()


class EaselTest(ProgramTest):
    def stage(self, script, height=20, more=""):
        """The view is so wide that a screenshot has a pixel for each of its own."""
        self.write({"scene.toml": f'{more}\nwindow = {{ size = [700, {height}], background = 0 }}\n[[object]]\nkind = "a"\nname = "a"',
                    "a.lua": 'kind { name = "a", has = { position = {} } }\n' + script})

    def picture(self, ticks=1):
        self.done = self.troupe("run", ".", "--ticks", ticks, "--screenshot", ".shot.png")
        return Picture.of_screenshot(self.folder / ".shot.png")

    def letters(self, width, height, ticks=1):
        picture, names = self.picture(ticks), {ink: letter for letter, ink in INKS.items()}
        return ["".join(names.get(picture.at(x, y), "?") for x in range(width)) for y in range(height)]

    def printed(self, ticks=1):
        return self.troupe("run", ".", "--ticks", ticks).stdout.replace("\t", " ").splitlines()
