"""Inputs whose cost once ran away, each against a milder one, and how well --dry-run foresees."""
from __future__ import annotations

import random
from pathlib import Path

from harness import ROOT, Bench, Run

SAMPLES = ROOT / "samples"
ROUGH_THEN_PARTIAL = """seed = 10
[[fracture]]
shards = 4
noise = { max_triangles = 4000 }
within = { box = [[-0.3, 0.2, -0.3], [1, 2, 1]] }
[[fracture]]
shards = 8
within = { sphere = { at = [-0.47, 0.5, 0.2], radius = 0.3 } }"""


def recipe(bench: Bench, mesh: Path, *lines: str) -> Path:
    path = bench.scratch / "runaway.toml"
    path.write_text("\n".join([f'input = "{mesh}"', *lines]))
    return path


def foreseen(bench: Bench, work: str, path: Path) -> Run:
    """Bakes on one thread, and compares the peak with the estimate."""
    baked = bench.shatter("bake", path, "--threads", 1)
    estimate = bench.shatter("bake", path, "--dry-run").report["memory_bytes"] / 2 ** 20
    bench.row(f"{work}: memory that --dry-run foresees", estimate / baked.megabytes, "x",
              f"{estimate:.0f} MB against {baked.megabytes:.0f} MB", at_least=0.5, at_most=2)
    return baked


def dynamic_growth(bench: Bench) -> None:
    def bake(shards: int, frames: int = 60) -> Run:
        return foreseen(bench, f"[dynamic] up to {10 * shards:,} shards, {frames} frames", recipe(
            bench, SAMPLES / "wall.obj", f"simulation.frames = {frames}",
            "projectile = [{ radius = 0.2, at = [0, 1.5, 2], velocity = [0, 0, -25] }]",
            f"dynamic = {{ shards = {shards}, max_shards = {10 * shards}, max_depth = 3, "
            "threshold = 0.5, min_size = 0.005 }"))

    bake(1000, frames=12)  # The peak comes with the first spray, however short the clip.
    few, many = bake(100), bake(1000)
    growth = many.report["shard_count"] / few.report["shard_count"]
    work = f"[dynamic] with {growth:.0f} times the shards"
    bench.row(f"{work}: time", many.seconds / few.seconds, "x",
              f"{many.seconds:.1f} s against {few.seconds:.1f} s", at_most=20)
    bench.row(f"{work}: memory", many.megabytes / few.megabytes, "x", at_most=12)


def partial_cut(bench: Bench) -> None:
    def seconds(within: str) -> float:
        path = recipe(bench, SAMPLES / "wall.obj", "[[fracture]]", "shards = 5000", within)
        return bench.shatter("fracture", path, "--threads", 1, stage="fracture").stages("fracture")

    partial = seconds("within = { sphere = { at = [0, 1.5, 0], radius = 0.8 } }")
    bench.row("5,000 cells `within` a sphere, against a whole wall", partial / seconds(""), "x",
              f"{partial:.2f} s", at_most=3)


def thin_erosion(bench: Bench) -> None:
    sheet = bench.scratch / "sheet.obj"
    sheet.write_text("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n")

    def seconds(policy: str) -> float:
        return bench.shatter("fracture", recipe(
            bench, sheet, 'material = "glass"', "[[fracture]]", 'pattern = "stress"', "shards = 8",
            f'policy = "{policy}"', "fixed = [{ box = [[-1, -1, -1], [2, 0.05, 1]] }]",
            "loads = [{ box = [[-1, 0.95, -1], [2, 2, 1]], force = [0, 0, 1e4] }]")).seconds

    eroded = seconds("erode")
    bench.row("`erode` on a thin sheet, against `plane`", eroded / seconds("plane"), "x",
              f"{eroded:.1f} s", at_most=4)


def tangles(bench: Bench) -> None:
    path = bench.scratch / "tangle.obj"
    for count in (150, 600):
        chance = random.Random(count)
        path.write_text("".join(
            "".join(f"v {chance.random()} {chance.random()} {chance.random()}\n" for _ in "abc") +
            "f -3 -2 -1\n" for _ in range(count)))
        bench.row(f"repairing {count} large triangles that all cross",
                  bench.shatter("inspect", path).seconds, "s", at_most=10)


def run(bench: Bench) -> None:
    cube = SAMPLES / "cube.obj"
    work = "a rough cut, then a partial one"
    rough = foreseen(bench, work, recipe(bench, cube, ROUGH_THEN_PARTIAL))
    if any("noise is left out" in warning for warning in rough.report["warnings"]):
        raise RuntimeError(f"{work}: the cut is not rough")
    bench.row(f"{work}: memory", rough.megabytes, "MB", at_most=40)
    foreseen(bench, "a cube in 1,000 slices",
             recipe(bench, cube, 'fracture = [{ pattern = "slices", shards = 1000 }]',
                    'force = [{ type = "explosion" }]', "simulation.frames = 30"))
    for measure in (dynamic_growth, partial_cut, thin_erosion, tangles):
        measure(bench)
