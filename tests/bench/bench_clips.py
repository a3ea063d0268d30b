"""Converting an animation: its time, its memory and how they grow. And what variants share."""
from __future__ import annotations

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np

from harness import ROOT, Bench, Run

PIECES, FRAMES = 5000, 300
CORNERS = [[x, y, z] for x in (-0.1, 0.1) for y in (-0.1, 0.1) for z in (-0.1, 0.1)]
FACES = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3]


def write_tumbling(path: Path, pieces: int, frames: int) -> None:
    """A GLB of boxes that all swing and tumble, with a mesh each and a key on every frame."""
    random = np.random.default_rng(1)
    blob = bytearray()
    scene: dict[str, Any] = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": [],
                             "meshes": [], "nodes": [], "scenes": [{"nodes": list(range(pieces))}]}

    def accessor(values: Any, kind: str, dtype: str = "<f4") -> int:
        data = np.asarray(values, dtype).tobytes()
        index = len(scene["accessors"])
        scene["bufferViews"].append({"buffer": 0, "byteOffset": len(blob), "byteLength": len(data)})
        scene["accessors"].append({"bufferView": index, "count": len(values), "type": kind,
                                   "componentType": 5126 if dtype == "<f4" else 5125})
        blob.extend(data)
        return index

    seconds = np.arange(frames)[:, None] / 60
    times, faces = accessor(seconds, "SCALAR"), accessor(FACES, "SCALAR", "<u4")
    samplers: list[dict[str, Any]] = []
    channels = []
    for piece in range(pieces):
        shape = accessor(CORNERS * random.uniform(0.5, 1.5, 3), "VEC3")
        scene["meshes"].append({"primitives": [{"attributes": {"POSITION": shape},
                                                "indices": faces}]})
        scene["nodes"].append({"mesh": piece})
        places = random.uniform(-5, 5, 3) + np.sin(seconds * random.uniform(1, 4, 3))
        axis, angles = random.normal(size=3), seconds * random.uniform(1, 4)
        turns = np.hstack([np.sin(angles) * axis / np.linalg.norm(axis), np.cos(angles)])
        for target, values, kind in ("translation", places, "VEC3"), ("rotation", turns, "VEC4"):
            channels.append({"sampler": len(samplers), "target": {"node": piece, "path": target}})
            samplers.append({"input": times, "output": accessor(values, kind)})
    scene["animations"] = [{"samplers": samplers, "channels": channels}]
    scene["buffers"] = [{"byteLength": len(blob)}]
    text = json.dumps(scene).encode()
    text += b" " * (-len(text) % 4)
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(blob), len(text),
                                 b"JSON") + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob)


def convert(bench: Bench, pieces: int, frames: int) -> Run:
    path = bench.scratch / "tumbling.glb"
    write_tumbling(path, pieces, frames)
    done = bench.shatter("convert", path, "--max-texture-size", 16384)
    assert (done.report["shard_count"], done.report["frame_count"]) == (pieces, frames)
    return done


def run(bench: Bench) -> None:
    work = f"Converting {PIECES:,} pieces over {FRAMES} frames"
    usual = convert(bench, PIECES, FRAMES)
    bench.row(work, usual.seconds, "s", at_most=5)
    bench.row(f"{work}, memory", usual.megabytes, "MB", at_most=1000)
    for what, pieces, frames in ("pieces", 10 * PIECES, FRAMES), ("frames", PIECES, 10 * FRAMES):
        larger = convert(bench, pieces, frames)
        bench.row(f"Converting ten times the {what}", larger.seconds / usual.seconds, "x",
                  f"{larger.seconds:.1f} s", at_most=12)
        bench.row(f"Converting ten times the {what}, memory", larger.megabytes / usual.megabytes,
                  "x", f"{larger.megabytes:,.0f} MB", at_most=12)

    mesh = bench.given[0] if bench.given else ROOT / "samples" / "ornament.obj"
    one, eight = (bench.shatter("bake", mesh, "--shards", 1000, "--frames", 10, "--variants", count,
                                stage="fracture") for count in (1, 8))
    assert len(eight.report["variants"]) == 8
    bench.row("Cutting for eight variants, against one",
              eight.stages("fracture") / one.stages("fracture"), "x",
              f"{eight.seconds:.2f} s in all, against {8 * one.seconds:.2f} s for eight bakes",
              at_most=1.5)
