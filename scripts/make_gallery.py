#!/usr/bin/python3
"""Makes docs/guides/gallery.md and its pictures from the recipes in samples/patterns.

Usage: make_gallery.py [PROGRAM]    (build/shatter by default)
"""
from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Entry(NamedTuple):
    name: str  # of its recipe
    heading: str
    yaw: int  # of the camera, in degrees
    pitch: int
    spread: float = 0.2
    color_by: str = "material"


ENTRIES = [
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

Each picture is the recipe below it, cut by `shatter fracture` and drawn apart by `shatter preview`.
The recipes are in `samples/patterns`, and their keys are explained in [Patterns](patterns.md).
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


def main() -> None:
    program = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "shatter"
    pictures = ROOT / "docs" / "gallery"
    pictures.mkdir(parents=True, exist_ok=True)
    sections = [INTRODUCTION]
    for entry in ENTRIES:
        name, heading = entry.name, entry.heading
        recipe = ROOT / "samples" / "patterns" / f"{name}.toml"
        (pictures / f"{name}.png").write_bytes(draw(program, recipe, entry))
        comment, settings = recipe.read_text().split("input =", 1)
        caption = "".join(line.removeprefix("# ") for line in comment.splitlines(keepends=True))
        picture = f"![{heading}](../gallery/{name}.png)"
        sections.append(f"## {heading}\n\n{caption}\n{picture}\n\n```toml\ninput ={settings}```\n")
    (ROOT / "docs" / "guides" / "gallery.md").write_text("\n".join(sections))


if __name__ == "__main__":
    main()
