"""Reading a large GLB beside assimp, and how a cut along a drawing grows with its points."""
from __future__ import annotations

import ctypes
import ctypes.util
import time
from pathlib import Path

from harness import ROOT, Bench


def assimp_seconds(path: Path) -> float:
    """Its import alone, with no processing and no copy into a mesh of ours."""
    assimp = ctypes.CDLL(ctypes.util.find_library("assimp"))
    assimp.aiImportFile.restype = ctypes.c_void_p
    start = time.perf_counter()
    scene = assimp.aiImportFile(bytes(path), 0)
    seconds = time.perf_counter() - start
    if not scene:
        raise RuntimeError(f"assimp cannot read {path}")
    assimp.aiReleaseImport(ctypes.c_void_p(scene))
    return seconds


def zigzag_seconds(bench: Bench, points: int) -> float:
    line = " ".join(f"{104 * i / points - 2:.5f},{50 + 10 * (i % 2)}" for i in range(points + 1))
    drawing = bench.scratch / f"zigzag_{points}.svg"
    drawing.write_text(f"<svg viewBox='0 0 100 100'><polyline points='{line}'/></svg>")
    return bench.shatter("fracture", ROOT / "samples/cube.obj", "--pattern", "cutter",
                         "--set", f"fracture.0.drawing={drawing}").seconds


def run(bench: Bench) -> None:
    bench.shatter("fracture", bench.ring(1_000_000), "--shards", 1, "--emit", "glb",
                  "--name", "big")
    glb = (bench.scratch / "out/big.shards.glb").rename(bench.scratch / "big.glb")
    ours = bench.shatter("fracture", glb, "--shards", 1, stage="read").stages("read")
    theirs = min(assimp_seconds(glb) for _ in range(bench.repeats))
    bench.row("a GLB of a million triangles: time to read, over assimp's", ours / theirs, "x",
              f"{ours:.2f} s and {theirs:.2f} s", at_most=2)

    small, large = (zigzag_seconds(bench, points) for points in (2_000, 20_000))
    bench.row("ten times the points of a drawing: time", large / small, "x",
              f"{small:.2f} s and {large:.2f} s", at_most=18)
