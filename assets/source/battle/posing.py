"""The poses that every fighter's sheet has. Figures face right, and stand with their feet on the origin."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from canvas import Animation, Canvas, save_sheet
from palette import INK, Colour


@dataclass(frozen=True)
class Pose:
    action: str
    beat: int
    lean: float = 0
    squash: float = 1

    @property
    def sway(self) -> int:
        return (0, 1, 0, -1)[self.beat]

    @property
    def bob(self) -> int:
        return (0, 1, 2, 1)[self.beat]

    def pick(self, idle: float, windup: float, attack: float) -> float:
        return {"windup": windup, "attack": attack}.get(self.action, idle)


Figure = Callable[[Canvas, Pose], None]

POSES = (
    *(Pose("idle", beat) for beat in range(4)),
    Pose("windup", 0, lean=-0.08, squash=0.95),
    Pose("windup", 1, lean=-0.12, squash=0.92),
    Pose("attack", 0, lean=0.14, squash=0.96),
    Pose("attack", 1, lean=0.06),
    Pose("hurt", 0, lean=-0.22, squash=0.94),
    Pose("guard", 0, squash=0.94),
)

ANIMATIONS = {
    "idle": Animation((0, 1, 2, 3), 9),
    "windup": Animation((4, 5), 4),
    "attack": Animation((6, 7), 5, loop=False),
    "hurt": Animation((8,), 1),
    "guard": Animation((9,), 1),
}

EYES = {
    "idle": (".#. #o# ### ### .#.", ".#. #o# ### ### .#."),
    "windup": ("#.. ##. #o# ###", "..# .## #o# ###"),
    "attack": ("#.. ##. #o# ###", "..# .## #o# ###"),
    "hurt": ("#.. .#. ..# .#. #..", "..# .#. #.. .#. ..#"),
    "guard": ("### ###", "### ###"),
}


def eyes(canvas: Canvas, pose: Pose, x: float, y: float, apart: float = 4, ink: Colour = INK) -> None:
    left, right = EYES[pose.action]
    canvas.stamp(x - apart, y, left, ink)
    canvas.stamp(x + apart, y, right, ink)


def save_fighter(path: Path, figure: Figure, size: int = 80) -> None:
    frames = []
    for pose in POSES:
        canvas = Canvas((size, size), (size // 2, size - 5))
        canvas.lean, canvas.squash = pose.lean, pose.squash
        figure(canvas, pose)
        canvas.outline()
        frames.append(canvas)
    save_sheet(path, frames, ANIMATIONS)
