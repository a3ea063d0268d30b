"""Each encoding's bytes, GPU memory, fetches and time, and the time that previews take."""
from __future__ import annotations

import math

from PIL import Image

from harness import ROOT, Bench

CUBE = ROOT / "samples" / "cube.obj"
MOST_KILOBYTES = {"dense": None, "keyed": 32, "classic": 40}


def most_fetches(image: Image.Image, encoding: str) -> int:
    """The texels that the decoder reads for a vertex of the costliest shard."""
    if encoding == "classic":
        return 4 + 5  # the checks; then the rest position and two frames
    texels = image.tobytes()

    def word(address: int) -> int:
        return int.from_bytes(texels[4 * address:4 * address + 3], "little")

    flags, shards = word(2), word(3)
    planes = 4 + bool(flags & 2) + bool(flags & 4)
    fetches = 9 + 4 + 3 + 2 * planes  # header, pivot, track, two poses
    fetches += 4 * bool(flags & 8) + 9 * bool(flags & 16) + bool(flags & 32)
    if encoding == "keyed":
        keys = max(word(16 + 5 * shards + shard) & 131071 for shard in range(shards))
        fetches += math.ceil(math.log2(max(keys - 1, 1))) + 2 + 3  # search, two frames, gravity
    return fetches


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
            bench.row(f"{work}: fetches a vertex", most_fetches(image, encoding), "at most")
        bench.row(f"{work}: largest error", 1000 * report["max_error"], "mm",
                  at_most=None if encoding == "classic" else 1)


def speed(bench: Bench) -> None:
    for encoding in "dense", "keyed":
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
