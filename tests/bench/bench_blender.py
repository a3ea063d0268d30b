"""A whole small bake beside Blender's Cell Fracture add-on and rigid bodies."""
from __future__ import annotations

from pathlib import Path

import meshes
from harness import ROOT, Bench


def run(bench: Bench) -> None:
    cube = ROOT / "samples" / "cube.obj"
    sites = meshes.write_sites(bench.scratch / "drop.sites",
                               meshes.sites_in_box(64, (-0.5, 0, -0.5), (0.5, 1, 0.5)))
    peer = bench.best("blender", "--background", "--factory-startup", "--python-exit-code", 1,
                      "--python", Path(__file__).parent / "peers" / "blender.py", "--", cube, sites,
                      512)
    ours = bench.shatter("bake", cube, "--sites", sites, "--frames", 512, "--explode", 0,
                         "--ground=-1")
    work = "cube, 64 shards dropped, 512 frames, whole process"
    bench.row(f"{work}: speed against Blender", peer.seconds / ours.seconds, "x",
              f"{ours.seconds:.3f} s against {peer.seconds:.1f} s", at_least=60)
    bench.row(f"{work}: peak memory", ours.megabytes, "MB",
              f"Blender {peer.megabytes:.0f} MB, with {peer.report['closed']} of "
              f"{peer.report['shards']} shards closed")
