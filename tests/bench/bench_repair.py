"""What repair costs: next to reading for a clean mesh, and as a broken one grows."""
from __future__ import annotations

import random
from pathlib import Path

from harness import Bench, Run


def fracture(bench: Bench, mesh: Path) -> Run:
    return bench.shatter("fracture", mesh, "--shards", 1, stage="repair")


def broken_rings(bench: Bench, triangles: int) -> Path:
    """Two rings that pass through each other, with faces missing, repeated and reversed."""
    rows = [line.split() for line in bench.ring(triangles // 2).read_text().splitlines()]
    points = [row[1:] for row in rows if row[0] == "v"]
    generator = random.Random(1)
    path = bench.scratch / f"broken_{triangles}.obj"
    with path.open("w") as file:
        file.writelines(f"v {x} {y} {z}\n" for x, y, z in points)
        file.writelines(f"v {float(x) + 0.4:.7f} {z} {y}\n" for x, y, z in points)
        for first in (0, len(points)):
            for row in rows[len(points):]:
                corners = [str(first + int(word)) for word in row[1:]]
                if generator.random() < 0.1:
                    corners.reverse()
                copies = generator.choices((0, 1, 2), (1, 98, 1))[0]
                file.write(f"f {' '.join(corners)}\n" * copies)
    return path


def run(bench: Bench) -> None:
    for mesh in bench.meshes(200_000):
        result = fracture(bench, mesh)
        repair, read = result.stages("repair"), result.stages("read")
        steps = [action["step"] for action in result.report["repairs"]]
        if set(steps) <= {"weld"}:
            bench.row(f"{mesh.stem}, clean: time to repair over time to read", repair / read, "x",
                      f"{repair:.3f} s and {read:.3f} s", at_most=1)
        else:
            bench.row(f"{mesh.stem}: repair", repair, "s", ", ".join(steps), at_most=10)

    small, large = (fracture(bench, broken_rings(bench, count)) for count in (50_000, 500_000))
    work = "ten times the triangles of a broken mesh"
    bench.row(f"{work}: time to repair", large.stages("repair") / small.stages("repair"), "x",
              f"{small.stages('repair'):.2f} s and {large.stages('repair'):.2f} s", at_most=15)
    bench.row(f"{work}: peak memory", large.megabytes / small.megabytes, "x", at_most=15)
