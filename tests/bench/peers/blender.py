"""Breaks a mesh with Blender's Cell Fracture add-on, and drops the shards by the mesh's height.

    blender --background --python blender.py -- MESH SITES FRAMES

The add-on and the world keep their defaults, but for the sites and a gap of 0 between shards.
Every shard's pose is read at every frame, as a bake must.
"""
from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

import addon_utils
import bpy

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[1]))
import meshes  # noqa: E402


def add_object(points: list[meshes.Point], faces: list[list[int]]) -> Any:
    data = bpy.data.meshes.new("mesh")
    data.from_pydata(points, [], faces)
    added = bpy.data.objects.new("object", data)
    bpy.context.collection.objects.link(added)
    return added


def select_only(objects: list[Any]) -> None:
    bpy.ops.object.select_all(action="DESELECT")
    for chosen in objects:
        chosen.select_set(True)
    bpy.context.view_layer.objects.active = objects[0]


def triangles_of(shard: Any) -> list[meshes.Triangle]:
    shard.data.calc_loop_triangles()
    points = [tuple(vertex.co) for vertex in shard.data.vertices]
    return [(points[a], points[b], points[c])
            for a, b, c in (triangle.vertices for triangle in shard.data.loop_triangles)]


def drop(shards: list[Any], heights: list[float], frames: int) -> None:
    scene, size = bpy.context.scene, max(heights) - min(heights)
    scene.render.fps, scene.frame_end = 60, frames
    bpy.ops.rigidbody.world_add()
    scene.rigidbody_world.point_cache.frame_end = frames
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, min(heights) - 1.5 * size))
    bpy.context.object.scale = (200 * size, 200 * size, size)
    bpy.ops.rigidbody.object_add(type="PASSIVE")
    bpy.context.object.rigid_body.collision_shape = "BOX"
    select_only(shards)
    bpy.ops.rigidbody.objects_add(type="ACTIVE")
    for shard in shards:
        shard.rigid_body.mass = max(1000 * meshes.volume([triangles_of(shard)]), 0.001)
    poses = []
    for frame in range(1, frames + 1):
        scene.frame_set(frame)
        poses.append([shard.matrix_world.decompose() for shard in shards])


def main() -> None:
    mesh, sites, frames = sys.argv[sys.argv.index("--") + 1:]
    for unwanted in list(bpy.data.objects):
        bpy.data.objects.remove(unwanted)
    addon_utils.enable("object_fracture_cell")

    index: dict[meshes.Point, int] = {}
    faces = [[index.setdefault(point, len(index)) for point in triangle]
             for part in meshes.read_objects(Path(mesh)) for triangle in part]
    source = add_object(list(index), faces)
    lines = Path(sites).read_text().splitlines()
    add_object([tuple(map(float, line.split())) for line in lines], []).parent = source
    select_only([source])
    bpy.ops.object.add_fracture_cell_objects(source={"VERT_CHILD"}, source_limit=0, margin=0,
                                             use_debug_redraw=False)
    shards = [shard for shard in bpy.context.selected_objects if shard.data.polygons]
    bpy.data.objects.remove(source)
    drop(shards, [point[2] for point in index], int(frames))
    closed = sum(meshes.is_closed(triangles_of(shard)) for shard in shards)
    print(json.dumps({"shards": len(shards), "closed": closed}), flush=True)


main()
