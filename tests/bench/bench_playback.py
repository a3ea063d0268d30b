"""What a bake costs to draw: each encoding's vertex shader, levels of detail, and culling.

The shaders run on Mesa's software renderer. It is not a GPU: it takes both sides of every branch,
and pays for each fetch alike, whether or not its address had to wait for another.
"""
from __future__ import annotations

import json
import math
from pathlib import Path

from PIL import Image

from harness import ROOT, Bench, run_process

HERE = Path(__file__).parent
SHARDS = 64
PLAIN = ("bake", ROOT / "samples" / "cube.obj", "--shards", SHARDS, "--explode", 4)
EVERY_FEATURE = ("--set", "bonds.strength=2e4", "--set", "shrink.duration=0.5",
                 "--set", "output.hide_cracks=true")
MOST_TIMES_PLAIN = {"direct": 1.6, "unpacked": 1.6, "dense": 5.0}


def fetches(png: Path, encoding: str) -> tuple[int, int]:
    """For a vertex of the costliest shard: the texels read, and those that wait for another."""
    if encoding == "classic":
        return 4 + 5, 2 + 5  # the checks; then the rest position and two frames
    with Image.open(png) as image:
        texels = image.tobytes()

    def word(address: int) -> int:
        return int.from_bytes(texels[4 * address:4 * address + 3], "little")

    if encoding == "direct":
        wide, chunks, scales = (bool(word(1) & flag) for flag in (1, 2, 4))
        pivots = chunks + (scales or not chunks)
        return 1 + 8 + 4 * wide + pivots + 3 * scales + bool(word(7)), 0
    flags, shards = word(2), word(3)
    if encoding == "unpacked":
        return 5 + 2 * bool(flags & 8) + bool(flags & 32), 0
    planes = 4 + bool(flags & 2) + bool(flags & 4)
    count = 9 + 4 + 3 + 2 * planes  # header, pivot, track, two poses
    count += 4 * bool(flags & 8) + (5 + 4 * bool(flags & 8)) * bool(flags & 16) + bool(flags & 32)
    if encoding == "keyed":
        keys = max(word(16 + 5 * shards + shard) & 131071 for shard in range(shards))
        count += math.ceil(math.log2(max(keys - 1, 1))) + 2 + 3  # search, two frames, gravity
    return count, count - 1  # Every address waits for the marker, which says which way is up.


def unpacked_files(bench: Bench, png: Path, label: str) -> tuple[Path, Path]:
    """The vertex shader and the texels that an adapter draws with once it has unpacked `png`."""
    shader, floats = bench.scratch / "unpacked.vert", bench.scratch / "unpacked.floats"
    made = bench.best("node", HERE / "unpack.mjs", png, floats,
                      by=lambda run: run.report["milliseconds"]).report
    bench.row(f"{label}: unpacking keyed in JavaScript", made["milliseconds"], "ms",
              f"{png.stat().st_size / 1000:.0f} KB to {made['bytes'] / 1000:.0f} KB on the GPU")
    main, pose, unpacked = ((ROOT / "shaders" / name).read_text() for name in (
        "playback/default.vert", "playback/pose.glsl", "engines/unpacked.glsl"))
    shader.write_text(main.replace("#include <decoder>", made["constants"] + pose + unpacked))
    return shader, floats


def vertex_costs(bench: Bench, label: str, *flags: str) -> None:
    out = bench.scratch / "costs"
    files = {}
    for encoding in "direct", "dense", "keyed", "classic":
        run_process(bench.program, *PLAIN, *flags, "--encoding", encoding, "--name", encoding,
                    "-o", out)
        files[encoding] = out / f"{encoding}.vert", out / f"{encoding}.png"
    files["unpacked"] = unpacked_files(bench, out / "keyed.png", label)
    Image.new("RGBA", (128, 2 * SHARDS), (40, 90, 160, 255)).save(out / "plain.png")
    shaders = {"plain": (HERE / "peers" / "plain_vat.vert", out / "plain.png"), **files}
    words = [word for name, paths in shaders.items() for word in (name, *paths)]
    times = run_process(bench.helper("vertex_cost"), SHARDS, *words).report
    for name in files:
        count, waiting = fetches(out / f"{'keyed' if name == 'unpacked' else name}.png", name)
        bench.row(f"{label}: a vertex of {name} against plain_vat.vert, on Mesa, not a GPU",
                  times[name] / times["plain"], "x",
                  f"{times[name]:.0f} ns against {times['plain']:.0f}; {count} fetches, of which "
                  f"{waiting} depend on others", at_most=MOST_TIMES_PLAIN.get(name))


def blended_vertex_costs(bench: Bench) -> None:
    """The vertices of a bent bar, against those of the same bar when it is brittle."""
    out = bench.scratch / "costs"
    recipe = ROOT / "tests" / "encode" / "sagging_bar.toml"
    for encoding in "direct", "dense", "keyed":
        for name, flags in ("bent", ()), ("brittle", ("--set", "material.ductility=0")):
            run_process(bench.program, "bake", recipe, *flags, "--encoding", encoding,
                        "--name", name, "-o", out)

        def nanoseconds(name: str, blended: bool) -> float:
            lines = (out / f"{name}.obj").read_text().splitlines()
            uvs = [line.split()[1:] for line in lines if line.startswith("vt ")]
            chosen = [f"{u} {v}\n" for u, v in uvs if (float(u) < 0 if blended else float(u) == 0)]
            (out / "uvs.txt").write_text("".join(chosen))
            return float(run_process(bench.helper("vertex_cost"), out / "uvs.txt", name,
                                     out / f"{name}.vert", out / f"{name}.png").report[name])

        rigid = nanoseconds("brittle", False)
        for kind, blended in ("a blended", True), ("an unblended", False):
            cost = nanoseconds("bent", blended)
            bench.row(f"{encoding}: {kind} vertex of a bent bar against a rigid one, on Mesa",
                      cost / rigid, "x", f"{cost:.0f} ns against {rigid:.0f}")


def volume_error(obj: Path, volumes: list[float]) -> float:
    """The errors of the shards' volumes in a merged OBJ, added up, as a share of the whole."""
    points: list[list[float]] = []
    shards: list[int] = []
    found = [0.0] * len(volumes)
    for line in obj.read_text().splitlines():
        keyword, *words = line.split()
        if keyword == "v":
            points.append([float(word) for word in words[:3]])
        elif keyword == "vt":
            shards.append(int(float(words[1]) * len(volumes)))
        elif keyword == "f":
            a, b, c = (points[int(word.split("/")[0]) - 1] for word in words)
            found[shards[int(words[0].split("/")[1]) - 1]] += sum(
                a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3)) / 6
    return sum(abs(mine - true) for mine, true in zip(found, volumes)) / sum(volumes)


def levels(bench: Bench) -> None:
    budgets = 8000, 2500
    for mesh in bench.meshes(100_000):
        bake = "bake", mesh, "--shards", 24, "--name", "levels"
        plain = bench.shatter(*bake)
        light = bench.shatter(*bake, "--lods", ",".join(map(str, budgets)))
        bench.row(f"{mesh.stem}, 24 shards: time added by two levels",
                  light.seconds - plain.seconds, "s", f"to {plain.seconds:.2f} s", at_most=2)
        manifest = json.loads((bench.scratch / "out" / "levels.json").read_text())
        volumes = [shard["volume"] for shard in manifest["shards"]]
        for number, (budget, level) in enumerate(zip(budgets, manifest["lods"]), 1):
            work = f"{mesh.stem}, {budget} triangles"
            bench.row(f"{work}: budget used", 100 * level["triangle_count"] / budget, "%",
                      f"strays by {level['max_deviation']:.3g} m", at_least=70, at_most=100)
            obj = bench.scratch / "out" / manifest["files"][f"lod{number}"]
            bench.row(f"{work}: volume errors", 100 * volume_error(obj, volumes), "%", at_most=8)


def culling(bench: Bench) -> None:
    wall = ROOT / "samples" / "scenes" / "brick_wall.toml"
    culled = run_process(bench.program, "bake", wall, "--cull", "-o", bench.scratch / "out",
                         "--json").report
    boxes = 12 * culled["shard_count"]  # Fewer than a whole skin takes.
    bench.row("brick wall: triangles left by --cull, against a plain box for each brick",
              100 * culled["triangle_count"] / boxes, "%",
              f"{culled['triangle_count']} of {boxes}", at_most=50)


def run(bench: Bench) -> None:
    vertex_costs(bench, "loose shards")
    vertex_costs(bench, "chunks, shrinking and hidden cracks", *EVERY_FEATURE)
    blended_vertex_costs(bench)
    levels(bench)
    culling(bench)
