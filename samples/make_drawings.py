#!/usr/bin/python3
"""Writes the sample drawings: a jigsaw as SVG, and a crack image.

Usage: make_drawings.py [FOLDER]
"""
from __future__ import annotations

import math
import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw

# Three cubic curves, each measured from the end of the one before.
KNOB = ([(20, 0), (50, -6), (38, 12)], [(-14, 22), (38, 22), (24, 0)],
        [(-12, -18), (18, -12), (38, -12)])


def jigsaw_line(start: str, pieces: int, upright: bool, dice: random.Random) -> str:
    """A cut across the page, with a knob on one side or the other of each 100-unit piece."""
    path = f"M{start}"
    for _ in range(pieces):
        side = dice.choice((-1, 1))
        for points in KNOB:
            pairs = [(side * y, x) if upright else (x, side * y) for x, y in points]
            path += " c" + " ".join(f"{x},{y}" for x, y in pairs)
    return f'  <path d="{path}"/>'


def jigsaw(columns: int, rows: int) -> str:
    dice = random.Random(3)
    lines = [jigsaw_line(f"0,{100 * row}", columns, False, dice) for row in range(1, rows)]
    lines += [jigsaw_line(f"{100 * column},0", rows, True, dice) for column in range(1, columns)]
    head = (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {100 * columns} {100 * rows}"'
            ' fill="none" stroke="black">')
    return "\n".join([head, *lines, "</svg>", ""])


def crack_image(width: int, height: int) -> Image.Image:
    """Cracks that wander out from a point, and branch."""
    dice = random.Random(5)
    image = Image.new("1", (width, height), 1)
    pen = ImageDraw.Draw(image)
    tips = [(0.42 * width, 0.45 * height, 0.9 * ray + dice.uniform(-0.2, 0.2), 0)
            for ray in range(7)]
    while tips:
        x, y, heading, generation = tips.pop()
        for step in range(40 if generation == 0 else dice.randint(4, 9)):
            angle, stride = heading + dice.uniform(-0.5, 0.5), dice.uniform(8, 20)
            end = (x + stride * math.cos(angle), y + stride * math.sin(angle))
            pen.line([(x, y), end], fill=0, width=3)
            x, y = end
            if generation == 0 and step > 2 and dice.random() < 0.22:
                tips.append((x, y, heading + dice.choice((-1, 1)) * dice.uniform(0.8, 1.5), 1))
    return image


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    (folder / "jigsaw.svg").write_text(jigsaw(4, 3))
    crack_image(800, 600).save(folder / "cracks.png", optimize=True)


if __name__ == "__main__":
    main()
