"""Draws the cost of an object against the size of the crowd, on logarithmic axes."""

import math
from pathlib import Path

LEFT, RIGHT, TOP, BOTTOM = 70, 590, 40, 350
FEWEST, MOST = 3, 6  # Powers of ten: objects.
CHEAPEST, DEAREST = 0, 4  # The same: nanoseconds.
COLOURS = {"Troupe, C++": "#d9480f", "Troupe, Lua": "#e8930c", "caf": "#1c7ed6", "erlang": "#7048e8", "lua": "#0c8599",
           "luajit": "#2f9e44", "godot": "#495057", "loop": "#868e96"}


def x_of(objects: float) -> float:
    return LEFT + (math.log10(objects) - FEWEST) / (MOST - FEWEST) * (RIGHT - LEFT)


def y_of(nanoseconds: float) -> float:
    return BOTTOM - (math.log10(nanoseconds) - CHEAPEST) / (DEAREST - CHEAPEST) * (BOTTOM - TOP)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#343a40") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(points: list[tuple[float, float]], colour: str, width: float) -> str:
    places = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    return f'<polyline points="{places}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def write_chart(file: Path, costs: dict[str, dict[int, float]]) -> None:
    """`costs` has nanoseconds for each object and tick, by contender and by number of objects."""
    parts = ['<svg xmlns="http://www.w3.org/2000/svg" width="720" height="400" font-family="sans-serif" font-size="13">',
             '<rect width="720" height="400" fill="white"/>',
             text(LEFT, 22, "The skirmish: nanoseconds for each object in each tick (lower is better)"),
             text((LEFT + RIGHT) / 2, 390, "objects", "middle")]
    for cost in (10 ** power for power in range(CHEAPEST, DEAREST + 1)):
        parts += [line([(LEFT, y_of(cost)), (RIGHT, y_of(cost))], "#dee2e6", 1), text(LEFT - 8, y_of(cost) + 4, f"{cost:,}", "end")]
    for objects in (10 ** power for power in range(FEWEST, MOST + 1)):
        parts += [line([(x_of(objects), TOP), (x_of(objects), BOTTOM)], "#dee2e6", 1),
                  text(x_of(objects), BOTTOM + 20, f"{objects:,}", "middle")]
    lowest_label = 0.0
    for name, curve in sorted(costs.items(), key=lambda entry: -entry[1][max(entry[1])]):
        points = [(x_of(objects), y_of(cost)) for objects, cost in curve.items()]
        lowest_label = max(points[-1][1] + 4, lowest_label + 14)
        parts += [line(points, COLOURS[name], 3 if name.startswith("Troupe") else 1.5),
                  text(points[-1][0] + 8, lowest_label, name, colour=COLOURS[name])]
    file.write_text("\n".join([*parts, "</svg>\n"]))
