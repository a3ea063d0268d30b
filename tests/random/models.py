"""The meshes that random recipes break: the samples, and broken ones made from a seed."""
from __future__ import annotations

import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
SOLIDS = ["cube", "cube", "wall", "pane", "plank", "pillar", "vase", "stress/bench", "stress/arch"]
ASSEMBLIES = ["arch", "honeycomb"]
BOX_FACES = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]

Point = list[float]
Face = tuple[int, ...]


@dataclass
class Model:
    path: Path
    low: np.ndarray
    high: np.ndarray
    objects: list[str]
    materials: list[str]
    volume: float | None  # known only for one sound solid

    @property
    def size(self) -> float:
        return float((self.high - self.low).max())

    def scaled(self, factor: float) -> Model:
        return Model(self.path, self.low * factor, self.high * factor, self.objects,
                     self.materials, self.volume and self.volume * factor ** 3)


def describe(path: Path, is_sound: bool) -> Model:
    rows = [line.split() for line in path.read_text(errors="replace").splitlines() if line.strip()]
    points = np.array([row[1:4] for row in rows if row[0] == "v"], dtype=float)
    faces = [[int(word.split("/")[0]) - 1 for word in row[1:]] for row in rows if row[0] == "f"]
    fans = np.array([(face[0], b, c) for face in faces for b, c in zip(face[1:], face[2:])])

    def names(keyword: str) -> list[str]:
        return sorted({" ".join(row[1:]) for row in rows if row[0] == keyword}) or ["*"]

    volume = float(np.linalg.det(points[fans]).sum() / 6) if is_sound else None
    return Model(path, points.min(axis=0), points.max(axis=0), names("o"), names("usemtl"), volume)


def corners(low: Point, high: Point) -> list[Point]:
    return [[(low, high)[i >> axis & 1][axis] for axis in range(3)] for i in range(8)]


def obj_text(points: list[Point], faces: list[Face], first: int = 0) -> str:
    return "".join([f"v {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in points] +
                   ["f " + " ".join(str(first + i + 1) for i in face) + "\n" for face in faces])


def blocks(chance: random.Random) -> str:
    """Named boxes on a coarse lattice, which touch, overlap and bury each other."""
    text = ""
    for number in range(chance.randint(2, 5)):
        low = [chance.randrange(3) / 4 for _ in range(3)]
        high = [side + chance.randint(1, 3) / 4 for side in low]
        text += f"o block{number}\n" + obj_text(corners(low, high), [*BOX_FACES], 8 * number)
    return text


def broken_sheet(chance: random.Random) -> str:
    """A wavy or rolled sheet with holes, turned faces, stray vertices, a twin or an open box."""
    cells, wave, rolled = chance.choice([1, 3, 6]), chance.choice([0, 0.2]), chance.random() < 0.3
    steps = [(i / cells, j / cells) for i in range(cells + 1) for j in range(cells + 1)]
    points = [[math.cos(4 * u) / 2, v, math.sin(4 * u) / 2] if rolled else
              [u, v, wave * math.sin(5 * u) * math.cos(4 * v)] for u, v in steps]
    starts = [i * (cells + 1) + j for i in range(cells) for j in range(cells)]
    faces: list[Face] = [(a, a + cells + 1, a + cells + 2) for a in starts]
    faces += [(a, a + cells + 2, a + 1) for a in starts]
    for damage in chance.sample(["holes", "turned", "stray", "twin", "box"], chance.randint(0, 3)):
        count = len(points)
        if damage == "holes":
            faces = [face for face in faces if chance.random() > 0.15] or faces
        elif damage == "turned":
            faces = [face[::-1] if chance.random() < 0.2 else face for face in faces]
        elif damage == "stray":
            points[chance.randrange(count)] = [chance.random() for _ in range(3)]
        elif damage == "twin":
            shift = [chance.choice([0, 0.003, 0.1]) for _ in range(3)]
            points += [[a + b for a, b in zip(point, shift)] for point in points]
            faces += [tuple(i + count for i in face) for face in faces]
        else:
            points += corners([0.2, 0.2, 0], [0.6, 0.6, 0.4])
            faces += [tuple(i + count for i in face) for face in BOX_FACES[:5]]
    return obj_text(points, faces)


def choose_model(chance: random.Random, scratch: Path, given: list[Path]) -> Model:
    """One of `given`, if there are any. A mesh that is made here is written to `scratch`."""
    if given:
        return describe(chance.choice(given), is_sound=False)
    kind = chance.random()
    if kind < 0.65:
        name = chance.choice(SOLIDS + ASSEMBLIES)
        return describe(SAMPLES / f"{name}.obj", name in SOLIDS)
    path = scratch / "model.obj"
    path.write_text(blocks(chance) if kind < 0.85 else broken_sheet(chance))
    return describe(path, is_sound=False)


def write_helpers(model: Model, chance: random.Random, scratch: Path) -> None:
    """The files that keys name, in the model's space: a closed mesh and some sites."""
    def inside() -> Point:
        return [chance.uniform(low, high) for low, high in zip(model.low, model.high)]

    centre, reach = np.array(inside()), model.size * chance.uniform(0.15, 0.5)
    shape = corners([*(centre - reach)], [*(centre + reach)])
    (scratch / "shape.obj").write_text(obj_text(shape, [*BOX_FACES]))
    sites = [" ".join(map(str, inside())) + "\n" for _ in range(chance.randint(2, 12))]
    (scratch / "points.sites").write_text("".join(sites))
