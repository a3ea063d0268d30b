"""Imports the bake beside this file into Unreal Engine 5, and makes an actor that plays it.

Run it from the editor: Tools > Execute Python Script. Run it again after a new bake.
"""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

import unreal

from unreal_files import Glb, beside, plain_png
from unreal_nodes import CAN_CONNECT_OFFSET, MAP_KINDS, Graph, configured, editing
from unreal_nodes import add_maps, add_playback, add_surface
from unreal_player import CAN_EDIT_GRAPHS, add_player, blueprints

# Its space is the bake's own, and its maps are placed with V up.
BAKE = json.loads(r"""@BAKE@""")

STEM = Path(__file__).name.removesuffix(".unreal.py")
MESH_STEM = STEM.removesuffix("@VARIANT@")  # Variants share the first one's mesh.
NAME = re.sub(r"\W", "_", STEM)
DESTINATION = "/Game/Shatter/" + NAME

# How far the debris goes beyond the intact model's bounds, in centimetres.
BELOW = ("@BELOW@")
ABOVE = ("@ABOVE@")

# How far a level of detail may stray, as a share of the view's height.
LOD_ERROR = 0.001


def import_asset(path: Path, kind: type, folder: str) -> Any:
    task = configured(unreal.AssetImportTask(), filename=str(path), automated=True,
                      destination_path=f"{DESTINATION}/{folder}", replace_existing=True)
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    for asset in task.get_objects():
        if isinstance(asset, kind):
            return asset
    raise RuntimeError(f"{path} did not import as a {kind.__name__}")


def own_asset(name: str, kind: type, factory: Any) -> Any:
    """The one from an earlier run if there is one, so that levels keep referring to it."""
    if unreal.EditorAssetLibrary.does_asset_exist(f"{DESTINATION}/{name}"):
        return unreal.EditorAssetLibrary.load_asset(f"{DESTINATION}/{name}")
    return unreal.AssetToolsHelpers.get_asset_tools().create_asset(name, DESTINATION, kind, factory)


def import_animation() -> Any:
    return configured(
        import_asset(beside(STEM + ".png"), unreal.Texture2D, "Animation"),
        compression_settings=unreal.TextureCompressionSettings.TC_VECTOR_DISPLACEMENTMAP,
        srgb=False, flip_green_channel=False, virtual_texture_streaming=False, never_stream=True,
        mip_gen_settings=unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS,
        filter=unreal.TextureFilter.TF_NEAREST)


class Maps:
    """Imports each image once for each way in which it is read."""

    def __init__(self, glb: Glb, folder: Path) -> None:
        self.glb, self.folder = glb, folder
        self.textures: dict[str, Any] = {}

    def blanks(self) -> dict[str, Any]:
        """For each role, a map that changes nothing."""
        flat, white = plain_png(b"\x80\x80\xff"), plain_png(b"\xff\xff\xff")
        return {role: self.texture(kind, "Blank", flat if kind == "Normal" else white)
                for role, kind in MAP_KINDS.items()}

    def of(self, entry: dict[str, Any]) -> Any:
        address = {"repeat": unreal.TextureAddress.TA_WRAP, "clamp": unreal.TextureAddress.TA_CLAMP,
                   "mirror": unreal.TextureAddress.TA_MIRROR}
        filters = unreal.TextureFilter
        name = f"{entry['view']}_{entry['wrapU']}_{entry['wrapV']}" + "_nearest" * entry["nearest"]
        return self.texture(MAP_KINDS[entry["role"]], name, self.glb.view(entry["view"]),
                            address_x=address[entry["wrapU"]], address_y=address[entry["wrapV"]],
                            filter=filters.TF_NEAREST if entry["nearest"] else filters.TF_DEFAULT)

    def texture(self, kind: str, name: str, image: bytes, **sampler: Any) -> Any:
        name = f"T_{kind}_{name}"
        if name not in self.textures:
            path = self.folder / (name + (".png" if image.startswith(b"\x89PNG") else ".jpg"))
            path.write_bytes(image)
            settings = unreal.TextureCompressionSettings
            self.textures[name] = configured(  # Green is up the image in glTF, and down in Unreal.
                import_asset(path, unreal.Texture2D, "Maps"),
                compression_settings=(settings.TC_NORMALMAP if kind == "Normal"
                                      else settings.TC_DEFAULT),
                srgb=kind == "Color", flip_green_channel=kind == "Normal",
                virtual_texture_streaming=False, **sampler)
        return self.textures[name]


def make_material(glb: Glb, maps: Maps) -> Any:
    material = own_asset("M_" + NAME, unreal.Material, unreal.MaterialFactoryNew())
    for _ in range(editing.get_num_material_expressions(material)):  # A call may leave some.
        editing.delete_all_material_expressions(material)
    configured(material, tangent_space_normal=False, translucency_lighting_mode=(
        unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING))
    graph = Graph(material)
    axes = add_playback(graph, beside(STEM + ".ush").read_text(encoding="utf-8"),
                        import_animation(), "TEXCOORD_2" in glb.primitives[0]["attributes"])
    has_second_set = any(entry["uvSet"] for look in BAKE["looks"] for entry in look["maps"])
    add_surface(graph, add_maps(graph, maps.blanks(), has_second_set), *axes)
    editing.recompile_material(material)
    return material


def make_instance(slot: str, look: dict[str, Any], material: Any, maps: Maps) -> Any:
    instance = own_asset(f"MI_{NAME}_{slot}", unreal.MaterialInstanceConstant,
                         unreal.MaterialInstanceConstantFactoryNew())
    editing.set_material_instance_parent(instance, material)
    scalars = {"Opacity": look["color"][3], "Metallic": look["metallic"],
               "Roughness": look["roughness"], "NormalScale": look["normalScale"],
               "OcclusionStrength": look["occlusionStrength"]}
    vectors = {"Color": look["color"][:3], "Emission": look["emission"]}
    textures = maps.blanks()
    for entry in look["maps"]:
        role = entry["role"]
        textures[role] = maps.of(entry)
        scalars[role + "MapSet"] = entry["uvSet"]
        vectors.update({role + "MapU": entry["u"], role + "MapV": entry["v"]})
    for name, number in scalars.items():
        editing.set_material_instance_scalar_parameter_value(instance, name, number)
    for name, numbers in vectors.items():
        editing.set_material_instance_vector_parameter_value(
            instance, name, unreal.LinearColor(*numbers, 1.0))
    for role, texture in textures.items():
        editing.set_material_instance_texture_parameter_value(instance, role + "Map", texture)

    modes = {"opaque": unreal.BlendMode.BLEND_OPAQUE, "mask": unreal.BlendMode.BLEND_MASKED,
             "blend": unreal.BlendMode.BLEND_TRANSLUCENT}
    configured(instance, base_property_overrides=configured(
        instance.get_editor_property("base_property_overrides"),
        override_blend_mode=True, blend_mode=modes[look["alpha"]],
        override_two_sided=True, two_sided=look["doubleSided"],
        override_opacity_mask_clip_value=True, opacity_mask_clip_value=look["cutoff"]))
    editing.update_material_instance(instance)
    return instance


def import_level(glb: Glb, scratch: Path, folder: str, materials: dict[str, Any]) -> Any:
    bare = glb.write_bare(scratch, list(materials), BAKE["lookupSet"])
    mesh = import_asset(bare, unreal.StaticMesh, folder)
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    editor.set_nanite_settings(mesh, configured(editor.get_nanite_settings(mesh), enabled=False),
                               True)
    editor.set_lod_build_settings(mesh, 0, configured(
        editor.get_lod_build_settings(mesh, 0), generate_lightmap_u_vs=False,
        use_full_precision_u_vs=True, recompute_normals=False, remove_degenerates=False,
        recompute_tangents="TANGENT" not in glb.primitives[0]["attributes"]))
    for place, (slot, instance) in enumerate(materials.items()):
        index = mesh.get_material_index(slot)
        index = index if index >= 0 else place
        present = mesh.get_material(index)  # One of the user's own stays.
        if present is None or present.get_path_name().startswith(
                (f"{DESTINATION}/{folder}/", "/Engine/")):
            mesh.set_material(index, instance)
    return mesh


def make_mesh(glb: Glb, scratch: Path, materials: dict[str, Any]) -> Any:
    mesh = import_level(glb, scratch, "Mesh", materials)
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    if BAKE["levels"]:
        editor.remove_lods(mesh)
    slots, sizes = list(materials), [1.0]
    size = sum((high - low) ** 2 for low, high in zip(BAKE["boundsMin"], BAKE["boundsMax"])) ** 0.5
    for number, level in enumerate(BAKE["levels"], 1):
        own = {slots[look]: materials[slots[look]] for look in level["looks"]}
        lighter = import_level(Glb(f"{MESH_STEM}.lod{number}.glb"), scratch, f"Lod{number}", own)
        if editor.set_lod_from_static_mesh(mesh, number, lighter, 0, True) != number:
            raise RuntimeError(f"Cannot add level of detail {number}")
        editor.set_lod_build_settings(mesh, number, editor.get_lod_build_settings(mesh, 0))
        sizes.append(min(LOD_ERROR * size / max(level["deviation"], 1e-9), 0.99 * sizes[-1]))
    if BAKE["levels"]:
        editor.set_lod_screen_sizes(mesh, sizes)
    return configured(mesh, negative_bounds_extension=unreal.Vector(*BELOW),
                      positive_bounds_extension=unreal.Vector(*ABOVE))


def make_actor(mesh: Any) -> None:
    factory = configured(unreal.BlueprintFactory(), parent_class=unreal.StaticMeshActor)
    blueprint = own_asset("BP_" + NAME, unreal.Blueprint, factory)
    if CAN_EDIT_GRAPHS:
        add_player(blueprint)
    actor = unreal.get_default_object(blueprints.generated_class(blueprint))
    if CAN_EDIT_GRAPHS and "Clips" in blueprints.list_member_variable_names(blueprint):
        configured(actor, Clips=[clip["name"] for clip in BAKE["clips"]])

    # Baked light and the distance field would go on showing the intact model.
    configured(actor.get_editor_property("static_mesh_component"),
               mobility=unreal.ComponentMobility.MOVABLE, static_mesh=mesh,
               affect_distance_field_lighting=False)
    blueprints.compile_blueprint(blueprint)


def main() -> None:
    glb = Glb(MESH_STEM + ".glb")
    with tempfile.TemporaryDirectory() as scratch:
        maps = Maps(glb, Path(scratch))
        material = make_material(glb, maps)
        materials = {slot: make_instance(slot, look, material, maps)
                     for slot, look in zip(glb.slot_names(), BAKE["looks"])}
        make_actor(make_mesh(glb, Path(scratch), materials))
    unreal.EditorAssetLibrary.save_directory(DESTINATION, only_if_is_dirty=False)
    start = ("call its Play, or tick Play On Start" if CAN_EDIT_GRAPHS
             else "set its materials' StartTime to the game's time")
    unreal.log(f"Drag {DESTINATION}/BP_{NAME} into a level. It waits until you {start}.")
    if not CAN_CONNECT_OFFSET:
        unreal.log_warning(f"Nothing will move yet. Open {DESTINATION}/M_{NAME}, and connect the "
                           "node marked 'To World Position Offset' to that input.")


main()
