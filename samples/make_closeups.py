#!/usr/bin/python3
"""Writes the textured models that the gallery shows close up.

Usage: make_closeups.py [FOLDER]
"""
from __future__ import annotations

import sys
from pathlib import Path

import numpy as np
from make_models import Corner, Face, Model, box, lathe, obj_text, rounded
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]

SIDE = 512
U, V = np.meshgrid(np.arange(SIDE) / SIDE, 1 - np.arange(SIDE) / SIDE)


def clouds(seed: int, across: float, up: float) -> Field:
    """Tiling noise of deviation 1, with about so many blotches each way."""
    waves = np.fft.fftfreq(SIDE, 1 / SIDE)
    weights = 1 / (1 + (waves[None, :] / across) ** 2 + (waves[:, None] / up) ** 2)
    white = np.random.default_rng(seed).standard_normal((SIDE, SIDE))
    field: Field = np.fft.ifft2(np.fft.fft2(white) * weights).real
    return (field - float(field.mean())) / float(field.std())


def blend(first: tuple[int, int, int], second: tuple[int, int, int], share: Field) -> Image.Image:
    mixed = np.array(first) + np.clip(share, 0, 1)[..., None] * (np.array(second) - np.array(first))
    return Image.fromarray(mixed.astype(np.uint8))


def cast_concrete() -> Image.Image:
    """Stains, air holes, and the seams of the formwork."""
    holes = clouds(1, 90, 90) > 2.9
    seams = np.abs((2 * V + 0.25) % 1 - 0.5) < 0.005
    stains = 0.05 * clouds(2, 3, 3) + 0.035 * clouds(3, 25, 2) + 0.02 * clouds(4, 120, 120)
    return blend((190, 188, 180), (60, 60, 58), 0.3 + stains + 0.45 * holes + 0.2 * seams)


def glaze() -> Image.Image:
    """Cobalt on white: rosettes between bands. The outside of the jar is V from 0 to a half."""
    x, y = (6 * U) % 1 - 0.5, (V - 0.195) * 7.5
    reach, angle = np.hypot(x, y), np.arctan2(y, x)
    petals = np.minimum(0.2 + 0.22 * np.abs(np.cos(4 * angle)) - reach, np.abs(reach - 0.1) - 0.025)
    waves = 0.006 - np.abs(V - 0.305 - 0.012 * np.sin(36 * np.pi * U))
    ink = np.maximum(petals * 60, waves * 500)
    bands = ((0.05, 0.035), (0.105, 0.004), (0.275, 0.004), (0.35, 0.012), (0.48, 0.03))
    for middle, half in bands:
        ink = np.maximum(ink, (half - np.abs(V - middle)) * 500)
    wash = 0.9 + 0.07 * clouds(5, 20, 20)
    return blend((236, 234, 224), (22, 48, 128), np.clip(ink + 0.5, 0, 1) * wash)


def weathered_pine() -> Image.Image:
    """The grain runs along U."""
    rings = (46 * V + 0.9 * clouds(6, 0.7, 3)) % 1
    darkness = 0.2 + 0.4 * rings**3 + 0.09 * clouds(7, 2, 90) + 0.08 * clouds(8, 2, 5)
    return blend((168, 124, 78), (78, 50, 28), darkness)


def jar() -> list[Face]:
    outside = [(0.09, 0), (0.14, 0.08), (0.2, 0.27), (0.15, 0.39), (0.07, 0.43), (0.1, 0.5)]
    inside = [(0.086, 0.5), (0.054, 0.428), (0.139, 0.379), (0.184, 0.268), (0.125, 0.085)]
    wall = [*rounded(outside, 2), *rounded([*inside, (0.08, 0.02)], 2)]
    return lathe([(0, 0), *wall, (0, 0.02)], 32)


def pallet() -> list[list[Face]]:
    """Four boards on two bearers, each cut from its own place in the map."""
    boxes = [box((-0.45, 0.25, z), (0.45, 0.275, z + 0.13)) for z in (-0.29, -0.14, 0.01, 0.16)]
    boxes += [box((x, 0, -0.29), (x + 0.06, 0.25, 0.29)) for x in (-0.45, 0.39)]

    def shifted(k: Corner, i: int) -> Corner:
        return Corner(k.position, (round(k.uv[0] + 0.37 * i, 4), round(k.uv[1] + 0.23 * i, 4)))

    return [[[shifted(k, i) for k in face] for face in faces] for i, faces in enumerate(boxes)]


def write_obj(folder: Path, name: str, about: str, objects: list[list[Face]]) -> None:
    text = obj_text(name, Model(about, objects, (1, 1, 1)))
    (folder / f"{name}.obj").write_text(text.replace("make_models.py", Path(__file__).name))


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "closeups"
    folder.mkdir(parents=True, exist_ok=True)
    column = box((-0.25, 0, -0.25), (0.25, 1.1, 0.25))
    for name, about, objects, image in (
        ("column", "A stump of cast concrete, 1.1 m tall.", [column], cast_concrete()),
        ("jar", "A glazed jar, 0.5 m tall.", [jar()], glaze()),
        ("pallet", "Four boards on two bearers.", pallet(), weathered_pine()),
    ):
        write_obj(folder, name, about, objects)
        (folder / f"{name}.mtl").write_text(f"newmtl {name}\nKd 1 1 1\nmap_Kd {name}.jpg\n")
        image.save(folder / f"{name}.jpg", quality=80, optimize=True)
    plate = box((-0.35, 0, -0.007), (0.35, 0.5, 0.007))
    write_obj(folder, "plate", "Plate glass, 14 mm thick.", [plate])
    (folder / "plate.mtl").write_text("newmtl plate\nKd 0.55 0.8 0.85\nd 0.22\n")


if __name__ == "__main__":
    main()
