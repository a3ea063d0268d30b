"""Times one bake on the packaged programs and the ordinary build: bench_packages.py PROGRAM."""
from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from programs import LINUX, SAMPLES, WINDOWS

ROUNDS = 5
BAKE = ["bake", str(SAMPLES / "statue.obj"), "--shards", "1000", "--frames", "240",
        "--explode", "4", "--quiet"]


def seconds_of(program: Path, folder: str) -> tuple[float, float]:
    """On the clock, and of the processor."""
    start = time.perf_counter()
    process = subprocess.Popen([program, *BAKE], cwd=folder, stdin=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, f"{program} failed"
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def main() -> None:
    programs = {"ordinary": Path(sys.argv[1]), "Linux package": LINUX, "Windows package": WINDOWS}
    with tempfile.TemporaryDirectory() as folder:
        rounds = [{name: seconds_of(program, folder) for name, program in programs.items()}
                  for _ in range(ROUNDS)]
    best = {name: [min(times[name][kind] for times in rounds) for kind in (0, 1)]
            for name in programs}
    for name, base, target in (("Linux package", "ordinary", 1.0),
                               ("Windows package", "Linux package", 1.5)):
        (clock, processor), (base_clock, base_processor) = best[name], best[base]
        print(f"{name}: {clock:.2f} s, {clock / base_clock:.2f} times the {base} "
              f"({processor / base_processor:.2f} in processor time); the target is {target}")


if __name__ == "__main__":
    main()
