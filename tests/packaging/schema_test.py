"""The JSON Schema named on the command line takes every sample recipe, and refuses mistakes."""
import json
import sys
import tomllib
from pathlib import Path

from jsonschema import Draft7Validator

MISTAKES = [
    "sead = 1",
    "seed = -1",
    "material = 'cheese'",
    "simulation.fps = 0",
    "simulation.gravity = [0, -9.81]",
    "simulation.ground = 'low'",
    "output.emit = ['glb', 'fbx']",
    "fracture = [{ shards = 1.5 }]",
    "anchor = [{ sphere = { radius = 1 } }]",
]


def main() -> None:
    schema = json.loads(Path(sys.argv[1]).read_text())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    recipes = sorted((Path(__file__).resolve().parents[2] / "samples").rglob("*.toml"))
    assert recipes
    for path in recipes:
        faults = [error.message for error in validator.iter_errors(tomllib.loads(path.read_text()))]
        assert not faults, f"{path}: {faults}"
    for mistake in MISTAKES:
        assert not validator.is_valid(tomllib.loads(mistake)), mistake


if __name__ == "__main__":
    main()
