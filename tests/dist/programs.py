"""The packages that tests/dist/run has unpacked in $SHATTER_TEST_DIST, and how to run them."""
from __future__ import annotations

import hashlib
import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

UNPACKED = Path(os.environ["SHATTER_TEST_DIST"])
WINDOWS = UNPACKED / "run-windows"
LINUX = UNPACKED / "linux" / "shatter"
SAMPLES = UNPACKED / "linux" / "samples"


def run(program: Path, folder: Path, *arguments: object) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([str(word) for word in (program, *arguments)], cwd=folder, timeout=600,
                          stdin=subprocess.DEVNULL, capture_output=True)


def report_of(program: Path, folder: Path, *arguments: object) -> Any:
    done = run(program, folder, *arguments, "--json")
    assert done.returncode == 0, f"{arguments}: exit {done.returncode}: {done.stderr.decode()}"
    return json.loads(done.stdout)


def contents_of(folder: Path) -> dict[str, str]:
    """The hash of every file in the folder and below, hidden ones too."""
    return {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in folder.rglob("*") if path.is_file()}


def windows_path(path: Path) -> str:
    """Wine's drive Z is the whole file system."""
    return "Z:" + str(path).replace("/", "\\")


def wait_for(condition: Callable[[], object]) -> None:
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end, "it did not happen within two minutes"
        time.sleep(0.02)


class InScratchFolder(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
