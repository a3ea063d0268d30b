#!/usr/bin/python3
"""Writes the models of the stress samples.

Usage: make_stress_models.py [FOLDER]
"""
from __future__ import annotations

import itertools
import math
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

from make_models import Face, Model, Pair, Point, corner, obj_text, sheet


def prism(outline: Sequence[Pair], depth: float) -> list[Face]:
    """Extrudes a counter-clockwise outline along Z. Its first corner must be convex."""
    front = [corner(x, y, depth / 2, x, y) for x, y in outline]
    back = [corner(x, y, -depth / 2, x, y) for x, y in outline]
    faces = [[front[-1], *front[:-1]], [back[1], back[0], *back[:1:-1]]]
    along = 0.0
    for a, b in zip(outline, [*outline[1:], outline[0]]):
        end = along + math.dist(a, b)
        steps = ((a, 1, along), (a, -1, along), (b, -1, end), (b, 1, end))
        faces.append([corner(*at, side * depth / 2, u, side * depth / 2) for at, side, u in steps])
        along = end
    return faces


def arch() -> list[Face]:
    def curve(radius: float) -> list[Pair]:
        angles = (math.pi * step / 32 for step in range(33))
        return [(radius * math.cos(angle), 0.6 + radius * math.sin(angle)) for angle in angles]

    return prism([(1.5, 0), *curve(1.5), (-1.5, 0), (-1.1, 0), *curve(1.2)[::-1], (1.1, 0)], 0.5)


def bench() -> list[Face]:
    right = [(0.5, 0), (0.76, 0), (0.76, 0.06), (0.7, 0.14), (0.7, 0.3), (0.76, 0.38), (0.9, 0.38)]
    inside = [(0.5, 0.38), (0.56, 0.3), (0.56, 0.14), (0.5, 0.06)]
    half = [*inside, *right, (0.9, 0.46)]
    outline = [*half, *[(-x, y) for x, y in half[::-1]]]
    return prism([*outline[4:], *outline[:4]], 0.44)


def tower() -> list[Face]:
    """Square, with a quarter turn from foot to top. It is narrowest 2.6 m up."""
    rows, columns = 32, 16

    def place(column: int, row: int) -> Point:
        y = 4 * min(max(row - 1, 0), rows) / rows
        if row in (0, rows + 2):
            return 0, y, 0
        angle = math.tau * column / columns
        half_width = 0.24 + 0.26 * (1 - math.exp(-(((y - 2.6) / 0.9) ** 2)))
        radius = half_width / max(abs(math.sin(angle)), abs(math.cos(angle)))
        angle += math.pi / 8 * y
        return radius * math.sin(angle), y, radius * math.cos(angle)

    return sheet(columns, rows + 2, place)


def chair() -> bytes:
    """A MagicaVoxel file, in which Z is up. The back is toward +Y."""
    wood, cushion = 1, 2
    cells: dict[tuple[int, ...], int] = {}

    def fill(low: tuple[int, int, int], high: tuple[int, int, int], color: int) -> None:
        cells.update(dict.fromkeys(itertools.product(*map(range, low, high)), color))

    for x in (0, 19):
        fill((x, 0, 0), (x + 3, 3, 20), wood)
        fill((x, 19, 0), (x + 3, 22, 48), wood)
    fill((0, 0, 19), (22, 22, 23), wood)
    fill((1, 1, 23), (21, 19, 24), cushion)
    for z in (31, 41):
        fill((3, 19, z), (19, 21, z + 5), wood)

    def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
        return name + struct.pack("<II", len(content), len(children)) + content + children

    voxels = b"".join(bytes((*at, color)) for at, color in sorted(cells.items()))
    palette = bytes((150, 100, 55, 255, 160, 45, 45, 255)).ljust(1024, b"\xff")
    children = (
        chunk(b"SIZE", struct.pack("<III", 22, 22, 48))
        + chunk(b"XYZI", struct.pack("<I", len(cells)) + voxels)
        + chunk(b"RGBA", palette)
    )
    return b"VOX " + struct.pack("<I", 150) + chunk(b"MAIN", b"", children)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "stress"
    folder.mkdir(parents=True, exist_ok=True)
    models = {
        "arch": Model("An arch, 3 m wide.", [arch()], (0.55, 0.42, 0.28)),
        "bench": Model("A stone bench, 1.8 m long.", [bench()], (0.42, 0.44, 0.46)),
        "tower": Model("A twisted tower, 4 m tall.", [tower()], (0.5, 0.3, 0.22)),
    }
    for name, model in models.items():
        text = obj_text(name, model).replace("make_models.py", Path(__file__).name)
        (folder / f"{name}.obj").write_text(text)
        color = " ".join(f"{value:g}" for value in model.color)
        (folder / f"{name}.mtl").write_text(f"newmtl {name}\nKd {color}\n")
    (folder / "chair.vox").write_bytes(chair())


if __name__ == "__main__":
    main()
