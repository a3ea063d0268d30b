"""Run by Blender: imports a skinned GLB, and saves where its vertices are at each frame."""
import json
import sys

import bpy
import numpy

setattr(numpy, "bool", bool)  # Blender 3.4's importer uses this name, which NumPy has dropped.

glb, out, fps, frame_count = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = int(fps)
bpy.ops.import_scene.gltf(filepath=glb)
model = next(item for item in scene.objects if item.type == "MESH" and item.vertex_groups)


def y_up(point: object) -> list[float]:
    x, y, z = model.matrix_world @ point
    return [x, z, -y]


frames = []
for frame in range(int(frame_count)):
    scene.frame_set(frame)
    posed = model.evaluated_get(bpy.context.evaluated_depsgraph_get())
    frames.append([y_up(vertex.co) for vertex in posed.data.vertices])

vertices = [{"rest": y_up(vertex.co), "joint": model.vertex_groups[vertex.groups[0].group].name}
            for vertex in model.data.vertices]
with open(out, "w") as file:
    json.dump({"vertices": vertices, "frames": frames}, file)
