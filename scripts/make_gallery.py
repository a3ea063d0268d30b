#!/usr/bin/python3
"""Makes docs/guides/gallery.md and its pictures from the recipes in samples/closeups and
samples/patterns.

Usage: make_gallery.py [PROGRAM]    (build/shatter by default)
"""
from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]


class Entry(NamedTuple):
    name: str  # of its recipe
    heading: str
    yaw: int  # of the camera, in degrees
    pitch: int
    spread: float = 0.2
    color_by: str = "material"


class CloseUp(NamedTuple):
    name: str  # of its recipe
    heading: str
    yaw: int
    pitch: int
    time: float
    window: tuple[float, float, float]  # left, top and width, as shares of the whole view


CLOSE_UP_SIZE = (880, 550)
CLOSE_UPS = [
    CloseUp("concrete", "Concrete", 32, 20, 0.5, (0.16, 0.17, 0.68)),
    CloseUp("ceramic", "Ceramic", 15, 16, 0.36, (0.0, 0.08, 1)),
    CloseUp("wood", "Wood", 12, 38, 0.33, (0.05, 0.12, 0.92)),
    CloseUp("glass", "Glass", 25, 12, 0.36, (0.0, 0.08, 1)),
]

ENTRIES = [
    Entry("natural", "Natural", 15, 8, 0.12, "shard"),
    Entry("voronoi", "Voronoi", 25, 20),
    Entry("clusters", "Clustered sites", 15, 8, color_by="shard"),
    Entry("relaxed", "Relaxed sites", 30, 22, color_by="shard"),
    Entry("impact", "Impact", 15, 8),
    Entry("grain", "Grain", 25, 35, 0.6),
    Entry("radial", "Radial", 10, 5, 0.12),
    Entry("brick", "Brick", 25, 12),
    Entry("slices", "Slices", 20, 12, 0.3),
    Entry("template", "Template", 20, 10, 0.1, "shard"),
    Entry("islands", "Islands", 25, 12),
    Entry("drawing", "Cutter: a drawing", 15, 8, color_by="shard"),
    Entry("crack_image", "Cutter: a crack image", 15, 8, 0.12),
    Entry("round", "Cutter: round cuts", 25, 20, 0.6),
    Entry("stress", "Stress", 25, 20, 0.3),
    Entry("rough", "Rough faces", 25, 20, 0.5),
    Entry("within", "Partial fracture", 25, 20, 0.4),
    Entry("levels", "Levels", 20, 8, color_by="shard"),
]

INTRODUCTION = """# Gallery

Each picture is the recipe below it, drawn by `shatter preview`. The first four are moments of bakes
in `samples/closeups`, whose keys are explained in [Debris](debris.md). The others are
[patterns](patterns.md) in `samples/patterns`, cut by `shatter fracture` and drawn apart.
`scripts/make_gallery.py` makes this page.
"""


def draw(program: Path, recipe: Path, entry: Entry) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        manifest = Path(folder) / f"{recipe.stem}.shards.json"
        view = [f"--yaw={entry.yaw}", f"--pitch={entry.pitch}", f"--spread={entry.spread}"]
        view += [f"--color-by={entry.color_by}", "--width=440"]
        for arguments in (["fracture", str(recipe)], ["preview", str(manifest), *view]):
            subprocess.run([str(program), *arguments, "-o", folder, "--quiet"], check=True)
        return next(Path(folder).glob("*sheet.png")).read_bytes()


def draw_close(program: Path, recipe: Path, entry: CloseUp) -> Image.Image:
    """The preview frames all the debris, so it is drawn large, and a window is cut from it."""
    left, top, share = entry.window
    width = round(CLOSE_UP_SIZE[0] / share)
    with tempfile.TemporaryDirectory() as folder:
        manifest = Path(folder) / f"{recipe.stem}.json"
        view = [f"--yaw={entry.yaw}", f"--pitch={entry.pitch}", f"--times={entry.time}"]
        view += ["--emit=sheet", f"--width={width}"]
        for arguments in (["bake", str(recipe), "--emit=glb"], ["preview", str(manifest), *view]):
            subprocess.run([str(program), *arguments, "-o", folder, "--quiet"], check=True)
        whole = Image.open(next(Path(folder).glob("*sheet.png"))).convert("RGB")
    x, y = round(left * whole.width), round(top * whole.height)
    return whole.crop((x, y, x + CLOSE_UP_SIZE[0], y + CLOSE_UP_SIZE[1]))


def section(heading: str, recipe: Path, picture: Path) -> str:
    comment, settings = recipe.read_text().split("input =", 1)
    caption = "".join(line.removeprefix("# ") for line in comment.splitlines(keepends=True))
    link = f"![{heading}](../gallery/{picture.name})"
    return f"## {heading}\n\n{caption}\n{link}\n\n```toml\ninput ={settings}```\n"


def main() -> None:
    program = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "shatter"
    pictures = ROOT / "docs" / "gallery"
    pictures.mkdir(parents=True, exist_ok=True)
    sections = [INTRODUCTION]
    for close_up in CLOSE_UPS:
        recipe = ROOT / "samples" / "closeups" / f"{close_up.name}.toml"
        picture = pictures / f"{close_up.name}.jpg"
        draw_close(program, recipe, close_up).save(picture, quality=85, optimize=True)
        sections.append(section(close_up.heading, recipe, picture))
    for entry in ENTRIES:
        recipe = ROOT / "samples" / "patterns" / f"{entry.name}.toml"
        picture = pictures / f"{entry.name}.png"
        picture.write_bytes(draw(program, recipe, entry))
        sections.append(section(entry.heading, recipe, picture))
    (ROOT / "docs" / "guides" / "gallery.md").write_text("\n".join(sections))


if __name__ == "__main__":
    main()
