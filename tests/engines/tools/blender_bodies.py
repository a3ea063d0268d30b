"""Run by Blender: lets 200 rigid bodies fall, exports them, and saves each frame's vertices."""
import json
import random
import sys
from typing import Any

import bpy
import numpy

setattr(numpy, "bool", bool)  # Blender 3.4's exporter uses this name, which NumPy has dropped.

stem = sys.argv[sys.argv.index("--") + 1]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_end = 48
bpy.ops.mesh.primitive_plane_add(size=40)
bpy.ops.rigidbody.object_add(type="PASSIVE")
floor = bpy.context.object

draw = random.Random(1).uniform
bpy.ops.mesh.primitive_cube_add(size=0.4)
bpy.ops.rigidbody.object_add()
bodies = [bpy.context.object]
for _ in range(199):
    bodies.append(bodies[0].copy())
    scene.collection.objects.link(bodies[-1])
for i, body in enumerate(bodies):
    body.location = (i % 5 * 0.8, i // 5 % 5 * 0.8, 1 + i // 25 * 0.8)
    body.rotation_euler = [draw(-3, 3) for _ in range(3)]
    body.scale = [draw(0.5, 1.1) for _ in range(3)]

poses = []
for frame in range(1, scene.frame_end + 1):
    scene.frame_set(frame)
    poses.append([body.matrix_world.copy() for body in bodies])

# What "Bake to Keyframes" does, which needs a window.
bpy.ops.rigidbody.world_remove()
bpy.data.objects.remove(floor)
for i, body in enumerate(bodies):
    body.rotation_mode = "QUATERNION"
    for frame, matrices in enumerate(poses, 1):
        body.location = matrices[i].to_translation()
        turn = matrices[i].to_quaternion()
        turn.make_compatible(body.rotation_quaternion)
        body.rotation_quaternion = turn
        body.keyframe_insert("location", frame=frame)
        body.keyframe_insert("rotation_quaternion", frame=frame)
scene.frame_set(1)
bpy.ops.export_scene.gltf(filepath=stem + ".glb")
bpy.ops.export_scene.fbx(filepath=stem + ".fbx", bake_anim_use_all_actions=False,
                         bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0)


def y_up(point: Any) -> list[float]:
    return [point.x, point.z, -point.y]


corners = [vertex.co for vertex in bodies[0].data.vertices]
with open(stem + ".poses.json", "w") as file:
    json.dump([[y_up(matrix @ corner) for matrix in matrices for corner in corners]
               for matrices in poses], file)
