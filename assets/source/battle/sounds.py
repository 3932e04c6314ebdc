"""Sound effects from a tiny synthesiser: sweeps, noise and music-box notes, mixed into mono WAV files."""

import math
import random
import struct
import wave
from itertools import zip_longest
from pathlib import Path

RATE = 22050
Samples = list[float]


def sweep(start: float, end: float, seconds: float, volume: float = 0.4, square: bool = False) -> Samples:
    count, phase, samples = int(seconds * RATE), 0.0, []
    for index in range(count):
        phase += start * (end / start) ** (index / count) / RATE
        level = math.sin(phase * math.tau)
        samples.append((math.copysign(0.5, level) if square else level) * volume * (1 - index / count))
    return samples


def noise(seconds: float, brightness: float, volume: float = 0.6) -> Samples:
    source, count, level, samples = random.Random(1), int(seconds * RATE), 0.0, []
    for index in range(count):
        level += (source.uniform(-1, 1) - level) * brightness
        samples.append(level * volume / math.sqrt(brightness) * (1 - index / count) ** 2)
    return samples


def mix(*voices: Samples) -> Samples:
    return [sum(levels) for levels in zip_longest(*voices, fillvalue=0.0)]


def chime(semitones: list[int], gap: float, ring: float = 0.25) -> Samples:
    """Music-box notes, in semitones above the C that is an octave over middle C."""
    notes = []
    for index, semitone in enumerate(semitones):
        pitch = 523.25 * 2 ** (semitone / 12)
        tine = mix(sweep(pitch, pitch, ring, 0.24), sweep(pitch * 4, pitch * 4, ring / 4, 0.07))
        notes.append([0.0] * int(index * gap * RATE) + tine)
    return mix(*notes)


def later(seconds: float, samples: Samples) -> Samples:
    return [0.0] * int(seconds * RATE) + samples


def thump(pitch: float, seconds: float, volume: float = 0.8) -> Samples:
    """A drum's skin: it starts sharp and high, and settles. The overtones keep it audible on small speakers."""
    phase, samples = 0.0, []
    for index in range(int(seconds * RATE)):
        age = index / RATE
        phase += pitch * (1 + 2.5 * math.exp(-age * 45)) / RATE
        samples.append(math.tanh(2.2 * math.sin(phase * math.tau)) * volume * (1 - age / seconds) ** 2.5)
    return samples


def metal(pitch: float, seconds: float, volume: float) -> Samples:
    """A struck plate, whose partials are in no key and die the sooner for being higher."""
    ratios = (1, 1.52, 2.09, 2.74, 3.61, 4.83)
    return mix(*(sweep(pitch * ratio, pitch * ratio * 0.99, seconds / ratio ** 0.6, volume / ratio) for ratio in ratios))


def in_the_house(samples: Samples, wet: float = 0.2) -> Samples:
    """A few dull echoes off the theatre's walls."""
    dull, level = [], 0.0
    for sample in samples:
        level += (sample - level) * 0.3
        dull.append(level)
    return mix(samples, *(later(delay, [each * wet * math.exp(-delay * 12) for each in dull])
                          for delay in (0.023, 0.041, 0.067, 0.101, 0.149)))


def applause() -> Samples:
    hands = random.Random(3)
    times = (hands.betavariate(1.6, 3.5) * 2.4 for _ in range(260))
    return in_the_house(mix(*(later(time, noise(0.025, hands.uniform(0.25, 0.8), hands.uniform(0.08, 0.22))) for time in times)))


SOUNDS = {
    "pop": mix(sweep(900, 260, 0.07, 0.25), noise(0.03, 0.6, 0.2), thump(160, 0.06, 0.2)),
    "charged": chime([12, 19], 0.05, 0.15),
    "cannon": in_the_house(mix(thump(62, 0.3, 0.6), sweep(220, 50, 0.2, 0.25), noise(0.22, 0.2, 0.45))),
    "blast": in_the_house(mix(thump(45, 0.5, 0.6), noise(0.45, 0.08, 0.55), noise(0.06, 0.7, 0.3)), 0.3),
    "slash": in_the_house(mix(noise(0.16, 0.8, 0.35), sweep(2400, 700, 0.12, 0.1), metal(1320, 0.2, 0.07), thump(130, 0.08, 0.2))),
    "throw": sweep(300, 900, 0.16, 0.25),
    "wave": in_the_house(mix(thump(55, 0.28, 0.5), noise(0.22, 0.04, 0.4))),
    "zap": in_the_house(mix(sweep(1500, 150, 0.2, 0.3, square=True), noise(0.15, 0.9, 0.2), thump(90, 0.12, 0.3))),
    "hit": in_the_house(mix(thump(120, 0.11, 0.4), sweep(420, 140, 0.05, 0.2, square=True), noise(0.05, 0.5, 0.3)), 0.12),
    "hurt": in_the_house(mix(thump(70, 0.22, 0.5), metal(310, 0.35, 0.22), noise(0.12, 0.3, 0.35))),
    "clink": in_the_house(metal(1900, 0.2, 0.16)),
    "counter": chime([7, 12, 19, 24], 0.035, 0.2),
    "heal": chime([0, 4, 7, 12], 0.06),
    "warp": sweep(250, 1800, 0.14, 0.18, square=True),
    "warn": sweep(740, 740, 0.07, 0.14, square=True),
    "crack": noise(0.14, 0.35, 0.5),
    "step": noise(0.035, 0.1, 0.2),
    "move": chime([7], 0, 0.06),
    "pick": chime([7, 12], 0.045, 0.12),
    "back": chime([4, -1], 0.045, 0.12),
    "refuse": sweep(150, 130, 0.13, 0.3, square=True),
    "ready": chime([12, 7, 12, 16], 0.06),
    "win": chime([0, 4, 7, 12, 7, 12, 16, 19, 24], 0.09, 0.5),
    "lose": chime([7, 6, 3, 0, -5, -12], 0.17, 0.5),
    "overture": chime([0, 7, 12, 15, 14, 12, 7, 8, 12, 7, 3, 2, 7, 0], 0.17, 0.6),
}


TOUR_SOUNDS = {
    "thud": in_the_house(mix(thump(48, 0.26, 0.7), noise(0.04, 0.3, 0.3))),
    "gong": in_the_house(mix(metal(98, 1.8, 0.35), thump(50, 0.3, 0.4), noise(0.5, 0.6, 0.08)), 0.3),
    "coins": mix(*(later(0.05 * coin, metal(2300 + coin * 370 % 900, 0.16, 0.1)) for coin in range(5))),
    "drum_roll": in_the_house(mix(*(later(beat / 24, mix(noise(0.07, 0.5, 0.06 + beat / 100), thump(170, 0.05, beat / 150)))
                                    for beat in range(24)))),
    "applause": applause(),
}


def save_sounds(folder: Path, sounds: dict[str, Samples] = SOUNDS) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(struct.pack("<h", round(32767 * math.tanh(level))) for level in samples))
