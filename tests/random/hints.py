"""What the schema cannot say of a key: which of its values take effect and are quick to bake.

A key needs no line here unless it is a name or a path, or its whole range would be absurd. Each
table is searched for the ends of a key's path, longest first, without the numbers of list items.
"""
from __future__ import annotations

from typing import TypeVar

Value = TypeVar("Value")

# Set by the generator itself, of another command, or in need of a file that is not at hand.
NEVER = {"format_version", "input", "name", "seed", "sample", "tetrahedra", "animation",
         "model.scale", "model.up", "model.at", "model.rotation", "collider.objects",
         "convert"}

# How likely a key is to be set. Those at 1 keep a bake small.
USUAL_CHANCE = 0.14
CHANCES = {
    "fracture": 0.85, "pattern": 0.8, "shards": 1, "noise": 0.2, "noise.max_triangles": 1,
    "element_size": 1, "loads": 1, "loads.force": 1, "fracture.fixed": 0.6, "material": 0.5,
    "base": 0.8, "simulation": 1, "frames": 1, "output": 0.9, "encoding": 0.7, "emit": 0.5,
    "force": 0.6, "projectile": 0.45, "projectile.velocity": 1, "collider": 0.25, "keys": 0.5,
    "keys.at": 0.8, "dynamic": 0.2, "dynamic.max_shards": 1, "bonds": 0.4, "overload": 0.4,
    "anchor": 0.25, "part": 0.25, "part.objects": 0.8, "part.name": 0.5, "coat.fracture": 1,
    "part.fracture": 0.5, "chips.count": 1, "circles": 0.4, "spheres": 0.4, "polylines": 0.4,
    "enabled": 0.05, "budget": 0.06, "model": 0.06, "repair": 0.08, "stage": 0.1,
    "ends": 1, "ends.object": 0.7, "hinge": 0.05, "rope": 0.05,
    "stage.duration": 0.8, "rebuild.duration": 1,
}

# Lengths are shares of the model's size, and volumes of its cube.
RANGES: dict[str, tuple[float, float]] = {
    "shards": (2, 12), "dynamic.max_shards": (10, 60), "frames": (1, 50), "fps": (24, 60),
    "shard_size": (0.25, 0.7), "size": (0.25, 0.7), "counts": (1, 3), "rays": (3, 7),
    "rings": (0, 3), "relax": (0, 3), "octaves": (1, 3), "noise.max_triangles": (200, 2000),
    "amplitude": (0.003, 0.04), "element_size": (0.05, 0.12), "thickness": (0.005, 0.05),
    "min_volume": (1e-6, 1e-3), "contact_distance": (1e-4, 0.01), "coat.depth": (0.01, 0.06),
    "dynamic.min_size": (0.02, 0.2), "projectile.radius": (0.02, 0.2), "tolerance": (3e-4, 0.02),
    "width": (0.5, 2), "substeps": (1, 8), "variants": (1, 3), "time_scale": (0.1, 2),
    "max_depth": (1, 3), "threshold": (0.1, 3), "density": (200, 9000), "mass": (0.1, 500),
    "friction": (0, 1.5), "strength": (1e3, 1e8), "bonds.strength": (1e-3, 10),
    "youngs_modulus": (1e8, 2e11), "ductility": (0, 90), "stretch": (0.1, 30), "scale": (0.3, 3),
    "max_texture_size": (512, 4096), "dust_points": (1, 500), "chips.count": (1, 30),
    "triangles": (300, 3000), "lods": (200, 2000), "impulse": (10, 1e5), "drag": (0.2, 20),
    "max_png_bytes": (1e3, 1e6), "max_gpu_bytes": (1e4, 1e7), "budget.max_shards": (20, 1000),
    "budget.max_triangles": (1e3, 1e6), "max_unsettled": (10, 1000),
}

# For a number with no line above, by its unit.
RANGES_BY_UNIT: dict[str, tuple[float, float]] = {
    "m": (0.1, 0.6), "s": (0, 0.7), "m/s": (0, 8), "degrees": (-180, 180), "Pa": (1e3, 1e8),
    "degrees/s": (-400, 400), "m/s^2": (-10, 4), "N": (-1e8, 1e8), "N m": (-1e6, 1e6),
}

# Relative to the samples; those that start with ./ are made beside the recipe.
TEXTS = {
    "repair": ["auto", "open", "none"],
    "repair.steps": ["auto", "open", "thicken", "weld..fill", "unite.."],
    "sites": ["./points.sites"], "mesh": ["./shape.obj"], "cells": ["honeycomb.obj"],
    "drawing": ["jigsaw.svg", "cracks.png"], "texture": ["cracks.png"],
    "part.name": ["first", "second"], "coat.name": ["skin"], "between": ["*"],
    "ends.object": ["*"],
    "stage.name": ["one", "two", "three"], "stage": ["one", "two"],
}

# The most items in a list whose length is free.
LENGTHS = {"hinge.objects": 1, "fracture": 3, "part.fracture": 1, "coat.fracture": 1, "emit": 3,
           "polylines": 2}


def look_up(table: dict[str, Value], path: tuple[str, ...]) -> Value | None:
    ends = (".".join(path[start:]) for start in range(len(path)))
    return next((table[end] for end in ends if end in table), None)


def is_never_drawn(path: tuple[str, ...]) -> bool:
    return ".".join(path) in NEVER or path[-1] in ("tetrahedra", "animation")
