#!/usr/bin/python3
"""Writes the sample models whose objects each have a name and a material.

Usage: make_structures.py [FOLDER]
"""
from __future__ import annotations

import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from make_models import Face, Point, box, corner, lathe, object_lines

Opening = tuple[float, float, float, float]  # From and to along the wall, then bottom and top.

MATERIALS = {
    "concrete": "Kd 0.52 0.51 0.48",
    "brick": "Kd 0.45 0.16 0.09",
    "glass": "Kd 0.55 0.75 0.8\nd 0.4",
    "wood": "Kd 0.36 0.2 0.09",
    "steel": "Kd 0.16 0.2 0.24",
    "paint": "Kd 0.05 0.2 0.5",
    "stone": "Kd 0.42 0.39 0.33",
    "plaster": "Kd 0.78 0.68 0.45",
}


class Member(NamedTuple):
    name: str
    material: str
    faces: list[Face]


def placed(axis: int, along: float, up: float, across: float) -> Point:
    return (along, up, across) if axis == 0 else (across, up, along)


def panel(axis: int, outline: Opening, across: tuple[float, float],
          openings: Sequence[Opening] = ()) -> list[Face]:
    """An upright slab that runs along X or Z, as one closed surface around its openings."""
    alongs = sorted({value for each in (outline, *openings) for value in each[:2]})
    ups = sorted({value for each in (outline, *openings) for value in each[2:]})
    faces: dict[frozenset[Point], Face] = {}
    for left, right in zip(alongs, alongs[1:]):
        for low, high in zip(ups, ups[1:]):
            if any(a <= left < b and c <= low < d for a, b, c, d in openings):
                continue
            ends = placed(axis, left, low, across[0]), placed(axis, right, high, across[1])
            for face in box(*ends):
                corners = frozenset(k.position for k in face)
                if faces.pop(corners, None) is None:
                    faces[corners] = face
    return list(faces.values())


def building() -> list[Member]:
    members = []
    half, post, storey, slab = 3.0, 0.35, 3.0, 0.2
    inner = half - post
    windows = [(-1.9, -0.7, 0.9, 2.2), (0.7, 1.9, 0.9, 2.2)]
    for floor in range(3):
        base = floor * storey
        top = base + storey - slab
        for i, (x, z) in enumerate((x, z) for x in (-half, inner) for z in (-half, inner)):
            faces = box((x, base, z), (x + post, top, z + post))
            members.append(Member(f"Column_{floor}_{i}", "concrete", faces))
        faces = box((-half, top, -half), (half, top + slab, half))
        members.append(Member(f"Slab_{floor}", "concrete", faces))
        for side, (axis, middle) in enumerate((a, m) for a in (0, 2) for m in (2.85, -2.85)):
            holes = [(a, b, base + c, base + d) for a, b, c, d in windows]
            if floor == 0 and side == 0:
                holes[0] = (-1.8, -0.8, 0, 2.2)
            faces = panel(axis, (-inner, inner, base, top), (middle - 0.1, middle + 0.1), holes)
            members.append(Member(f"Wall_{floor}_{side}", "brick", faces))
            for i, hole in enumerate(holes):
                name, material, depth = (
                    ("Door", "wood", 0.025) if hole[2] == 0
                    else (f"Pane_{floor}_{side}_{i}", "glass", 0.006)
                )
                faces = panel(axis, hole, (middle - depth, middle + depth))
                members.append(Member(name, material, faces))
    return members


def plastered_wall() -> list[Member]:
    window = (0.6, 1.5, 1.05, 2.1)
    return [
        Member("Wall", "plaster", panel(0, (-2, 2, 0, 2.7), (-0.12, 0.12), [window])),
        Member("Pane", "glass", panel(0, window, (-0.004, 0.004))),
        Member("Footing", "concrete", box((-2.2, -0.15, -0.25), (2.2, 0, 0.25))),
    ]


def bridge() -> list[Member]:
    members = [Member("Deck", "concrete", box((-9, 4, -1.6), (9, 4.5, 1.6)))]
    for i, way in enumerate((-1, 1)):
        ends = sorted((way * 8.2, way * 10.5))
        seat = (-9, -8.2, 4, 4.5) if way < 0 else (8.2, 9, 4, 4.5)
        faces = panel(0, (ends[0], ends[1], 0, 4.5), (-1.9, 1.9), [seat])
        members.append(Member(f"Abutment_{i}", "stone", faces))
        faces = box((way * 2.8 - 0.35, 0, -1.1), (way * 2.8 + 0.35, 4, 1.1))
        members.append(Member(f"Pier_{i}", "concrete", faces))
        edge = (way * 1.45 - 0.1, way * 1.45 + 0.1)
        members.append(Member(f"Parapet_{i}", "brick", panel(0, (-9, 9, 4.5, 5.25), edge)))
    return members


def reinforced_pillar() -> list[Member]:
    members = [Member("Pillar", "concrete", box((-0.2, 0, -0.2), (0.2, 3, 0.2)))]
    rod = lathe([(0, 0.005), (0.011, 0.005), (0.011, 2.95), (0, 2.95)], 8)
    for i, (x, z) in enumerate((x, z) for x in (-0.13, 0.13) for z in (-0.13, 0.13)):
        faces = [[corner(k.position[0] + x, k.position[1], k.position[2] + z, *k.uv) for k in face]
                 for face in rod]
        members.append(Member(f"Bar_{i}", "steel", faces))
    return members


def windscreen() -> list[Member]:
    """An open surface that leans back, bows forward, and narrows towards the roof."""
    columns, rows = 16, 8

    def place(column: int, row: int) -> Point:
        across, up = 2 * column / columns - 1, row / rows
        bow = 0.16 * (1 - across * across) + 0.04 * math.sin(math.pi * up)
        return across * (0.72 - 0.1 * up), 0.9 + 0.62 * up, bow - 0.45 * up

    faces = []
    for column, row in ((c, r) for r in range(rows) for c in range(columns)):
        steps = ((column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1))
        a, b, c, d = (corner(*place(i, j), i / columns, j / rows) for i, j in steps)
        faces += [[a, b, c], [a, c, d]]
    return [Member("Windscreen", "glass", faces)]


def drum() -> list[Member]:
    radius, height, wall = 0.29, 0.88, 0.001
    side = [(radius, 0.0), (radius, height)]
    for hoop in (0.29, 0.59):
        side[-1:-1] = [(radius, hoop - 0.02), (radius + 0.008, hoop), (radius, hoop + 0.02)]
    inside = [(r - wall, max(y, wall)) for r, y in reversed(side)]
    return [Member("Drum", "paint", lathe([(0, 0), *side, *inside, (0, wall)], 28))]


def structure_text(name: str, about: str, members: Sequence[Member]) -> str:
    lines = [f"# {about} Made by make_structures.py.", f"mtllib {name}.mtl"]
    counts = {"v": 0, "vt": 0, "vn": 0}
    for member in members:
        lines += [f"o {member.name}", f"usemtl {member.material}"]
        lines += object_lines(member.faces, counts)
    return "\n".join([*lines, ""])


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    folder.mkdir(parents=True, exist_ok=True)
    for name, about, members in (
        ("building", "Three storeys of concrete, brick and glass, 9 m high.", building()),
        ("plastered_wall", "A wall with a window, 4 m long, on a footing.", plastered_wall()),
        ("bridge", "A deck of 18 m on two piers and two abutments.", bridge()),
        ("reinforced_pillar", "A concrete pillar of 3 m around four bars.", reinforced_pillar()),
        ("windscreen", "A curved windscreen, as a surface with no thickness.", windscreen()),
        ("drum", "An open oil drum of 1 mm steel.", drum()),
    ):
        (folder / f"{name}.obj").write_text(structure_text(name, about, members))
        used = dict.fromkeys(member.material for member in members)
        (folder / f"{name}.mtl").write_text("".join(f"newmtl {m}\n{MATERIALS[m]}\n" for m in used))


if __name__ == "__main__":
    main()
