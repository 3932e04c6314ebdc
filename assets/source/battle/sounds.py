"""Sound effects from a tiny synthesiser: sweeps, noise and music-box notes, mixed into 8-bit mono WAV files."""

import math
import random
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


SOUNDS = {
    "pop": mix(sweep(900, 260, 0.07, 0.3), noise(0.03, 0.6, 0.2)),
    "charged": chime([12, 19], 0.05, 0.15),
    "cannon": mix(sweep(220, 50, 0.25, 0.6), noise(0.22, 0.2, 0.5)),
    "blast": mix(sweep(120, 35, 0.4, 0.5), noise(0.45, 0.08, 0.6)),
    "slash": mix(noise(0.16, 0.8, 0.4), sweep(2400, 700, 0.12, 0.12)),
    "throw": sweep(300, 900, 0.16, 0.25),
    "wave": mix(sweep(90, 60, 0.2, 0.5), noise(0.16, 0.04, 0.4)),
    "zap": mix(sweep(1500, 150, 0.2, 0.3, square=True), noise(0.15, 0.9, 0.2)),
    "hit": mix(sweep(420, 140, 0.07, 0.35, square=True), noise(0.05, 0.5, 0.3)),
    "hurt": mix(sweep(330, 70, 0.25, 0.5, square=True), noise(0.12, 0.3, 0.4)),
    "clink": mix(sweep(2100, 2080, 0.14, 0.18), sweep(3170, 3150, 0.1, 0.12)),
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


def save_sounds(folder: Path, sounds: dict[str, Samples] = SOUNDS) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, RATE, 0, "NONE", ""))
            file.writeframes(bytes(round(128 + 127 * math.tanh(level)) for level in samples))
