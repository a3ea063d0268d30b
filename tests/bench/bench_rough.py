"""Rough cells beside the same cells with flat faces."""
from __future__ import annotations

from harness import Bench


def run(bench: Bench) -> None:
    for mesh in bench.meshes(6_000):
        cut = ("fracture", mesh, "--shards", 200, "--name", "cut")
        flat = bench.shatter(*cut)
        rough = bench.shatter(*cut, "--set", "fracture.0.noise.enabled=true")
        work = f"{mesh.stem}, 200 rough cells"
        bench.row(f"{work}: whole command", rough.seconds, "s",
                  f"{rough.report['triangle_count']:,} triangles; flat {flat.seconds:.2f} s",
                  at_most=2)
        bench.row(f"{work}: peak memory", rough.megabytes, "MB", at_most=1000)
