"""Fonts, Aseprite's sheets, particles, the camera and sounds, from a script to a file."""

import array
import json
import unittest
import wave
from pathlib import Path

from easel import DEJAVU, EaselTest, png


def inked(picture, columns, rows):
    return [(x, y) for y in rows for x in columns if picture.at(x, y) != (0, 0, 0)]


class Text(EaselTest):
    def test_measures_and_wrapping(self):
        self.write({"assets/sans.ttf": Path(DEJAVU).read_bytes()})
        self.stage('''local text = require "text"
            function start()
              print(text.measure("ab\\nc")) print(text.measure { text = "Жé日本", size = 2 })
              print(text.measure("one two three", { width = 44 })) print(text.measure("abcdefghij", { width = 24 }))
              print(text.measure("日本語です。", { width = 60 })) print(text.measure("Wi", { font = "sans", size = 32 }))
              print(pcall(text.measure, "", { font = "snas" }))
            end''')
        self.assertEqual(self.printed()[:6], ["12 18", "72 18", "42 18", "24 27", "48 18", "41 37"])
        self.assertIn("did you mean 'sans'", self.printed()[6])

    def test_text_fills_what_it_measures_and_is_hit_there(self):
        self.write({"assets/sans.ttf": Path(DEJAVU).read_bytes(), "clicks.txt": "2 pointer press 62 40\n3 pointer release 62 40\n4 pointer press 66 40"})
        self.stage('''function tick() draw.text { text = "WW WW", font = "sans", size = 32, width = 100 } end
            function on.pointer(p) if p.action == "press" then print(p.screen.x) end end''', height=90)
        ink = inked(self.picture(), range(120), range(90))
        self.assertEqual((max(x for x, _ in ink), max(y for _, y in ink)), (62, 66))
        self.assertEqual(self.troupe("run", ".", "--ticks", 5, "--input", "clicks.txt", "--record", "r.rec").stdout, "62.0\n")
        (self.folder / "assets/sans.ttf").unlink()
        self.troupe("replay", "r.rec", "--screenshot", "replay.png")

    def test_other_alphabets_have_letters_of_their_own(self):
        self.stage('function tick() draw.text { text = "ЖΩłő日한\\u{10FFFD}", size = 2 } end')
        picture = self.picture()
        cells = [(0, 12), (12, 24), (24, 36), (36, 48), (48, 72), (72, 96), (96, 108)]
        shapes = {tuple((x - left, y) for x, y in inked(picture, range(left, right), range(20))) for left, right in cells}
        self.assertEqual(len(shapes - {()}), len(cells))


class Aseprite(EaselTest):
    def export(self, as_hash, **changes):
        def frame(x, duration, offset):
            return {"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "rotated": False, "trimmed": True, "duration": duration,
                    "spriteSourceSize": {"x": offset, "y": 1, "w": 1, "h": 1}, "sourceSize": {"w": 4, "h": 2}}
        frames = {"imp 9.ase": frame(0, 50, 0), "imp 10.ase": frame(1, 100, 1), "imp 11.ase": frame(2, 50, 3)}
        tags = [{"name": "walk", "from": 0, "to": 2, "direction": "pingpong"},
                {"name": "fall", "from": 1, "to": 2, "direction": "reverse", "repeat": "1", **changes}]
        self.write({"assets/imp.png": png("rgb"), "assets/imp.json": json.dumps(
            {"frames": frames if as_hash else list(frames.values()), "meta": {"frameTags": tags}})})

    def test_both_layouts_with_tags_durations_and_trimming(self):
        self.stage('''function tick()
              for row, time in ipairs { 0, 2, 3, 8, 9, 12, 18 } do draw.sprite { image = "imp", animation = "walk", time = time, at = vec(2, row - 1) } end
              for row, time in ipairs { 0, 3, 999 } do draw.sprite { image = "imp", animation = "fall", time = time, at = vec(6, row - 1), flip_x = true } end
            end''')
        for as_hash in (True, False):
            self.export(as_hash)
            self.assertEqual(self.letters(8, 7), ["r...b...", "r.....g.", ".g....g.", ".g......", "...b....", ".g......", "r......."])

    def test_a_bad_file_of_a_newer_sort_is_named_and_stops_nothing(self):
        self.stage('function tick() draw.sprite { image = "imp" } sound("hit") end')
        self.export(True, to=7)
        self.write({"assets/font.otf": "no", "assets/tune.mp3": "ID3 and no more", "assets/notes.json": "{", "assets/hit.flac": "fLaC",
                    "assets/hit.wav": (Path(__file__).parent / "band/assets/float.wav").read_bytes()})
        errors = self.troupe("check", ".", "--ticks", 1).stderr
        self.assert_contains(errors, "imp.json: warning: 'to' must be", "font.otf: warning: this is not a TrueType",
                             "tune.mp3: warning: this sound cannot be decoded")
        self.assertEqual(errors.count("warning"), 3)


class Motion(EaselTest):
    def test_particles_outlive_their_maker_fade_and_are_in_no_hash(self):
        self.stage('''function start() draw.particles { at = vec(100, 50), count = 200, life = 40, speed = 2, spread = 1 } end
            function tick() if world.tick == 2 then spawn("a", { position = vec(0, 500) }) die() end end''', height=100)
        early, late = (inked(self.picture(ticks), range(220), range(100)) for ticks in (3, 15))
        self.assertTrue(98 <= min(early)[0] and max(early)[0] <= 106 < min(late)[0] and len(late) > 100)
        self.assertEqual(inked(self.picture(41), range(220), range(100)), [])
        self.assertEqual(*(self.summary("run", ".", "--ticks", 9, *flags)["hash"] for flags in ((), ("--screenshot", ".s.png", "--sync-test", 3))))

    def test_a_camera_follows_in_the_same_tick(self):
        self.stage('''function start() self.body = { velocity = vec(600, 0) } end
            function tick() draw.camera { follow = self.ref, offset = vec(-2, -1) } draw.rectangle { size = vec(2, 2) } end''',
                   more='packages = ["physics"]')
        self.assertEqual(self.letters(4, 1, ticks=9), [".##."])


class Sound(EaselTest):
    def loudness_by_tick(self, scene, *flags):
        self.troupe("run", scene, "--mix", "mix.wav", *flags)
        with wave.open(str(self.folder / "mix.wav")) as mix:
            samples = array.array("h", mix.readframes(mix.getnframes()))
        return [(max(samples[at:at + 1470:2]), max(samples[at + 1:at + 1470:2])) for at in range(0, len(samples), 1470)]

    def test_one_beep_as_four_programs_save_it(self):
        levels = self.loudness_by_tick(Path(__file__).parent / "band")
        for start in range(0, 120, 30):
            self.assertGreater(max(levels[start:start + 10])[0], 1000)

    def test_scripts_play_music_and_pan_effects(self):
        self.write({"assets/beep.wav": (Path(__file__).parent / "band/assets/float.wav").read_bytes()})
        self.stage('''local music = require "music"
            function run()
              sound("beep", { pan = -1 }) wait(60)
              music.play("beep") wait(120) music.stop { fade = 10 } wait(30)
              print(select(2, pcall(sound, "beep", { pich = 2 })))
              quit()
            end''')
        levels = self.loudness_by_tick(".")
        self.assertTrue(max(levels[:60])[0] > 1000 and max(right for _, right in levels[:60]) == 0)
        self.assertGreater(max(levels[150:180])[1], 1000)
        self.assertEqual(max(levels[192:]), (0, 0))
        self.assertIn("did you mean 'pitch'", self.printed(300)[0])


if __name__ == "__main__":
    unittest.main()
