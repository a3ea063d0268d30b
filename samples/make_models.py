#!/usr/bin/python3
"""Writes the sample models, each a closed OBJ with normals, UVs and a material.

Usage: make_models.py [FOLDER]
"""
from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Point = tuple[float, float, float]
Pair = tuple[float, float]

CREASE = math.cos(math.radians(40))  # Faces that meet more sharply are not smoothed together.


class Corner(NamedTuple):
    position: Point
    uv: Pair


Face = list[Corner]


class Model(NamedTuple):
    about: str
    objects: list[list[Face]]
    color: Point
    opacity: float = 1


def corner(x: float, y: float, z: float, u: float, v: float) -> Corner:
    """Rounded as it will be written, so that equal positions weld. Adding 0 removes -0."""
    return Corner((round(x, 5) + 0, round(y, 5) + 0, round(z, 5) + 0), (round(u, 4), round(v, 4)))


def box(low: Point, high: Point) -> list[Face]:
    """One UV unit is one metre."""
    faces = []
    for axis in range(3):
        across, up = [(2, 1), (0, 2), (0, 1)][axis]
        for side in (low, high):
            face = []
            for first, second in ((low, low), (high, low), (high, high), (low, high)):
                at = [0.0, 0.0, 0.0]
                at[axis], at[across], at[up] = side[axis], first[across], second[up]
                face.append(corner(at[0], at[1], at[2], at[across] - low[across], at[up] - low[up]))
            faces.append(face if (side is high) == (axis == 2) else face[::-1])
    return faces


def sheet(columns: int, rows: int, place: Callable[[int, int], Point]) -> list[Face]:
    """Triangles over a grid, without those that collapse at a pole."""
    faces = []
    for row in range(rows):
        for column in range(columns):
            steps = ((column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1))
            a, b, c, d = (corner(*place(i % columns, j), i / columns, j / rows) for i, j in steps)
            faces += [f for f in ([a, b, c], [a, c, d]) if len({k.position for k in f}) == 3]
    return faces


def lathe(
    profile: Sequence[Pair], sides: int, shape: Callable[[float, float], float] = lambda a, y: 1
) -> list[Face]:
    """Turns (radius, height) pairs about Y. `shape(angle, height)` scales the radius."""

    def place(column: int, row: int) -> Point:
        radius, y = profile[row]
        angle = math.tau * column / sides
        radius *= shape(angle, y)
        return radius * math.sin(angle), y, radius * math.cos(angle)

    return sheet(sides, len(profile) - 1, place)


def rounded(outline: Sequence[Pair], times: int) -> list[Pair]:
    """Chaikin's corner cutting, with the ends kept."""
    points = list(outline)
    for _ in range(times):
        cuts = [
            (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t)
            for a, b in zip(points, points[1:])
            for t in (0.25, 0.75)
        ]
        points = [points[0], *cuts[1:-1], points[-1]]
    return points


def vase() -> list[Face]:
    outside = [(0.1, 0), (0.16, 0.1), (0.215, 0.3), (0.15, 0.42), (0.06, 0.48), (0.115, 0.6)]
    inside = [(0.097, 0.6), (0.043, 0.478), (0.137, 0.408), (0.197, 0.298), (0.143, 0.105)]
    wall = [*rounded(outside, 2), *rounded([*inside, (0.095, 0.025)], 2)]
    return lathe([(0, 0), *wall, (0, 0.025)], 36)


def ornament() -> list[Face]:
    """A trefoil knot that stands on two of its loops."""
    steps, sides, thickness = 120, 12, 0.058

    def path(t: float) -> Point:
        x, y = math.sin(t) + 2 * math.sin(2 * t), 2 * math.cos(2 * t) - math.cos(t)
        return 0.1 * x, 0.1 * y, -0.1 * math.sin(3 * t)

    def tube(column: int, row: int) -> Point:
        t, angle = math.tau * (row % steps) / steps, math.tau * column / sides
        ahead = unit(minus(path(t + 1e-4), path(t - 1e-4)))
        side = unit(cross(ahead, (0, 0, 1)))
        x, y, z = (
            p + thickness * (s * math.cos(angle) + f * math.sin(angle))
            for p, s, f in zip(path(t), side, cross(ahead, side))
        )
        return x, y, z

    floor = min(tube(column, row)[1] for column in range(sides) for row in range(steps))
    return sheet(sides, steps, lambda column, row: minus(tube(column, row), (0, floor, 0)))


def pillar() -> list[Face]:
    foot = [(0, 0), (0.42, 0), (0.42, 0.14), (0.36, 0.17), (0.36, 0.24), (0.31, 0.28), (0.31, 0.36)]
    head = [(0.27, 3.62), (0.27, 3.7), (0.3, 3.72), (0.38, 3.86), (0.4, 3.86), (0.4, 4), (0, 4)]

    def flutes(angle: float, y: float) -> float:
        return 1 - 0.07 * abs(math.sin(6 * angle)) if 0.3 < y < 3.65 else 1

    return lathe([*foot, (0.3, 1.5), (0.285, 2.6), *head], 36, flutes)


def statue() -> list[Face]:
    """A chess pawn as tall as a person."""
    base = [(0, 0), (0.45, 0), (0.45, 0.12), (0.4, 0.15)]
    body = rounded([(0.4, 0.18), (0.42, 0.3), (0.2, 0.42), (0.13, 0.8), (0.13, 1.02)], 2)
    collar = [(0.28, 1.06), (0.28, 1.11)]
    angles = [math.radians(degrees) for degrees in range(-60, 91, 15)]
    head = [(0.25 * math.cos(angle), 1.37 + 0.25 * math.sin(angle)) for angle in angles]
    return lathe([*base, *body, *collar, *head], 28)


def prism(outline: Sequence[Pair], depth: float) -> list[Face]:
    """A counter-clockwise outline in the XY plane, with this thickness along Z."""
    front = [corner(x, y, depth / 2, x, y) for x, y in outline]
    back = [corner(x, y, -depth / 2, x + depth, y + depth) for x, y in outline]
    sides = [[front[i], front[i - 1], back[i - 1], back[i]] for i in range(len(outline))]
    return [front, back[::-1], *sides]


def arch() -> list[list[Face]]:
    """Separate blocks: four in each pier, and nine wedges between them."""
    blocks = [
        box((x, 0.35 * course, -0.2), (x + 0.35, 0.35 * (course + 1), 0.2))
        for x in (-1.05, 0.7)
        for course in range(4)
    ]
    for i in range(9):
        corners = ((0.7, i), (1.05, i), (1.05, i + 1), (0.7, i + 1))
        angles = [(radius, math.pi * step / 9) for radius, step in corners]
        blocks.append(prism([(r * math.cos(a), 1.4 + r * math.sin(a)) for r, a in angles], 0.4))
    return blocks


def honeycomb() -> list[list[Face]]:
    """Nineteen hexagonal cells about the origin, for use as a template."""
    height = math.sqrt(3) / 2
    hexagon = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
    return [
        prism([((3 * q + x) / 3, (q + 2 * r + y) * height * 2 / 3) for x, y in hexagon], 0.2)
        for q in range(-2, 3)
        for r in range(-2, 3)
        if abs(q + r) <= 2
    ]


def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Sequence[float]) -> Point:
    size = math.hypot(*a)
    return a[0] / size, a[1] / size, a[2] / size


def normal_of(face: Face) -> Point:
    a, b, c = (k.position for k in face[:3])
    return unit(cross(minus(b, a), minus(c, a)))


def object_lines(faces: list[Face], counts: dict[str, int]) -> list[str]:
    """`counts` holds how many v, vt and vn lines came before, and is brought up to date."""
    flat = [normal_of(face) for face in faces]
    around: dict[Point, list[Point]] = {}
    for face, normal in zip(faces, flat):
        for k in face:
            around.setdefault(k.position, []).append(normal)
    smooth = len(faces) > 100  # A block keeps all its edges, however blunt.

    tables: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}

    def number(kind: str, values: Sequence[float]) -> int:
        table = tables[kind]
        text = " ".join(f"{value:g}" for value in values)
        return table.setdefault(text, counts[kind] + len(table) + 1)

    def reference(k: Corner, own: Point) -> str:
        near = [n for n in around[k.position] if sum(a * b for a, b in zip(n, own)) > CREASE]
        blend = unit([sum(axis) for axis in zip(*near)]) if smooth else own
        normal = [round(value, 3) + 0 for value in blend]
        return f"{number('v', k.position)}/{number('vt', k.uv)}/{number('vn', normal)}"

    lines = ["f " + " ".join(reference(k, n) for k in f) for f, n in zip(faces, flat)]
    for kind, table in tables.items():
        counts[kind] += len(table)
    return [f"{kind} {values}" for kind, table in tables.items() for values in table] + lines


def obj_text(name: str, model: Model) -> str:
    lines = [f"# {model.about} Made by make_models.py.", f"mtllib {name}.mtl"]
    counts = {"v": 0, "vt": 0, "vn": 0}
    for i, faces in enumerate(model.objects):
        lines += [f"o {name}_{i}" if len(model.objects) > 1 else f"o {name}", f"usemtl {name}"]
        lines += object_lines(faces, counts)
    return "\n".join([*lines, ""])


def models() -> dict[str, Model]:
    cube = box((-0.5, 0, -0.5), (0.5, 1, 0.5))
    pane = box((-0.5, 1, -0.003), (0.5, 2, 0.003))
    wall = box((-2, 0, -0.1), (2, 3, 0.1))
    plank = box((-1, 0, -0.1), (1, 0.2, 0.1))
    stone = (0.62, 0.58, 0.5)
    return {
        "cube": Model("A cube of 1 m.", [cube], (0.3, 0.42, 0.55)),
        "vase": Model("A hollow vase, 0.6 m tall.", [vase()], (0.08, 0.22, 0.55)),
        "ornament": Model("A trefoil knot, 0.66 m wide.", [ornament()], (0.1, 0.45, 0.33)),
        "pane": Model("A pane, 1 m by 1 m by 6 mm.", [pane], (0.55, 0.75, 0.8), 0.5),
        "wall": Model("A wall, 4 m by 3 m by 0.2 m.", [wall], (0.5, 0.17, 0.1)),
        "plank": Model("A plank, 2 m long.", [plank], (0.42, 0.25, 0.11)),
        "pillar": Model("A fluted pillar, 4 m tall.", [pillar()], stone),
        "statue": Model("A chess pawn, 1.62 m tall.", [statue()], (0.3, 0.3, 0.33)),
        "arch": Model("An arch of 17 separate blocks.", arch(), stone),
        "honeycomb": Model("A template of 19 convex cells.", honeycomb(), stone),
    }


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    folder.mkdir(parents=True, exist_ok=True)
    for name, model in models().items():
        (folder / f"{name}.obj").write_text(obj_text(name, model))
        color = " ".join(f"{value:g}" for value in model.color)
        (folder / f"{name}.mtl").write_text(f"newmtl {name}\nKd {color}\nd {model.opacity:g}\n")


if __name__ == "__main__":
    main()
