"""Draws a recipe from the JSON Schema, and so from the tables of keys that it is made from."""
from __future__ import annotations

import math
import random
import re
from typing import Any, Iterator, Sequence

import numpy as np

import hints
from models import SAMPLES, Model

Schema = dict[str, Any]
KeyPath = tuple[str, ...]
SHAPES = ("plane", "box", "sphere", "mesh")


def forms_of(schema: Schema) -> list[Schema]:
    """The alternatives of a key, each with the description that applies to it."""
    if "anyOf" not in schema:
        return [schema]
    return [{"description": schema.get("description", "")} | form
            for each in schema["anyOf"] for form in forms_of(each)
            if form.get("title") != "A marker"]


def key_paths(schema: Schema, path: KeyPath = ()) -> Iterator[KeyPath]:
    for form in forms_of(schema):
        if "items" in form:
            yield from key_paths(form["items"], path)
        for name, member in form.get("properties", {}).items():
            if not hints.is_never_drawn((*path, name)):
                yield (*path, name)
                yield from key_paths(member, (*path, name))


def conditions_of(form: Schema) -> dict[str, list[str]]:
    """Reads `Only with pattern = "a" or "b" and placement = "c".`"""
    found = re.search(r"Only with (.*?)\.(?: |$)", form.get("description", ""))
    clauses = re.findall(r'(\w+) = ((?:"\w+"(?:, | or )?)+)', found[1] if found else "")
    return {name: re.findall(r'"(\w+)"', words) for name, words in clauses}


def short(number: float) -> float:
    return float(f"{number:.4g}")


class Drawer:
    """Lengths follow the model's box, so that most features take effect."""

    def __init__(self, chance: random.Random, model: Model, least_chance: float = 0,
                 always: Sequence[str] = ()) -> None:
        self.chance, self.model, self.least_chance = chance, model, least_chance
        self.always = always
        self.drawn: set[KeyPath] = set()

    def table(self, schema: Schema, path: KeyPath = ()) -> dict[str, Any]:
        members: dict[str, Schema] = schema["properties"]
        shapes = [name for name in SHAPES if name in members] if "box" in members else []
        shape = self.chance.choice(shapes) if shapes else None
        table: dict[str, Any] = {}
        for name, member in members.items():
            own = (*path, name)
            forms = [form for form in forms_of(member) if self.applies(form, members, table)]
            if not forms or hints.is_never_drawn(own) or (name in shapes and name != shape):
                continue
            form = forms[0] if self.chance.random() < 0.7 else self.chance.choice(forms)
            likelihood = hints.look_up(hints.CHANCES, own) or hints.USUAL_CHANCE
            if (name == shape or name in schema.get("required", []) or name in ("cells", "depth")
                    or ".".join(own) in self.always
                    or self.chance.random() < max(likelihood, self.least_chance)):
                self.drawn.add(own)
                table[name] = self.value(form, own, form.get("description", ""))
        if path[-1:] == ("projectile",):
            self.aim(table)
        if not path and "stage" in table:
            table["simulation"]["frames"] += 150
        return table

    @staticmethod
    def applies(form: Schema, members: dict[str, Schema], table: dict[str, Any]) -> bool:
        def value_of(name: str) -> str | None:
            default = re.search(r'Default: "(\w+)"', str(members.get(name)))
            return table.get(name, default and default[1])

        return all(value_of(name) in words for name, words in conditions_of(form).items())

    def value(self, form: Schema, path: KeyPath, description: str) -> Any:
        form = form if "anyOf" not in form else forms_of(form)[0]
        stated = re.search(r" In (\S+(?: [ms]\b\S*)?)\.(?: |$)", description)
        unit = stated[1] if stated else ""
        if "enum" in form:
            return self.chance.choice(form["enum"])
        if form["type"] == "boolean":
            return self.chance.random() < 0.7
        if form["type"] == "object":
            return self.table(form, path)
        if form["type"] == "string":
            return self.text(path)
        if form["type"] == "array":
            return self.list_of(form, path, description, unit)
        return self.number(form, path, unit)

    def text(self, path: KeyPath) -> str:
        if path[-1] in ("objects", "materials"):
            return self.chance.choice(getattr(self.model, path[-1]))
        choices = hints.look_up(hints.TEXTS, path)
        if choices is None:
            raise KeyError(f"hints.TEXTS has no values for {'.'.join(path)}")
        text = self.chance.choice(choices)
        return str(SAMPLES / text) if (SAMPLES / text).is_file() else text

    def number(self, form: Schema, path: KeyPath, unit: str) -> float:
        least = form.get("minimum", form.get("exclusiveMinimum", -math.inf))
        most = form.get("maximum", math.inf)
        usual = (max(least, -1), min(most, max(least, 0) + 10))
        hinted = hints.look_up(hints.RANGES, path)
        low, high = hints.RANGES_BY_UNIT.get(unit, usual) if hinted is None else hinted
        if self.chance.random() < 0.15:
            number = self.chance.choice([low, high])
        elif 0 < 50 * low < high:
            number = low * (high / low) ** self.chance.random()
        else:
            number = self.chance.uniform(low, high)
        number *= self.model.size ** {"m": 1, "m^3": 3, "m/s": 0.5, "N": 2}.get(unit, 0)
        if "exclusiveMinimum" in form and number <= least:
            number = least + high / 10
        number = min(max(short(number), least), most)
        return round(number) if form["type"] == "integer" else number

    def list_of(self, form: Schema, path: KeyPath, description: str, unit: str) -> list[Any]:
        item, length = forms_of(form["items"])[0], form.get("minItems")
        if path[-1] == "box":
            at, reach = np.array(self.point()), self.model.size * self.chance.uniform(0.1, 0.6)
            return [[short(x) for x in corner] for corner in (at - reach, at + reach)]
        if item.get("type") == "number" and unit == "m" and "exclusiveMinimum" not in item:
            if length == 3:
                return self.point()
            if length == 2 and not description.startswith("A range"):
                return [short(self.model.size * self.chance.uniform(-0.6, 0.6)) for _ in "uv"]
        if length == 3 and path[-1] in ("axis", "normal", "side") and self.chance.random() < 0.5:
            return self.chance.choice([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, -1, 0], [1, 1, 0]])
        if path[-1] == "ends":
            length = 2
        if length is None and item.get("minItems") == 2:  # the points of a line
            length = self.chance.randint(2, 4)
        if length is None:
            most = hints.look_up(hints.LENGTHS, path) or 2
            length = 1 if self.chance.random() < 0.55 else self.chance.randint(1, most)
        items = [self.value(item, path, description) for _ in range(length)]
        if path[-1] == "keys":
            items.sort(key=lambda key: key["time"])
        if path == ("stage",):
            items = [stage | {"name": name} for stage, name in zip(items, ["one", "two"])]
        if description.startswith("A range"):
            return np.sort(items, axis=0).tolist()
        return sorted(items, reverse=True) if path[-1] == "lods" else items

    def point(self) -> list[float]:
        """In the model's box; often on its faces or middle planes, where ties are."""
        shares = [self.chance.choice([0, 0.5, 1]) if self.chance.random() < 0.3 else
                  self.chance.random() for _ in range(3)]
        return [short(x) for x in self.model.low + shares * (self.model.high - self.model.low)]

    def aim(self, projectile: dict[str, Any]) -> None:
        """Most projectiles start clear of the model, and fly at it."""
        if self.chance.random() < 0.1:
            return
        way = np.array([self.chance.gauss(0, 1) for _ in range(3)])
        way[1] = -0.4 * abs(way[1])
        way /= np.linalg.norm(way)
        goal = ((self.model.low + self.model.high) / 2 + self.point()) / 2
        speed = self.chance.uniform(10, 60) * self.model.size ** 0.5
        projectile["at"] = [short(x) for x in goal - 1.6 * self.model.size * way]
        projectile["velocity"] = [short(x) for x in way * speed]
