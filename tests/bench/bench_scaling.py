"""How time and memory grow with the job, and the largest job that is promised."""
from __future__ import annotations

from harness import Bench, Run


def bake(bench: Bench, triangles: int, cells: int, frames: int) -> Run:
    return bench.shatter("bake", bench.ring(triangles), "--shards", cells, "--frames", frames)


def run(bench: Bench) -> None:
    stages = ("fracture", "encode", "write")
    base = bake(bench, 50_000, 300, 240)
    for grown, job in {"triangles": (500_000, 300, 240), "cells": (50_000, 3000, 240),
                       "frames": (50_000, 300, 2400)}.items():
        large = bake(bench, *job)
        bench.row(f"ten times the {grown}: time to fracture, encode and write",
                  large.stages(*stages) / base.stages(*stages), "x", at_most=15)
        bench.row(f"ten times the {grown}: peak memory", large.megabytes / base.megabytes, "x",
                  at_most=15)

    largest = bake(bench, 1_000_000, 10_000, 240)
    work = "a million triangles, 10,000 cells, 240 frames"
    detail = ", ".join(f"{stage} {time:.1f} s" for stage, time in largest.report["seconds"].items())
    bench.row(f"{work}: whole bake", largest.seconds, "s", detail, at_most=120)
    bench.row(f"{work}: peak memory", largest.megabytes, "MB", at_most=2048)
