#!/usr/bin/python3
"""Makes the pictures of docs/guides/stress.md from the recipes in samples/stress.

Usage: make_stress_pictures.py [PROGRAM]    (build/shatter by default)
"""
from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def draw(program: Path, command: str, sample: str, **keys: object) -> bytes:
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments: object) -> None:
            words = [program, *arguments, "-o", folder, "--quiet"]
            subprocess.run([str(word) for word in words], check=True)

        settings = [f"--set=fracture.0.{key}={value}" for key, value in keys.items()]
        run(command, ROOT / "samples" / "stress" / f"{sample}.toml", *settings)
        if command == "fracture":
            manifest = Path(folder) / f"{sample}.shards.json"
            run("preview", manifest, "--yaw=35", "--pitch=25", "--spread=0.3", "--width=400")
        return next(Path(folder).glob("*.png")).read_bytes()


def main() -> None:
    program = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "shatter"
    pictures = {"field": draw(program, "stress", "arch", mesher="delaunay")}
    for mesher in ("voxel", "delaunay"):
        for policy in ("plane", "erode"):
            picture = draw(program, "fracture", "arch", mesher=mesher, policy=policy)
            pictures[f"{policy}_{mesher}"] = picture
    for sample in ("bench", "chair", "tower"):
        pictures[sample] = draw(program, "fracture", sample)
    for name, picture in pictures.items():
        (ROOT / "docs" / "images" / f"stress_{name}.png").write_bytes(picture)


if __name__ == "__main__":
    main()
