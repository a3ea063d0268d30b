"""The elasticity solver on slender, flat and chunky shapes, and erosion through a notched bar."""
from __future__ import annotations

from pathlib import Path

from harness import ROOT, Bench

# Each size gives a little over 100,000 elements. The boxes hold one end and load the other.
SHAPES = {
    "plank": (0.015, "[[-2, -1, -1], [-0.999, 1, 1]]", "[[0.999, -1, -1], [2, 1, 1]]"),
    "wall": (0.047, "[[-3, -1, -1], [3, 0.001, 1]]", "[[-3, 2.999, -1], [3, 4, 1]]"),
    "cube": (0.035, "[[-1, -1, -1], [1, 0.001, 1]]", "[[-1, 0.999, -1], [1, 2, 1]]"),
}


def write_recipe(bench: Bench, mesh: Path, *keys: str) -> Path:
    path = bench.scratch / "stress.toml"
    lines = [f'input = "{mesh}"', 'material = "stone"', "[[fracture]]", 'pattern = "stress"', *keys]
    path.write_text("\n".join(lines))
    return path


def write_notched_bar(path: Path) -> Path:
    outline = [(-1, 0), (1, 0), (1, 0.2), (0.3, 0.2), (0.3, 0.12),
               (0.2, 0.12), (0.2, 0.2), (-1, 0.2)]
    lines = [f"v {x} {y} {z}" for z in (0.1, -0.1) for x, y in outline]
    lines += ["f 1 2 3 4 5 6 7 8", "f 16 15 14 13 12 11 10 9"]
    lines += [f"f {a} {a + 8} {a % 8 + 9} {a % 8 + 1}" for a in range(1, 9)]
    path.write_text("\n".join(lines))
    return path


def run(bench: Bench) -> None:
    bar = write_notched_bar(bench.scratch / "notched_bar.obj")
    for mesher in ("voxel", "delaunay"):
        for shape, (size, held, loaded) in SHAPES.items():
            recipe = write_recipe(
                bench, ROOT / "samples" / f"{shape}.obj", f'mesher = "{mesher}"',
                f"element_size = {size}", f"fixed = [{{ box = {held} }}]",
                f"loads = [{{ box = {loaded}, force = [0, 0, 1000] }}]")
            solved = bench.shatter("stress", recipe)
            work = f"stress in a {shape}, {solved.report['element_count']:,} {mesher} elements"
            bench.row(f"{work}: whole command", solved.seconds, "s",
                      f"{solved.stages('solve'):.2f} s to mesh and solve", at_most=5)
            bench.row(f"{work}: peak memory", solved.megabytes, "MB", at_most=1500)

        _, held, loaded = SHAPES["plank"]
        recipe = write_recipe(
            bench, bar, f'mesher = "{mesher}"', 'policy = "erode"', "element_size = 0.025",
            "shards = 2", f"fixed = [{{ box = {held} }}]",
            f"loads = [{{ box = {loaded}, force = [100000, 0, 0] }}]")
        broken = bench.shatter("fracture", recipe)
        bench.row(f"eroding a notched bar, {mesher} elements of 25 mm", broken.seconds, "s",
                  f"{broken.report['shard_count']} shards", at_most=10)
