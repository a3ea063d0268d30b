"""Each encoding's bytes, GPU memory and time, and the time that previews take."""
from __future__ import annotations

from PIL import Image

from harness import ROOT, Bench

CUBE = ROOT / "samples" / "cube.obj"
MOST_KILOBYTES = {"dense": None, "keyed": 32, "direct": None, "classic": 40}


def sizes(bench: Bench) -> None:
    for encoding, limit in MOST_KILOBYTES.items():
        report = bench.shatter("bake", CUBE, "--frames", 512, "--explode", 4,
                               "--encoding", encoding).report
        png = bench.scratch / "out" / report["files"]["texture"]
        work = f"cube, 64 shards, 512 frames, {encoding}"
        with Image.open(png) as image:
            bench.row(f"{work}: PNG", png.stat().st_size / 1000, "KB", at_most=limit)
            bench.row(f"{work}: GPU memory", 4 * image.width * image.height / 1000, "KB",
                      f"{image.width} by {image.height}")
        bench.row(f"{work}: largest error", 1000 * report["max_error"], "mm",
                  at_most=None if encoding == "classic" else 1)


def speed(bench: Bench) -> None:
    for encoding in "dense", "keyed", "direct":
        result = bench.shatter("bake", CUBE, "--shards", 1000, "--encoding", encoding,
                               stage="encode")
        encode, simulate = result.stages("encode"), result.stages("simulate")
        bench.row(f"cube, 1,000 shards, {encoding}: encoding against simulating", encode / simulate,
                  "x", f"{encode:.3f} s against {simulate:.2f} s", at_most=0.25)


def previews(bench: Bench) -> None:
    for mesh in bench.given or [ROOT / "samples" / "vase.obj"]:
        bench.shatter("bake", mesh, "--name", "shown")
        for kind in "sheet", "gif", "html":
            result = bench.shatter("preview", bench.scratch / "out" / "shown.json", "--emit", kind)
            bench.row(f"{mesh.stem}, default bake: {kind}", result.seconds, "s", at_most=3)


def run(bench: Bench) -> None:
    sizes(bench)
    speed(bench)
    previews(bench)
