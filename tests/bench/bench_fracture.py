"""The cutter beside Manifold and voro++, on the same meshes and sites."""
from __future__ import annotations

from pathlib import Path

import meshes
from harness import ROOT, Bench, Run

PEERS = Path(__file__).parent / "peers"


def fracture(bench: Bench, mesh: Path, sites: Path, threads: int) -> Run:
    return bench.shatter("fracture", mesh, "--sites", sites, "--name", "cut", "--threads", threads,
                         stage="fracture")


def against_manifold(bench: Bench, mesh: Path) -> None:
    out = bench.scratch / "out"
    bench.shatter("fracture", mesh, "--shards", 1000, "--name", "cut")
    sites = meshes.write_sites(bench.scratch / "mesh.sites",
                               meshes.largest_pivots(out / "cut.shards.json", 1000))
    peer = bench.best("node", PEERS / "manifold.mjs", mesh, sites)
    one, two = fracture(bench, mesh, sites, 1), fracture(bench, mesh, sites, 2)
    seconds = one.stages("fracture")
    work = f"{mesh.stem} ({peer.report['triangles']:,} triangles), 1,000 cells"
    bench.row(f"{work}: speed against manifold-3d, one thread", peer.report["seconds"] / seconds,
              "x", f"{seconds:.3f} s against {peer.report['seconds']:.1f} s",
              at_least=135 if peer.report["triangles"] >= 50_000 else None)
    bench.row(f"{work}: peak memory", one.megabytes, "MB", f"manifold-3d {peer.megabytes:.0f} MB",
              at_most=500)
    bench.row(f"{work}: two threads against one", seconds / two.stages("fracture"), "x",
              at_least=1.7)

    shards = meshes.read_objects(out / "cut.shards.obj")
    error = abs(meshes.volume(shards) / meshes.volume(meshes.read_objects(mesh)) - 1)
    bench.row(f"{work}: open shards", sum(not meshes.is_closed(shard) for shard in shards),
              f"of {len(shards)}", at_most=0)
    bench.row(f"{work}: volume error", error, "",
              f"manifold-3d {abs(peer.report['volume_error']):.1e}", at_most=1e-5)


def against_voro(bench: Bench) -> None:
    cube = ROOT / "samples" / "cube.obj"
    corners = [point for triangle in meshes.read_objects(cube)[0] for point in triangle]
    low, high = (tuple(pick(axis) for axis in zip(*corners)) for pick in (min, max))
    sites = meshes.write_sites(bench.scratch / "cube.sites", meshes.sites_in_box(10_000, low, high))
    voro = bench.best(bench.helper("voro_alone"), sites, *low, *high).report["seconds"]
    one, two = (fracture(bench, cube, sites, threads).stages("fracture") for threads in (1, 2))
    bench.row("cube, 10,000 cells: time against voro++ alone, one thread", one / voro, "x",
              f"{one:.3f} s against {voro:.3f} s", at_most=2)
    bench.row("cube, 10,000 cells: two threads against one", one / two, "x", at_least=1.7)


def run(bench: Bench) -> None:
    for mesh in bench.meshes(100_000):
        against_manifold(bench, mesh)
    against_voro(bench)
