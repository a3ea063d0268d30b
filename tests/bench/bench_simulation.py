"""The simulation beside plain Bullet, and the time that the sample scenes take."""
from __future__ import annotations

from pathlib import Path

from harness import ROOT, Bench

SCENES = ROOT / "samples" / "scenes"
CUBE = ROOT / "samples" / "cube.obj"


def against_plain_bullet(bench: Bench, mesh: Path) -> None:
    plain, ours = (bench.best(bench.helper("plain_bullet"), engine, mesh, 1000, 240, 4,
                              by=lambda run: float(run.report["seconds"])).report
                   for engine in ("plain", "shatter"))
    work = f"{mesh.stem}, 1,000 cells, 240 frames, --explode 4"
    bench.row(f"{work}: speed against plain Bullet, one thread", plain["seconds"] / ours["seconds"],
              "x", f"{ours['seconds']:.2f} s against {plain['seconds']:.1f} s", at_least=8)
    bench.row(f"{work}: deepest dip into the ground", 1000 * ours["dip"], "mm",
              f"plain Bullet {1000 * plain['dip']:.0f} mm", at_most=25)
    if mesh != CUBE:
        return  # The rest assumes convex shards, which plain Bullet's single hulls fit.
    bench.row(f"{work}: volume inside other shards", 100 * ours["overlap"], "%", at_most=0.5)
    for key, name in {"pile_height": "mean height of the pile", "pile_top": "top of the pile",
                      "scatter": "scatter"}.items():
        bench.row(f"{work}: {name} against plain Bullet", ours[key] / plain[key], "x",
                  f"{ours[key]:.3f} m against {plain[key]:.3f} m", at_least=0.8, at_most=1.2)


def bonded_wall(bench: Bench) -> None:
    text = (SCENES / "brick_wall.toml").read_text()
    recipe = bench.scratch / "bonded_wall.toml"
    recipe.write_text(f"input = '{ROOT / 'samples' / 'wall.obj'}'\nmaterial = 'concrete'\n"
                      f"[[fracture]]\nshards = 5000\n{text[text.index('[simulation]'):]}")
    wall = bench.shatter("bake", recipe)
    work = "a bonded wall of 5,000 shards, one hit"
    bench.row(f"{work}: whole bake", wall.seconds, "s", at_most=20)
    bench.row(f"{work}: peak memory", wall.megabytes, "MB", at_most=1024)


def run(bench: Bench) -> None:
    for mesh in [CUBE, *bench.given]:
        against_plain_bullet(bench, mesh)
    for name in ("window", "brick_wall", "pillar", "drop", "dynamic"):
        seconds = bench.shatter("bake", SCENES / f"{name}.toml").seconds
        bench.row(f"scene {name}: whole bake", seconds, "s", at_most=3)
    bonded_wall(bench)
