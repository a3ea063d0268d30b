"""Nothing that a release offered has gone: interface_test.py PROGRAM SCHEMA LIBRARY."""
import sys
import tempfile
from pathlib import Path

from interface import LISTS, Build


def main() -> None:
    gone = []
    with tempfile.TemporaryDirectory() as scratch:
        build = Build(sys.argv[1], sys.argv[2], sys.argv[3], Path(scratch))
        for name, listing in LISTS.items():
            today = set(listing(build))
            stored = sorted(Path(__file__).parent.glob(f"stored/*/interface/{name}.txt"))
            assert stored, f"no release has a list of {name}"
            for path in stored:
                release = path.parents[1].name
                gone += [f"{release}, {name}: {line}" for line in path.read_text().splitlines()
                         if line not in today]
    if gone:
        sys.exit("These were released, and are gone:\n  " + "\n  ".join(gone))


main()
