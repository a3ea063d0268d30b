"""Lists what a build of shatter offers to scripts and programs, one fact a line.

    interface.py PROGRAM SCHEMA LIBRARY FOLDER

writes the lists into FOLDER, as a release does for `stored/`. interface_test.py takes the same
lists from today's build, and asks that no line has gone.
"""
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
CUBE = str(SAMPLES / "cube.obj")
SMALL_BAKE = ["bake", CUBE, "--shards", "3", "--frames", "4"]
EVERYTHING = ["--emit", "transforms,glb,skinned,html,gif,sheet,dust,events,hulls",
              "--target", "three,babylon,godot,unity,unreal"]
RUNS = {
    "bake": SMALL_BAKE,
    "bake-dense": [*SMALL_BAKE, *EVERYTHING],
    "bake-keyed": [*SMALL_BAKE, "--encoding", "keyed"],
    "bake-classic": [*SMALL_BAKE, "--encoding", "classic", *EVERYTHING],
    "bake-projectile": ["bake", str(SAMPLES / "scenes/window.toml"), "--frames", "2"],
    "fracture": ["fracture", CUBE, "--shards", "3", "--emit", "glb,sheet"],
    "sample": ["sample", CUBE, "--count", "10", "--formats", "csv,ply,bin,pcache"],
    "stress": ["stress", str(SAMPLES / "stress/bench.toml")],
    "pattern": ["pattern", "--shards", "3"],
    "inspect": ["inspect", CUBE, "--marks"],
}


@dataclass
class Build:
    program: str
    schema: str
    library: str
    scratch: Path

    def run(self, name: str) -> tuple[Path, Any]:
        """The output folder and the report of one of RUNS."""
        folder, report = self.scratch / name, self.scratch / f"{name}.report"
        if not report.exists():
            report.write_text(output_of(self.program, *RUNS[name], "-o", str(folder), "--json"))
        return folder, json.loads(report.read_text())


def output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed: {done.stdout}{done.stderr}")
    return done.stdout


def schema_facts(path: str, schema: dict[str, Any]) -> Iterator[str]:
    for form in schema.get("anyOf", []):
        yield from schema_facts(path, form)
    if "type" in schema and path:
        yield f"{path} takes {schema['type']}"
    for word in schema.get("enum", []):
        yield f"{path} takes {json.dumps(word)}"
    # A default in words may be worded anew, and a new feature may bring one of its own.
    literal = r'Default: (true|false|"[^"]*"|\[[^a-z]*\]|[-+.e0-9]+)(, or .*)?\.$'
    if default := re.search(literal, schema.get("description", "")):
        yield f"{path} defaults to {default[1]}"
    if "items" in schema:
        yield from schema_facts(f"{path}[]", schema["items"])
    for name, member in schema.get("properties", {}).items():
        yield from schema_facts(f"{path}.{name}".lstrip("."), member)


def recipe_keys(build: Build) -> Iterator[str]:
    yield from schema_facts("", json.loads(Path(build.schema).read_text()))


def flags(build: Build) -> Iterator[str]:
    listing = output_of(build.program, "--help").split("Commands:\n")[1].split("\n\n")[0]
    for command in re.findall(r"^  (\w+)", listing, re.MULTILINE):
        yield command
        text = output_of(build.program, command, "--help")
        for short, flag, value in re.findall(r"^  (?:(-\w), )?(--[\w-]+)( \S)?", text, re.M):
            for name in [short, flag] if short else [flag]:
                yield f"{command} {name}{' VALUE' if value else ''}"


def manifests_in(folder: Path) -> Iterator[dict[str, Any]]:
    for path in folder.glob("*.json"):
        document = json.loads(path.read_text())
        if isinstance(document, dict) and "files" in document:
            yield document


def files(build: Build) -> Iterator[str]:
    for name in RUNS:
        folder, _ = build.run(name)
        for path in folder.iterdir():
            yield f"{name} writes {path.name}"
        for manifest in manifests_in(folder):
            for key, file in manifest["files"].items():
                yield f"{name} lists {file} as {key}"


def key_paths(path: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield f"{path}.{name}"
            yield from key_paths(f"{path}.{name}", member)
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(f"{path}[]", item)


def manifest_keys(build: Build) -> Iterator[str]:
    for name in RUNS:
        folder, report = build.run(name)
        yield from key_paths(f"{name} report", report)
        for manifest in manifests_in(folder):
            yield from key_paths(f"{name} manifest", manifest)


def library(build: Build) -> Iterator[str]:
    for line in output_of("nm", "--dynamic", "--defined-only", build.library).splitlines():
        yield f"symbol {line.split()[-1]}"
    for name in re.findall(r"SONAME +(\S+)", output_of("objdump", "-p", build.library)):
        yield f"soname {name}"


def shader_facts(source: str) -> Iterator[str]:
    """Inputs, outputs, and the functions that the manual or an adapter's comments offer."""
    source = re.sub(r"//.*", "", source)
    declaration = r"^(in|out|uniform|varying) (?:highp )?(\w+) (\w+)"
    yield from map(" ".join, re.findall(declaration, source, re.MULTILINE))
    offered = ("Shatter\\w+|shatter(?:Fetch|Size|Open|Shard|Crack|Pose|Position|Direction|RestPose|"
               "Unpack|GlbPose|ObjPose|Dust\\w+)")
    for result, name, parameters in re.findall(rf"^(\w+) ({offered})\(([^)]*)\)", source, re.M):
        types = [" ".join(parameter.split()[:-1]) for parameter in parameters.split(",")]
        yield f"{result} {name}({', '.join(types)})"
    for name, body in re.findall(r"^struct (\w+) \{(.*?)\}", source, re.MULTILINE | re.DOTALL):
        for kind, member in re.findall(r"(\w+) (\w+);", body):
            shared = member in ("damaged", "shardCount", "frameCount", "fps")
            if name in ("ShatterPose", "FShatterVertex") or (name == "ShatterBake" and shared):
                yield f"{kind} {name}.{member}"


def shaders(build: Build) -> Iterator[str]:
    for name in "bake-dense", "bake-keyed", "bake-classic":
        for path in build.run(name)[0].iterdir():
            if path.suffix in (".vert", ".frag", ".glsl", ".gdshader", ".hlsl", ".ush"):
                for fact in shader_facts(path.read_text()):
                    yield f"{name} {path.name}: {fact}"


def adapters(build: Build) -> Iterator[str]:
    folder = build.run("bake-dense")[0]
    for engine in "three", "babylon":
        module = (folder / f"cube.{engine}.js").read_text()
        for name in re.findall(r"^export (?:async )?\w+ (\w+)", module, re.MULTILINE):
            yield f"{engine} exports {name}"
        owner = ""
        for line in (folder / f"cube.{engine}.d.ts").read_text().splitlines():
            if start := re.match(r"export (?:declare )?\w+ (\w+)", line):
                owner = start[1]
                yield f"{engine} declares {owner}"
            elif member := re.match(r"    ((?:[gs]et )?\w+)", line):
                yield f"{engine} declares {owner}: {member[1]}"
    script = (folder / "cube.gd").read_text()
    for kind, name in re.findall(r"^(?:@export )?(const|var|func) ([A-Za-z]\w*)", script, re.M):
        if name != "KEPT":
            yield f"godot has {kind} {name}"


LISTS: dict[str, Callable[[Build], Iterator[str]]] = {
    listing.__name__: listing
    for listing in (recipe_keys, flags, files, manifest_keys, library, shaders, adapters)
}


def main() -> None:
    program, schema, shared_library, folder = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        build = Build(program, schema, shared_library, Path(scratch))
        for name, listing in LISTS.items():
            lines = sorted(set(listing(build)))
            (Path(folder) / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    main()
