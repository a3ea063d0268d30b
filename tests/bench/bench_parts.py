"""Models of many objects, natural fragments and chips."""
from __future__ import annotations

import itertools
from pathlib import Path

from harness import ROOT, Bench, Run

FACES = ("1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6")
BEFORE_SIMULATION = ("read", "repair", "fracture")


def write_boxes(bench: Bench, layers: int, side: float) -> Path:
    """Layers of 100 boxes, a metre apart. With a `side` over 1, each overlaps its neighbours."""
    path = bench.scratch / f"boxes_{layers}_{side}.obj"
    with path.open("w") as file:
        for i, (y, x, z) in enumerate(itertools.product(range(layers), range(10), range(10))):
            file.write(f"o {'Even' if (x + y + z) % 2 == 0 else 'Odd'}_{i}\n")
            for dz, dy, dx in itertools.product((0, side), repeat=3):
                file.write(f"v {x + dx} {y + dy} {z + dz}\n")
            for face in FACES:
                file.write("f " + " ".join(str(int(k) - 9) for k in face.split()) + "\n")
    return path


def cut_boxes(bench: Bench, layers: int, side: float, tables: str) -> Run:
    recipe = bench.scratch / "boxes.toml"
    recipe.write_text(f"input = '{write_boxes(bench, layers, side)}'\n{tables}\n")
    return bench.shatter("fracture", recipe, stage="fracture")


def objects(bench: Bench) -> None:
    parts = ("fracture = [{ shards = 4 }]\n"
             "part = [{ objects = 'Odd*', material = 'wood', contact_distance = 0.001 },\n"
             "        { objects = 'Even*', contact_distance = 0.001 }]")
    islands = "fracture = [{ pattern = 'islands' }]"
    for work, side, tables, layers in (("parts that touch", 1.0, parts, 10),
                                       ("parts that overlap", 1.1, parts, 4),
                                       ("islands", 1.0, islands, 10)):
        few, many = (cut_boxes(bench, count, side, tables) for count in (layers, 10 * layers))
        seconds = many.stages(*BEFORE_SIMULATION)
        bench.row(f"ten times the objects, as {work}: time before the simulation",
                  seconds / few.stages(*BEFORE_SIMULATION), "x",
                  f"{seconds:.2f} s for {1000 * layers:,}", at_most=12)
        if tables == islands:
            bench.row("10,000 islands: peak memory", many.megabytes, "MB", at_most=200)


def natural(bench: Bench) -> None:
    samples = [ROOT / "samples" / f"{name}.obj" for name in ("cube", "pane", "vase")]
    for mesh in bench.given or [*samples, bench.ring(50_000)]:
        plain, own = (bench.shatter("fracture", mesh, "--threads", 1, "--shards", 1000, "--pattern",
                                    pattern, stage="fracture").stages("fracture")
                      for pattern in ("voronoi", "natural"))
        bench.row(f"{mesh.stem}, 1,000 shards: natural against voronoi", own / plain, "x",
                  f"{own * 1e3:.0f} against {plain * 1e3:.0f} ms", at_most=3)


def chips(bench: Bench) -> None:
    bake = ("bake", ROOT / "samples" / "cube.obj", "--shards", 200)
    plain, chipped = bench.shatter(*bake), bench.shatter(*bake, "--chips", 5000)
    bench.row("5,000 chips on 200 shards: whole bake", chipped.seconds, "s",
              f"{plain.seconds:.2f} s without; cutting takes {chipped.stages('fracture'):.2f} s",
              at_most=round(2 * plain.seconds + 1, 2))


def run(bench: Bench) -> None:
    objects(bench)
    natural(bench)
    chips(bench)
