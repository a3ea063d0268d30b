"""The studio: what it adds to a bake between a drag and the picture, and that it does not grow."""
from __future__ import annotations

from pathlib import Path

from harness import ROOT, Bench, run_process


def run(bench: Bench) -> None:
    preset = (ROOT / "samples" / "presets" / "wall.toml").read_text()
    recipe = bench.scratch / "wall.toml"
    recipe.write_text(preset.replace('"../wall.obj"', f"'{ROOT / 'samples' / 'wall.obj'}'")
                      + '\n[[force]]\ntype = "explosion"\n'
                      + "at = [-1, 1, 0.1]\nradius = 0.8\nspeed = 6\n")
    found = run_process("env", f"SHATTER={bench.program}", "node",
                        Path(__file__).with_name("studio.mjs"), recipe).report

    bench.row("Studio, the wall preset: from letting go of a charge to its motion on screen, "
              "beyond simulating and encoding", found["added"], "s",
              f"the median of {found['drags']} drags, which took {found['total']:.3f} s in all; "
              f"{found['drawing']:.3f} s of it is a draft picture with no GPU", at_most=0.15)
    for name, key in (("program", "program_megabytes"), ("page's script", "page_megabytes")):
        before, after = found[key]
        bench.row(f"Studio: memory of the {name} after a hundred more quick edits", after / before,
                  "x", f"{before:.1f} MB, then {after:.1f} MB", at_most=1.15)
    bench.row("Studio: objects on the GPU after them", found["gpu_objects"][1]
              / found["gpu_objects"][0], "x", f"{found['gpu_objects'][1]} objects", at_most=1)
