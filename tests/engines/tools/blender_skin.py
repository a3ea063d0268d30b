"""Run by Blender: saves a skinned GLB as an FBX file."""
import sys

import bpy
import numpy

setattr(numpy, "bool", bool)  # Blender 3.4's importer uses this name, which NumPy has dropped.

glb, fbx, fps, frame_count = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = int(fps)
scene.frame_start, scene.frame_end = 0, int(frame_count) - 1
bpy.ops.import_scene.gltf(filepath=glb)
bpy.ops.export_scene.fbx(filepath=fbx, bake_anim_use_all_actions=False,
                         bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0)
