"""What must hold of any bake, read from its files with none of the program's code."""
from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

import numpy as np


def read_corners(path: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The position, UV and normal of each corner of each triangle."""
    rows: dict[str, list[list[str]]] = {"v": [], "vt": [], "vn": [], "f": []}
    for line in path.read_text().splitlines():
        keyword, *words = line.replace("/", " ").split() or [""]
        rows.get(keyword, []).append(words)
    faces = np.array(rows["f"], dtype=int).reshape(-1, 3, 3) - 1
    positions, uvs, normals = (np.array(rows[key], dtype=float)[faces[:, :, column], :3]
                               for column, key in enumerate(["v", "vt", "vn"]))
    return positions, uvs, normals


def open_shards(positions: np.ndarray, shard: np.ndarray) -> int:
    """How many shards have an edge that is walked more often one way than the other."""
    keys = np.column_stack([positions.reshape(-1, 3) + 0.0, shard.repeat(3)])
    places, tails = np.unique(keys, axis=0, return_inverse=True)
    tails = tails.reshape(-1, 3)
    heads = np.roll(tails, -1, axis=1)
    edges, index = np.unique(np.minimum(tails, heads) * len(places) + np.maximum(tails, heads),
                             return_inverse=True)
    unbalanced = edges[np.bincount(index.ravel(), np.sign(heads - tails).ravel()) != 0]
    return len(np.unique(places[unbalanced // len(places), 3]))


def solid_faults(manifest: dict[str, Any], obj: Path, whole: float | None) -> list[str]:
    positions, uvs, normals = read_corners(obj)
    count = manifest["shard_count"]
    shard = np.floor(uvs[:, 0, 1] * count).astype(int)
    pivots = np.array([each["pivot"] for each in manifest["shards"]])
    volumes = np.bincount(shard, np.linalg.det(positions - pivots[shard, None]) / 6, count)
    stated = np.array([each["volume"] for each in manifest["shards"]])
    vectors = np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0])
    areas = np.linalg.norm(vectors, axis=1)
    inward = (uvs[:, 0, 0] > 0) & ((vectors * normals.sum(axis=1)).sum(axis=1) < 0)
    found = {
        "shards are not closed": open_shards(positions, shard) > 0,
        "shards have no volume": (volumes <= 0).any(),
        "the manifest's volumes differ": np.abs(stated - volumes).sum() > 1e-3 * volumes.sum(),
        "volume is lost or doubled": whole is not None and abs(stated.sum() / whole - 1) > 1e-4,
        "normals are not of unit length": (abs(np.linalg.norm(normals, axis=2) - 1) > 0.01).any(),
        "cut faces point inward": areas[inward].sum() > 0.003 * areas.sum(),
    }
    return [fault for fault, is_found in found.items() if is_found]


def faults_of(path: Path, is_shell: bool, whole: float | None) -> list[str]:
    """`path` is a manifest, and `whole` the volume of the model if that is known."""
    for file in path.parent.iterdir():
        is_text = file.suffix in (".json", ".obj", ".csv", ".vert")
        if is_text and re.search(rb"\b(nan|NaN|inf)\b", file.read_bytes()):
            return [f"NaN or infinity in {file.name}"]
    manifest = json.loads(path.read_text())
    pairs = [frozenset(bond["shards"]) for bond in manifest["bonds"]]
    faults = []
    if len(set(pairs)) < len(pairs) or any(len(pair) != 2 for pair in pairs):
        faults.append("bonds are not distinct pairs of shards")
    if manifest["max_error"] > manifest.get("tolerance", np.inf):
        faults.append("playback is past its tolerance")
    if manifest.get("exact_shards", True) and not is_shell:
        faults += solid_faults(manifest, path.parent / manifest["files"]["obj"], whole)
    return faults
