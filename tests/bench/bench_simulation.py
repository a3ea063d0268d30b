"""The simulation beside plain Bullet and Jolt, its growth, and the sample scenes."""
from __future__ import annotations

import json
from pathlib import Path
from statistics import mean

from harness import ROOT, Bench, Run, run_process

SCENES = ROOT / "samples" / "scenes"
CUBE = ROOT / "samples" / "cube.obj"


def against_plain_bullet(bench: Bench, mesh: Path) -> None:
    plain, ours = (bench.best(bench.helper("plain_bullet"), engine, mesh, 1000, 240, 4,
                              by=lambda run: float(run.report["seconds"])).report
                   for engine in ("plain", "shatter"))
    work = f"{mesh.stem}, 1,000 cells, 240 frames, --explode 4"
    bench.row(f"{work}: speed against plain Bullet, one thread", plain["seconds"] / ours["seconds"],
              "x", f"{ours['seconds']:.2f} s against {plain['seconds']:.1f} s", at_least=20)
    bench.row(f"{work}: deepest dip into the ground", 1000 * ours["dip"], "mm",
              f"plain Bullet {1000 * plain['dip']:.0f} mm", at_most=25)
    if mesh != CUBE:
        return  # The rest assumes convex shards, which plain Bullet's single hulls fit.
    bench.row(f"{work}: volume inside other shards", 100 * ours["overlap"], "%", at_most=0.5)
    for key, name in {"pile_height": "mean height of the pile", "pile_top": "top of the pile",
                      "scatter": "scatter"}.items():
        bench.row(f"{work}: {name} against plain Bullet", ours[key] / plain[key], "x",
                  f"{ours[key]:.3f} m against {plain[key]:.3f} m", at_least=0.8, at_most=1.2)

    start = bench.scratch / "start.json"
    shards = run_process(bench.helper("plain_bullet"), "start", mesh, 1000, 240, 4)
    start.write_text(json.dumps(shards.report))
    jolt = bench.best("node", Path(__file__).parent / "peers" / "jolt.mjs", start).report
    bench.row(f"{work}: speed against Jolt in WebAssembly", jolt["seconds"] / ours["seconds"], "x",
              f"{jolt['seconds']:.1f} s, and a pile of {jolt['pile_height']:.3f} m")


def loose_friction(bench: Bench) -> None:
    def height(engine: str, share: float) -> float:
        runs = (run_process(bench.helper("plain_bullet"), engine, CUBE, 200, 240, 2, seed, share)
                for seed in range(1, 11))
        return mean(float(run.report["pile_height"]) for run in runs)

    plain = height("plain", 1)
    for share in (1, 0.6):
        bench.row(f"200 cells, ten seeds, loose_friction = {share}: pile against plain Bullet",
                  height("shatter", share) / plain, "x")


def bonded_wall(bench: Bench, shards: int) -> Run:
    text = (SCENES / "brick_wall.toml").read_text()
    recipe = bench.scratch / "bonded_wall.toml"
    recipe.write_text(f"input = '{ROOT / 'samples' / 'wall.obj'}'\nmaterial = 'concrete'\n"
                      f"[[fracture]]\nshards = {shards}\n{text[text.index('[simulation]'):]}")
    return bench.shatter("bake", recipe, "--frames", 300, stage="simulate")


def growth(bench: Bench) -> None:
    def loose(*flags: object) -> Run:
        return bench.shatter("bake", CUBE, *flags, stage="simulate")

    slices = ("--pattern", "slices")
    for work, few, many, most in (
        ("1,000 to 10,000 loose shards", loose("--shards", 1000), loose("--shards", 10_000), 18),
        ("1,000 to 10,000 bonded shards", bonded_wall(bench, 1000), bonded_wall(bench, 10_000), 18),
        ("40 to 400 slices", loose("--shards", 40, *slices), loose("--shards", 400, *slices), 30),
    ):
        before, after = few.stages("simulate"), many.stages("simulate")
        bench.row(f"{work}: growth of the simulation's time", after / before, "x",
                  f"{before:.2f} to {after:.1f} s, {many.megabytes:.0f} MB", at_most=most)


def run(bench: Bench) -> None:
    for mesh in [CUBE, *bench.given]:
        against_plain_bullet(bench, mesh)
    for name in ("window", "brick_wall", "pillar", "drop", "dynamic"):
        seconds = bench.shatter("bake", SCENES / f"{name}.toml").seconds
        bench.row(f"scene {name}: whole bake", seconds, "s", at_most=3)
    loose_friction(bench)
    growth(bench)
