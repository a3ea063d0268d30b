#!/usr/bin/python3
"""Makes docs/gallery.md and its pictures from the recipes in samples/patterns.

Usage: make_gallery.py [PROGRAM]    (build/shatter by default)
"""
from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Each recipe's name, its heading, and the camera's yaw and pitch in degrees.
ENTRIES = [
    ("voronoi", "Voronoi", 25, 20),
    ("clusters", "Clustered sites", 30, 22),
    ("relaxed", "Relaxed sites", 30, 22),
    ("impact", "Impact", 15, 8),
    ("grain", "Grain", 25, 28),
    ("radial", "Radial", 10, 5),
    ("brick", "Brick", 25, 12),
    ("slices", "Slices", 20, 12),
    ("template", "Template", 20, 10),
    ("islands", "Islands", 25, 12),
    ("within", "Partial fracture", 25, 20),
    ("levels", "Levels", 20, 8),
]

INTRODUCTION = """# Gallery

Each picture is the recipe below it, cut by `shatter fracture` and drawn apart by `shatter preview`.
The recipes are in `samples/patterns`, and their keys are explained in [Patterns](patterns.md).
`scripts/make_gallery.py` makes this page.
"""


def draw(program: Path, recipe: Path, yaw: int, pitch: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        manifest = Path(folder) / f"{recipe.stem}.shards.json"
        view = f"--yaw={yaw} --pitch={pitch} --width=560 --color-by=material".split()
        for arguments in (["fracture", str(recipe)], ["preview", str(manifest), *view]):
            subprocess.run([str(program), *arguments, "-o", folder, "--quiet"], check=True)
        return next(Path(folder).glob("*sheet.png")).read_bytes()


def main() -> None:
    program = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "shatter"
    pictures = ROOT / "docs" / "gallery"
    pictures.mkdir(parents=True, exist_ok=True)
    sections = [INTRODUCTION]
    for name, heading, yaw, pitch in ENTRIES:
        recipe = ROOT / "samples" / "patterns" / f"{name}.toml"
        (pictures / f"{name}.png").write_bytes(draw(program, recipe, yaw, pitch))
        comment, settings = recipe.read_text().split("\n", 1)
        caption = comment.removeprefix("# ")
        sections.append(
            f"## {heading}\n\n{caption}\n\n![{heading}](gallery/{name}.png)\n\n```toml\n{settings}```\n"
        )
    (ROOT / "docs" / "gallery.md").write_text("\n".join(sections))


if __name__ == "__main__":
    main()
