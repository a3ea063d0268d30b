"""Makes meshes and sites for the benchmarks, and measures shards without any of shatter's code."""
from __future__ import annotations

import json
import math
import random
from collections import Counter
from pathlib import Path

Point = tuple[float, ...]
Triangle = tuple[Point, Point, Point]


def write_ring(path: Path, triangles: int) -> None:
    """A ring about 3 m across, whose tube swells and shrinks."""
    across = max(3, round(math.sqrt(triangles / 6)))
    around = 3 * across
    with path.open("w") as file:
        for i in range(around):
            for j in range(across):
                u, v = 2 * math.pi * i / around, 2 * math.pi * j / across
                tube = 0.45 + 0.1 * math.sin(5 * u) * math.cos(3 * v)
                radius = 1 + tube * math.cos(v)
                file.write(f"v {radius * math.cos(u):.7f} {tube * math.sin(v):.7f} "
                           f"{radius * math.sin(u):.7f}\n")
        for i in range(around):
            for j in range(across):
                a, b, c, d = (1 + (i + di) % around * across + (j + dj) % across
                              for di, dj in ((0, 0), (0, 1), (1, 1), (1, 0)))
                file.write(f"f {a} {b} {c}\nf {a} {c} {d}\n")


def write_sites(path: Path, sites: list[Point]) -> Path:
    path.write_text("".join(" ".join(map(repr, site)) + "\n" for site in sites))
    return path


def sites_in_box(count: int, low: Point, high: Point) -> list[Point]:
    generator = random.Random(1)
    return [tuple(map(generator.uniform, low, high)) for _ in range(count)]


def largest_pivots(manifest: Path, count: int) -> list[Point]:
    """Sites spread through a solid: the pivots of the largest shards of an earlier fracture."""
    shards = sorted(json.loads(manifest.read_text())["shards"], key=lambda shard: -shard["volume"])
    return [tuple(shard["pivot"]) for shard in shards[:count]]


def read_objects(path: Path) -> list[list[Triangle]]:
    """The triangles of each object of a plain OBJ file."""
    points: list[Point] = []
    objects: list[list[Triangle]] = [[]]
    with path.open(errors="replace") as lines:
        for key, *words in filter(None, map(str.split, lines)):
            if key == "v":
                points.append(tuple(map(float, words[:3])))
            elif key == "o":
                objects.append([])
            elif key == "f":
                indices = [int(word.split("/")[0]) for word in words]
                first, *rest = (points[i - 1 if i > 0 else i] for i in indices)
                objects[-1] += [(first, b, c) for b, c in zip(rest, rest[1:])]
    return [triangles for triangles in objects if triangles]


def volume(objects: list[list[Triangle]]) -> float:
    return math.fsum(a[k] * (b[k - 2] * c[k - 1] - b[k - 1] * c[k - 2])
                     for triangles in objects for a, b, c in triangles for k in range(3)) / 6


def is_closed(triangles: list[Triangle]) -> bool:
    edges = Counter(edge for a, b, c in triangles for edge in ((a, b), (b, c), (c, a)))
    return all(edges[b, a] == count for (a, b), count in edges.items())
