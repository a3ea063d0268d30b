"""Holds each module of src/ to the modules that its CMakeLists.txt declares under USES.

It also keeps the system's own headers inside `platform`, and asks for a tests folder a module.
"""
from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)[>"]', re.MULTILINE)
SYSTEM_HEADER = re.compile(r"(sys|linux|arpa|netinet)/.*|csignal|filesystem|fstream|"
                           r"(dirent|dlfcn|fcntl|fnmatch|glob|io|netdb|poll|pthread|sched|signal|"
                           r"spawn|strings|termios|unistd|windows)\.h")


def declared_uses(module: Path) -> set[str] | None:
    """None for a folder that is no module, and so may use any."""
    call = re.search(r"shatter_module\(([^)]*)\)", (module / "CMakeLists.txt").read_text())
    if call is None:
        return None
    return set(call[1].partition("USES")[2].partition("LINK")[0].split())


def faults_in(root: Path) -> Iterator[str]:
    modules = {path.parent.name for path in root.glob("src/*/CMakeLists.txt")}
    for folder in [*(root / "src" / name for name in sorted(modules)), root / "cli"]:
        uses = declared_uses(folder)
        if uses is not None and not any((root / "tests" / folder.name).glob("*_test.cpp")):
            yield f"tests/{folder.name}: the module has no tests of its own"
        for source in sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")]):
            place = source.relative_to(root)
            for bracket, header in INCLUDE.findall(source.read_text()):
                owner = header.partition("/")[0]
                if bracket == "<" and folder.name != "platform" and SYSTEM_HEADER.fullmatch(header):
                    yield f"{place}: <{header}> belongs in src/platform"
                if owner == "..":
                    yield f"{place}: name {header} from src/"
                if uses is not None and owner in modules - uses - {folder.name}:
                    yield f"{place}: includes {header}, but {folder.name} does not declare {owner}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    faults = list(faults_in(root))
    print(*faults, sep="\n", end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
