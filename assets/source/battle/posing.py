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

# A performer also steps, and has a pose for each family of chips.
GESTURES = (
    Pose("step", 0, lean=0.16, squash=0.88), Pose("step", 1, lean=0.1, squash=1.08), Pose("step", 2, lean=-0.04, squash=0.92),
    Pose("shoot", 0, lean=-0.2, squash=0.92), Pose("shoot", 1, lean=-0.08),
    Pose("swing", 0, lean=-0.14), Pose("swing", 1, lean=0.26, squash=0.92), Pose("swing", 2, lean=0.18, squash=0.95),
    Pose("throw", 0, lean=-0.24, squash=1.04), Pose("throw", 1, lean=0.2, squash=0.95),
    Pose("cast", 0, squash=0.88), Pose("cast", 1, squash=1.1),
)

EYES = {
    "idle": (".#. #o# ### ### .#.", ".#. #o# ### ### .#."),
    "windup": ("#.. ##. #o# ###", "..# .## #o# ###"),
    "attack": ("#.. ##. #o# ###", "..# .## #o# ###"),
    "hurt": ("#.. .#. ..# .#. #..", "..# .#. #.. .#. ..#"),
    "guard": ("### ###", "### ###"),
}


def eyes(canvas: Canvas, pose: Pose, x: float, y: float, apart: float = 4, ink: Colour = INK) -> None:
    left, right = EYES.get(pose.action, EYES[{"step": "idle", "cast": "guard"}.get(pose.action, "attack")])
    canvas.stamp(x - apart, y, left, ink)
    canvas.stamp(x + apart, y, right, ink)


def save_fighter(path: Path, figure: Figure, size: int = 80, gestures: tuple[Pose, ...] = ()) -> None:
    frames, animations = [], dict(ANIMATIONS)
    for action in dict.fromkeys(pose.action for pose in gestures):
        numbers = [len(POSES) + index for index, pose in enumerate(gestures) if pose.action == action]
        animations[action] = Animation(numbers, 3 if len(numbers) > 2 else 5, loop=False)
    for pose in POSES + gestures:
        canvas = Canvas((size, size), (size // 2, size - 5))
        canvas.lean, canvas.squash = pose.lean, pose.squash
        figure(canvas, pose)
        canvas.outline()
        frames.append(canvas)
    save_sheet(path, frames, animations)
