"""Surface sampling: its time before writing, and how its memory grows."""
from __future__ import annotations

from pathlib import Path

from harness import Bench, Run


def sample(bench: Bench, mesh: Path, count: int, *flags: object) -> Run:
    return bench.shatter("sample", mesh, "--count", count, "--formats", "bin", *flags,
                         stage="sample")


def run(bench: Bench) -> None:
    for mesh in bench.meshes(100_000):
        one, two, four = (sample(bench, mesh, millions * 1_000_000) for millions in (1, 2, 4))
        bench.row(f"{mesh.stem}, a million samples: time before writing",
                  one.stages("read", "sample"), "s", f"{one.stages('read'):.3f} s of it is reading",
                  at_most=0.3)
        first, later = two.megabytes - one.megabytes, (four.megabytes - two.megabytes) / 2
        bench.row(f"{mesh.stem}: memory per million samples, from 2 to 4 against from 1 to 2",
                  later / first, "x", f"{later:.0f} MB against {first:.0f} MB", at_most=1.1)
        bench.row(f"{mesh.stem}, 100,000 samples with blue noise",
                  sample(bench, mesh, 100_000, "--blue-noise").stages("sample"), "s")
