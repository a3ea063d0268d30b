"""Buildings that come down, and things that bend."""
from __future__ import annotations

from harness import ROOT, Bench

PRESETS = ROOT / "samples" / "presets"


def buildings(bench: Bench) -> None:
    recipe = PRESETS / "building.toml"
    run = bench.shatter("bake", recipe, "--frames", 720)
    bench.row(f"the building, {run.report['shard_count']:,} shards: bake against its 12 s of play",
              run.seconds / 12, "x", f"{run.seconds:.1f} s", at_most=1)
    run = bench.shatter("bake", recipe, "--frames", 720, "--encoding", "keyed",
                        "--set", "part.0.fracture.0.shard_size=0.168",
                        "--set", "part.1.fracture.0.size=[0.28,0.14,0.2]")
    work = f"the building, {run.report['shard_count']:,} shards"
    bench.row(f"{work}: whole bake", run.seconds, "s", at_most=60)
    bench.row(f"{work}: peak memory", run.megabytes, "MB", at_most=2048)


def bending(bench: Bench) -> None:
    for name in ("reinforced_pillar", "windscreen", "drum"):
        run = bench.shatter("bake", PRESETS / f"{name}.toml")
        bench.row(f"preset {name}: whole bake", run.seconds, "s", at_most=3)
    run = bench.shatter("bake", PRESETS / "drum.toml", "--shards", 1000)
    bench.row("a dented drum of 1,000 shards: whole bake", run.seconds, "s", at_most=15)


def run(bench: Bench) -> None:
    bending(bench)
    buildings(bench)
