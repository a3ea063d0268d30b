"""The time that each flat pattern takes for a shard, against plain Voronoi cells."""
from __future__ import annotations

from pathlib import Path

from harness import Bench

SHARDS = 500


def seconds_per_shard(bench: Bench, mesh: Path, *flags: object) -> float:
    done = bench.shatter("fracture", mesh, "--threads", 1, *flags, stage="fracture")
    return done.stages("fracture") / int(done.report["shard_count"])


def compare(bench: Bench, mesh: Path) -> None:
    count = ["--shards", str(SHARDS)]
    bench.shatter("pattern", mesh, *count, "--name", "cells")
    cells = bench.scratch / "out" / "cells.pattern.obj"
    variants = {
        **{
            f"sites placed by {placement}": [*count, "--set", f"fracture.0.placement={placement}"]
            for placement in ("surface", "vertices", "grid", "clusters")
        },
        **{name: [*count, "--pattern", name] for name in ("impact", "grain", "radial", "brick")},
        "slices": ["--pattern", "slices", "--set", "fracture.0.counts=10,10,10"],
        "template": ["--pattern", "template", "--set", f"fracture.0.cells={cells}"],
    }
    voronoi = seconds_per_shard(bench, mesh, *count)
    for name, flags in variants.items():
        seconds = seconds_per_shard(bench, mesh, *flags)
        bench.row(f"{mesh.stem}, {name}: time for a shard against voronoi", seconds / voronoi, "x",
                  f"{seconds * 1e6:.0f} against {voronoi * 1e6:.0f} microseconds", at_most=3)


def run(bench: Bench) -> None:
    for mesh in bench.meshes(6_000):
        compare(bench, mesh)
