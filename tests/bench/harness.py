"""What every benchmark needs: running programs, meshes to run them on, and the table of results."""
from __future__ import annotations

import json
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable

import meshes

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Run:
    """One finished process."""

    seconds: float  # wall clock
    megabytes: float  # peak resident memory
    report: dict[str, Any]  # the JSON object that it printed, if any

    def stages(self, *names: str) -> float:
        """The seconds that shatter reports for these stages together."""
        return float(sum(self.report["seconds"][name] for name in names))


def run_process(*command: object) -> Run:
    """Runs a command to its end. GNU time keeps this script's own memory out of the peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        words = ["time", "-f", "%M", "-o", peak.name, *map(str, command)]
        start = time.perf_counter()
        done = subprocess.run(words, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise RuntimeError(f"{' '.join(words[5:])} failed:\n{done.stdout}{done.stderr}")
        megabytes = int(peak.read()) / 1024
    opening = ("\n" + done.stdout).find("\n{")
    report = json.JSONDecoder().raw_decode(done.stdout[opening:])[0] if opening >= 0 else {}
    return Run(seconds, megabytes, report)


@dataclass
class Bench:
    build: Path
    scratch: Path  # removed when the benchmarks end
    repeats: int
    given: list[Path]  # the meshes named on the command line
    misses: list[str] = field(default_factory=list)

    @property
    def program(self) -> Path:
        return self.build / "shatter"

    def helper(self, name: str) -> Path:
        """The program built from NAME.cpp in this folder."""
        return self.build / "tests" / "bench" / name

    def best(self, *command: object, by: Callable[[Run], float] = lambda run: run.seconds) -> Run:
        """The fastest of several runs; a run of over ten seconds is not repeated."""
        runs = [run_process(*command)]
        while len(runs) < self.repeats and runs[0].seconds < 10:
            runs.append(run_process(*command))
        return min(runs, key=by)

    def shatter(self, *arguments: object, stage: str | None = None) -> Run:
        """Runs a command that writes into scratch/out. With `stage`, picks the run by its time."""
        return self.best(self.program, *arguments, "-o", self.scratch / "out", "--json", "--quiet",
                         by=lambda run: run.stages(stage) if stage else run.seconds)

    def ring(self, triangles: int) -> Path:
        """A closed, concave mesh with a hole and about this many triangles."""
        path = self.scratch / f"ring_{triangles}.obj"
        if not path.exists():
            meshes.write_ring(path, triangles)
        return path

    def meshes(self, triangles: int) -> list[Path]:
        """The meshes named on the command line, or else a ring of this size."""
        return self.given or [self.ring(triangles)]

    def row(self, work: str, value: float, unit: str, note: str = "", *,
            at_least: float | None = None, at_most: float | None = None) -> None:
        """Prints one figure, and remembers it if it misses its target."""
        target, missed = "", False
        if at_least is not None:
            target, missed = f">= {at_least:g}", value < at_least
        if at_most is not None:
            target, missed = f"{target} <= {at_most:g}".strip(), missed or value > at_most
        if missed:
            self.misses.append(work)
        figure = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
        print(f"| {work} | {figure} {unit} | {target}{' MISSED' * missed} | {note} |", flush=True)
