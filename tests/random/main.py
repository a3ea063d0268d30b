"""Bakes seeded random recipes under a memory cap, and checks each result.

A finding is an exit code of 1, a signal, a time-out or a fault in the output. Its recipe and files
are kept in a folder named after its seed. A refusal is no finding: the key that it names is taken
out, and the rest is tried again. Exits with 1 if there was a finding.
"""
from __future__ import annotations

import argparse
import copy
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Iterator

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from checks import faults_of  # noqa: E402
from draw import Drawer, KeyPath, Schema, key_paths  # noqa: E402
from models import SAMPLES, Model, choose_model, describe, write_helpers  # noqa: E402

Recipe = dict[str, Any]
Place = tuple[Any, ...]  # the keys and list indices that lead to a value

# Without these a bake would be large, or another one altogether.
KEPT = ("input", "seed", "frames", "max_triangles", "max_shards", "element_size", "simulation")
MOST_REFUSALS = 12


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value)


def toml_text(recipe: Recipe) -> str:
    return "".join(f"{key} = {inline(value)}\n" for key, value in recipe.items())


def places_in(value: Any, place: Place = ()) -> Iterator[Place]:
    """Each key and table that can be taken out, before those within it."""
    is_tables = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    for key in value if isinstance(value, dict) else range(len(value)) if is_tables else []:
        if key not in KEPT and (*place, key) not in (("model",), ("model", "scale")):
            yield (*place, key)
        yield from places_in(value[key], (*place, key))


def without(recipe: Recipe, place: Place) -> Recipe:
    smaller = holder = copy.deepcopy(recipe)
    for key in place[:-1]:
        holder = holder[key]
    del holder[place[-1]]
    return smaller


def blamed_place(recipe: Recipe, message: str) -> Place | None:
    """The longest path that a refusal spells out, or else the first key whose name it has."""
    def position(text: str) -> int:
        found = re.search(rf"(?<!\w){re.escape(text)}(?!\w)", message)
        return found.start() if found else len(message)

    def rank(place: Place) -> tuple[int, int]:
        spelt = position(".".join(map(str, place)))
        if spelt < len(message):
            return -len(place), spelt
        return 0, position(place[-1]) if isinstance(place[-1], str) else len(message)

    named = [place for place in places_in(recipe) if rank(place) < (0, len(message))]
    return sorted(named, key=rank)[0] if named else None


class Case:
    """One seed's model and folder."""

    def __init__(self, arguments: argparse.Namespace, seed: int, folder: Path) -> None:
        self.arguments, self.folder = arguments, folder
        chance = random.Random(seed)
        scale = chance.choice([1] * 8 + [0.02, 30])
        self.model: Model = choose_model(chance, folder, arguments.mesh).scaled(scale)
        write_helpers(self.model, chance, folder)
        path = self.model.path
        self.recipe = {"input": path.name if path.parent == folder else str(path), "seed": seed}
        drawer = Drawer(chance, self.model, always=arguments.always)
        self.recipe |= drawer.table(read_schema(arguments.build))
        if scale != 1:
            self.recipe["model"] = self.table("model") | {"scale": scale}

    def table(self, key: str) -> dict[str, Any]:
        value = self.recipe.get(key)
        return value if isinstance(value, dict) else {}

    def bake(self, recipe: Recipe) -> tuple[str, str]:
        """Returns "ok", "refused" or "FINDING", and the details."""
        (self.folder / "case.toml").write_text(toml_text(recipe))
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        emit = ",".join(sorted({"transforms", *recipe.get("output", {}).get("emit", [])}))

        # Processor time, unlike the clock, does not depend on what else the machine does.
        limits = ["prlimit", f"--cpu={self.arguments.seconds}", "--core=0"]
        limits += [f"--as={self.arguments.megabytes << 20}"] if self.arguments.megabytes else []
        done = subprocess.run(
            ["timeout", str(20 * self.arguments.seconds), *limits, self.arguments.build / "shatter",
             "bake", "case.toml", "--emit", emit, "--threads", "1", "--quiet"],
            cwd=self.folder, capture_output=True, text=True, errors="replace")
        message = done.stderr.rpartition("error: ")[2].strip().replace("\n", " ")
        if done.returncode in (2, 3, 4):
            return "refused", message
        if done.returncode != 0:
            timed_out = done.returncode in (124, -9, 137)
            return "FINDING", "time-out" if timed_out else f"exit {done.returncode}: {message}"
        faults = self.check(recipe)
        return ("FINDING", "; ".join(faults)) if faults else ("ok", "")

    def check(self, recipe: Recipe) -> list[str]:
        manifest = self.folder / "out" / "case.json"
        is_shell = "open" in str(recipe.get("repair"))
        faults = faults_of(manifest, is_shell, None if "repair" in recipe else self.model.volume)
        is_stock_bullet = recipe["simulation"].get("contacts") == "bullet"
        if json.loads(manifest.read_text()).get("lost") and not is_stock_bullet:
            faults.append("shards fell through the ground or a collider")
        if self.arguments.check and not faults and not is_shell:
            done = subprocess.run([*shlex.split(self.arguments.check), manifest],
                                  capture_output=True, text=True)
            if done.returncode != 0:
                faults = [(done.stdout + done.stderr).strip().rpartition("\n")[2]]
        return faults

    def bake_what_is_accepted(self) -> tuple[str, str]:
        for _ in range(MOST_REFUSALS):
            status, details = self.bake(self.recipe)
            place = blamed_place(self.recipe, details) if status == "refused" else None
            if place is None:
                break
            self.recipe = without(self.recipe, place)
        return status, details

    def shrink(self, finding: str) -> None:
        """Takes keys out for as long as the same kind of finding remains."""
        def kind(text: str) -> str:
            return re.sub(r"[-\d.e+]*\d", "#", text.split(";")[0])

        start = 0
        while start < len(places := list(places_in(self.recipe))):
            smaller = without(self.recipe, places[start])
            if places[start][-1] != "shards" and kind(self.bake(smaller)[1]) == kind(finding):
                self.recipe = smaller
            else:
                start += 1


def try_seed(arguments: argparse.Namespace, seed: int) -> tuple[str, str]:
    with tempfile.TemporaryDirectory(prefix="shatter-random-") as scratch:
        case = Case(arguments, seed, Path(scratch))
        status, details = case.bake_what_is_accepted()
        if status == "FINDING":
            if arguments.shrink and details != "time-out":
                case.shrink(details)
            (case.folder / "case.toml").write_text(f"# {details}\n{toml_text(case.recipe)}")
            shutil.copytree(scratch, arguments.keep / str(seed), dirs_exist_ok=True,
                            ignore=shutil.ignore_patterns("out"))
        return status, details


def read_schema(build: Path) -> Schema:
    schema: Schema = json.loads((build / "descriptions" / "recipe.schema.json").read_text())
    return schema


def undrawn_keys(schema: Schema) -> list[str]:
    """Those that thousands of recipes never have. A table that recurs counts once."""
    def last_two(paths: Iterator[KeyPath] | set[KeyPath]) -> set[str]:
        return {".".join(path[-2:]) for path in paths}

    drawer = Drawer(random.Random(0), describe(SAMPLES / "cube.obj", True), least_chance=0.8)
    wanted = last_two(key_paths(schema))
    for _ in range(2000):
        drawer.table(schema)
        if wanted <= last_two(drawer.drawn):
            break
    return sorted(wanted - last_two(drawer.drawn))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/random/run", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=200, help="how many recipes")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="bakes at once")
    parser.add_argument("--seconds", type=int, default=60, help="processor time for one bake")
    parser.add_argument("--megabytes", type=int, default=4000, help="its memory cap; 0 for none")
    parser.add_argument("--mesh", type=lambda text: Path(text).resolve(), action="append",
                        default=[], help="an OBJ file to break instead; may be repeated")
    parser.add_argument("--always", action="append", default=[], metavar="KEY",
                        help="a key that every recipe gets, such as collider; may be repeated")
    parser.add_argument("--check", help="a further command that must accept each manifest")
    parser.add_argument("--shrink", action="store_true", help="cut each finding's recipe down")
    parser.add_argument("--keep", type=Path, help="the folder for findings; BUILD/findings")
    parser.add_argument("--coverage", action="store_true", help="only list keys that are not drawn")
    parser.add_argument("--build", type=lambda text: Path(text).resolve(),
                        default=SAMPLES.parent / "build", help="the build folder")
    arguments = parser.parse_args()
    arguments.keep = arguments.keep or arguments.build / "findings"
    return arguments


def main() -> int:
    arguments = parse_arguments()
    if arguments.coverage:
        missing = undrawn_keys(read_schema(arguments.build))
        print("never drawn:", ", ".join(missing) or "none")
        return 1 if missing else 0

    seeds = range(arguments.first, arguments.first + arguments.count)
    counts: Counter[str] = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for seed, (status, details) in zip(seeds, pool.map(partial(try_seed, arguments), seeds)):
            counts[status] += 1
            if status != "ok":
                print(seed, status, details, flush=True)
    print(f"{counts['ok']} baked, {counts['refused']} refused, {counts['FINDING']} findings")
    if counts["FINDING"]:
        print(f"the recipes of the findings are in {arguments.keep}")

    # A run that bakes little has tested little.
    return 1 if counts["FINDING"] or counts["refused"] > max(3, arguments.count / 4) else 0


if __name__ == "__main__":
    sys.exit(main())
