"""Runs clang-tidy on C++ files, with the sources of each folder as one translation unit.

Most of clang-tidy's time goes on library headers, which this way it reads once a folder. A pass is
remembered by the content of all that went into it, so it holds for any clone.
"""
from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
        "--checks=-bugprone-suspicious-include"]


@dataclass
class Unit:
    sources: list[Path] = field(default_factory=list)
    flags: dict[tuple[str, ...], None] = field(default_factory=dict)  # an ordered set

    def arguments(self) -> list[str]:
        return [word for flag in self.flags for word in flag]


def parsing_flags(command: str) -> list[tuple[str, ...]]:
    """The flags of a compile command that change how the source is read."""
    words = shlex.split(command)
    flags: list[tuple[str, ...]] = []
    for word, following in zip(words, words[1:]):
        if word == "-isystem":
            flags.append((word, following))
        elif word.startswith(("-I", "-D", "-std=")):
            flags.append((word,))
    return flags


def compile_commands(build: Path) -> dict[Path, str]:
    """By source, also where the build compiles it as part of a unity file."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        sources = [str(file)]
        if file.parent.name == "Unity":
            sources = re.findall(r'#include "(.*)"', file.read_text())
        commands.update({Path(source).resolve(): entry["command"] for source in sources})
    return commands


def windows_flags() -> list[tuple[str, ...]] | None:
    """The flags that read a source as the compiler for Windows does, if that is installed."""
    for headers in Path("/usr/lib/gcc/x86_64-w64-mingw32").glob("*-posix/include/c++"):
        return [("--target=x86_64-w64-mingw32",), ("-isystem", str(headers)),
                ("-isystem", str(headers / "x86_64-w64-mingw32")), ("-idirafter", "/usr/include")]
    return None


def units_of(build: Path, files: list[Path]) -> list[Unit]:
    """One unit a folder, but a program's entry point stands alone."""
    commands = compile_commands(build)
    fallback = f"c++ -std=c++20 -I{shlex.quote(str(ROOT / 'include'))} " \
               f"-I{shlex.quote(str(ROOT / 'src'))} -I{shlex.quote(str(ROOT / 'tests'))} -c"
    units: dict[Path, Unit] = defaultdict(Unit)
    for source in files:
        system = windows_flags() if source.parent.name == "win32" else []
        if system is None:
            print(f"{source.relative_to(ROOT)}: left out until scripts/dist installs its compiler")
            continue
        text = source.read_text()
        alone = "\nint main(" in text or "LLVMFuzzerTestOneInput(" in text
        unit = units[source if alone else source.parent]
        unit.sources.append(source)
        unit.flags.update(dict.fromkeys(parsing_flags(commands.get(source, fallback)) + system))
    return list(units.values())


def fingerprint(source: Path, arguments: list[str], tool: bytes) -> str | None:
    """A hash of the tool, its settings and every file that `source` includes."""
    listed = subprocess.run(["c++", "-M", "-MT", "unit", *arguments, str(source)],
                            capture_output=True, text=True)
    if listed.returncode != 0:
        return None
    digest = hashlib.sha256(tool + (ROOT / ".clang-tidy").read_bytes())
    digest.update(" ".join(arguments).replace(str(ROOT), "").encode())
    for path in shlex.split(listed.stdout.replace("\\\n", " "))[2:]:
        digest.update(path.replace(str(ROOT), "").encode() + Path(path).read_bytes())
    return digest.hexdigest()


def passes(unit: Unit, build: Path, cache: Path, tool: bytes) -> bool:
    source = build / "tidy" / "_".join(unit.sources[0].relative_to(ROOT).parts)
    source.write_text("".join(f'#include "{path}"\n' for path in unit.sources))
    known = fingerprint(source, unit.arguments(), tool)
    if known and (cache / known).exists():
        return True
    done = subprocess.run([*TIDY, str(source), "--", *unit.arguments()],
                          capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    elif known:
        (cache / known).touch()
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("cache", type=Path, help="where passes are remembered")
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()

    build = args.build.resolve()
    for folder in (build / "tidy", args.cache):
        folder.mkdir(parents=True, exist_ok=True)
    tool = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]
    units = units_of(build, [path.resolve() for path in args.files if path.suffix == ".cpp"])
    units.sort(key=lambda unit: -len(unit.sources))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: passes(unit, build, args.cache, tool), units))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
