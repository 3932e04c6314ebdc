"""Plays the scores into Ogg files that loop cleanly and are equally loud. It needs libsndfile."""

import array
import ctypes
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from scores import SCORES, Score
from sounds import RATE, Samples, mix, noise, sweep

LOUDNESS = 0.085  # The root mean square, which leaves the effects room above it.
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
# Each instrument's partials, the seconds in which it speaks, how fast it dies away, and its vibrato.
INSTRUMENTS = {
    "music_box": ({1: 1, 2: 0.2, 4.01: 0.22}, 0.002, 3.5, 0),
    "flute": ({1: 1, 2: 0.22, 3: 0.08}, 0.04, 0.4, 0.004),
    "reed": ({1: 0.8, 2: 0.1, 3: 0.36, 5: 0.16, 7: 0.06}, 0.015, 0.7, 0.003),
    "brass": ({1: 0.7, 2: 0.45, 3: 0.3, 4: 0.17, 5: 0.1}, 0.025, 0.9, 0.002),
    "pluck": ({1: 1, 2: 0.4, 3: 0.2, 4: 0.1}, 0.003, 7, 0),
    "strings": ({1: 0.7, 1.004: 0.5, 2: 0.3, 3: 0.14}, 0.12, 0.2, 0.002),
    "bass": ({1: 1, 2: 0.5, 3: 0.22}, 0.005, 2.6, 0),
}
DRUMS = {"k": sweep(140, 42, 0.14, 0.9), "s": mix(noise(0.12, 0.7, 0.42), sweep(220, 150, 0.07, 0.25)),
         "h": noise(0.03, 1.0, 0.14), "w": sweep(1250, 1180, 0.035, 0.2)}
# For each half beat of a bar: the bass's note of the chord (3 is the octave), whether the chord is struck, and the drum.
STYLES = {"waltz": ("0.....", "..x.x.", "k.w.wh"), "stroll": ("0...2..1", "..x...x.", "k.h.w.hh"),
          "march": ("0.2.0.21", ".x.x.x.x", "khshkksh"), "drive": ("00300323", "x..x..x.", "kwshkksw")}


def semitone_of(name: str) -> int:
    return SEMITONES[name[0]] + name[1:].count("#") - name[1:].count("b")


@cache
def note(instrument: str, pitch: int, seconds: float) -> Samples:
    """The pitch is MIDI's. It rings on for a moment after its time."""
    partials, attack, decay, vibrato = INSTRUMENTS[instrument]
    hertz, release = 440 * 2 ** ((pitch - 69) / 12), 0.5 if instrument == "music_box" else 0.06
    heard = [(math.tau * hertz * ratio, share) for ratio, share in partials.items() if hertz * ratio < RATE / 2.2]
    samples = []
    for index in range(int((seconds + release) * RATE)):
        time = index / RATE
        level = min(time / attack, 1, (seconds + release - time) / release) * math.exp(-decay * time)
        bent = time + vibrato * min(time * 3, 1) * math.sin(33 * time) / 33
        samples.append(level * sum(share * math.sin(speed * bent) for speed, share in heard))
    return samples


Sounding = tuple[float, Samples, float, float]  # Its beat, its samples, its level, and how far to the right it is.


def tune_of(score: Score, lead: str, beats_in_a_bar: int) -> Iterator[Sounding]:
    beat = 0.0
    for number, bar in enumerate(score.tune.split("|"), 1):
        for name, _, length in (word.partition(":") for word in bar.split()):
            beats = float(length or 1)
            if name != "r":
                yield beat, note(lead, 12 * int(name[-1]) + 12 + semitone_of(name), 0.92 * beats * 60 / score.tempo), 0.5, 0.1
            beat += beats
        assert beat == number * beats_in_a_bar, f"bar {number} is not whole: {bar}"
    assert beat == len(score.chords.split()) * beats_in_a_bar, "the tune and the chords are not equally long"


def accompaniment_of(score: Score, with_strings: bool) -> Iterator[Sounding]:
    basses, strokes, drums = STYLES[score.style]
    half_beat = 30 / score.tempo
    for bar, chord in enumerate(score.chords.split()):
        root, start = semitone_of(chord) % 12, bar * len(drums) / 2
        intervals = (0, 3 if chord.endswith("m") else 4, 7, 12)
        # Every chord is voiced within one octave, so that its parts move by the smallest steps.
        voicing = [55 + (root + interval - 55) % 12 for interval in intervals[:3]]
        if with_strings:
            yield from ((start, note("strings", pitch, len(drums) * half_beat), 0.075, 0.5) for pitch in voicing)
        for step, (bass, stroke, drum) in enumerate(zip(basses, strokes, drums)):
            beat = start + step / 2
            if bass != ".":
                rests = len(basses[step + 1:]) - len(basses[step + 1:].lstrip("."))
                yield beat, note("bass", 36 + root + intervals[int(bass)], 0.85 * (1 + min(rests, 3)) * half_beat), 0.42, 0
            if stroke == "x":
                yield from ((beat, note("pluck", pitch, half_beat), 0.15, -0.5) for pitch in voicing)
            if drum != ".":
                yield beat, DRUMS[drum], 0.55, 0.3 if drum in "hw" else 0


def perform(score: Score) -> array.array:
    """Left and right by turns. Whatever rings past the end is added to the beginning, so the loop has no seam."""
    beats_in_a_bar = len(STYLES[score.style][0]) // 2
    verse, frames_in_a_beat = len(score.chords.split()) * beats_in_a_bar, RATE * 60 / score.tempo
    size = 2 * round(2 * verse * frames_in_a_beat)
    dry = [0.0] * size
    for number, lead in enumerate(score.leads):
        for beat, samples, level, pan in (*tune_of(score, lead, beats_in_a_bar), *accompaniment_of(score, number == 1)):
            first = 2 * round((number * verse + beat) * frames_in_a_beat) - size
            for side, gain in enumerate((level * (1 - pan / 2), level * (1 + pan / 2))):
                for index, sample in enumerate(samples):
                    dry[first + 2 * index + side] += gain * sample
    # A hall, from three echoes. An odd delay crosses to the other side.
    wet = [sample + 0.16 * dry[index - 2801] + 0.11 * dry[index - 6466] + 0.07 * dry[index - 11_003] for index, sample in enumerate(dry)]
    gain = LOUDNESS / math.sqrt(sum(sample * sample for sample in wet) / size)
    return array.array("f", (gain * sample for sample in wet))


class SoundFileInfo(ctypes.Structure):
    _fields_ = [("frames", ctypes.c_int64), *((name, ctypes.c_int) for name in ("rate", "channels", "format", "sections", "seekable"))]


def save_ogg(file: Path, samples: array.array) -> None:
    library, ogg_vorbis, for_writing, block = ctypes.CDLL("libsndfile.so.1"), 0x200060, 0x20, 8192
    library.sf_open.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(library.sf_open(bytes(file), for_writing, ctypes.byref(SoundFileInfo(0, RATE, 2, ogg_vorbis))))
    for first in range(0, len(samples), block):
        part = samples[first:first + block]
        library.sf_write_float(handle, part.tobytes(), ctypes.c_int64(len(part)))
    library.sf_close(handle)


def save_music(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, score in SCORES.items():
        save_ogg(folder / f"{name}.ogg", perform(score))
