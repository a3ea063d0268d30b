"""Runs the benchmarks: each bench_TOPIC.py here has a function `run(bench)`."""
from __future__ import annotations

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Bench


def main() -> int:
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    known = [file.stem.removeprefix("bench_") for file in files]
    parser = argparse.ArgumentParser(prog="tests/bench/run", description="Times shatter beside its "
                                     "peers. Exits with 1 if a figure misses its target.")
    parser.add_argument("topics", nargs="*", help=f"of {', '.join(known)}; all by default")
    parser.add_argument("--mesh", type=Path, action="append", default=[],
                        help="a mesh to use in place of the generated one; may be repeated")
    parser.add_argument("--repeats", type=int, default=5, help="runs to take the fastest of")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    arguments = parser.parse_args()
    for topic in set(arguments.topics) - set(known):
        parser.error(f"there is no topic named {topic}")

    with tempfile.TemporaryDirectory(prefix="shatter-bench-") as scratch:
        bench = Bench(arguments.build.resolve(), Path(scratch), arguments.repeats,
                      [mesh.resolve() for mesh in arguments.mesh])
        for topic in arguments.topics or known:
            print(f"\n## {topic}\n\n| Work | Result | Target | Detail |\n|---|---|---|---|")
            importlib.import_module(f"bench_{topic}").run(bench)
    for work in bench.misses:
        print(f"missed: {work}", file=sys.stderr)
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
