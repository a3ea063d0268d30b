"""Batches: how fast what is up to date is skipped, and what a second job gains."""
from __future__ import annotations

from harness import ROOT, Bench

RECIPES = 100


def run(bench: Bench) -> None:
    recipes = bench.scratch / "recipes"
    recipes.mkdir()
    mesh = bench.given[0].resolve() if bench.given else ROOT / "samples" / "vase.obj"
    for seed in range(RECIPES):
        (recipes / f"asset_{seed}.toml").write_text(
            f"input = '{mesh}'\nseed = {seed}\nfracture = [{{ shards = 16 }}]\n"
            "simulation.frames = 60\nforce = [{ type = 'explosion' }]\n")

    one, two = (bench.shatter("batch", recipes, "--force", "--jobs", jobs, "--threads", jobs)
                for jobs in (1, 2))
    bench.row(f"Batch of {RECIPES} bakes of {mesh.stem}, two jobs against one, a thread each",
              one.seconds / two.seconds, "x", f"{two.seconds:.2f} s against {one.seconds:.2f} s",
              at_least=1.7)

    again = bench.shatter("batch", recipes)
    assert again.report["skipped"] == RECIPES
    bench.row(f"Skipping {RECIPES} recipes that are up to date", again.seconds, "s",
              f"{two.seconds / again.seconds:.0f} times sooner than baking them", at_most=1)
