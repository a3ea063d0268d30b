"""Run by Blender: imports an OBJ file, and saves which image feeds each input of its materials."""
import json
import sys

import bpy

obj, out = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath=obj)

found: dict[str, dict[str, object]] = {}
for material in bpy.data.materials:
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    found[material.name] = {}
    for socket in shader.inputs:
        if not socket.links:
            continue
        link = socket.links[0]
        if link.from_node.type == "NORMAL_MAP":
            link = link.from_node.inputs["Color"].links[0]
        places = link.from_node.inputs["Vector"].links
        found[material.name][socket.name] = {
            "pixels": [round(255 * value) for value in link.from_node.image.pixels],
            "output": link.from_socket.name,
            "tiles": places[0].from_node.inputs["Scale"].default_value[0] if places else 1,
        }
with open(out, "w") as file:
    json.dump(found, file)
