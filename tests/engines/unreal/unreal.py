"""Stands in for Unreal's Python module: it has only the names that our script uses, as Epic's
reference spells them, refuses any other, and records what the script makes.

Run as a program, it runs a script twice, as after a new bake, and prints the assets as JSON.
Further arguments give Unreal's version for each run, and it then lacks what that one hides.
"""
import enum
import io
import json
import runpy
import struct
import sys
from pathlib import Path
from typing import Any

from PIL import Image

import blueprints
from blueprints import BlueprintEditorLibrary, IntPoint  # noqa: F401

assets: dict[str, Any] = {}


class Object:
    PROPERTIES = ""
    path = ""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}

    def set_editor_property(self, name: str, value: Any) -> None:
        if name not in self.PROPERTIES.split():
            raise AttributeError(f"{type(self).__name__} has no property {name}")
        self.values[name] = value

    def get_editor_property(self, name: str) -> Any:
        return self.values[name]

    def get_path_name(self) -> str:
        return self.path


class Expression(Object):
    INPUTS: list[str] = []
    OUTPUTS = [""]

    def inputs(self) -> list[str]:
        return self.INPUTS + [entry.values["input_name"] for entry in self.values.get("inputs", [])]

    def outputs(self) -> list[str]:
        return self.OUTPUTS + [entry.values["output_name"]
                               for entry in self.values.get("additional_outputs", [])]


def define(name: str, properties: str = "", base: type = Object, **members: Any) -> Any:
    globals()[name] = type(name, (base,), {"PROPERTIES": properties, **members})
    return globals()[name]


def define_enumeration(name: str, words: str) -> None:
    globals()[name] = enum.EnumMeta.__call__(enum.Enum, name, words)


def become(version: str) -> None:
    define_enumeration("MaterialProperty",
                       "MP_BASE_COLOR MP_OPACITY MP_OPACITY_MASK MP_METALLIC MP_ROUGHNESS "
                       "MP_NORMAL MP_AMBIENT_OCCLUSION MP_EMISSIVE_COLOR"
                       + " MP_WORLD_POSITION_OFFSET" * (version != "5.4"))
    if version == "5.8":
        globals()["BlueprintGraphEditor"] = blueprints.BlueprintGraphEditor


for enumeration, words in {
    "BlendMode": "BLEND_OPAQUE BLEND_MASKED BLEND_TRANSLUCENT",
    "ComponentMobility": "MOVABLE",
    "CustomMaterialOutputType": "CMOT_FLOAT1 CMOT_FLOAT2 CMOT_FLOAT3 CMOT_FLOAT4",
    "MaterialSamplerType": "SAMPLERTYPE_COLOR SAMPLERTYPE_LINEAR_COLOR SAMPLERTYPE_NORMAL",
    "MaterialVectorCoordTransform": "TRANSFORM_LOCAL TRANSFORM_WORLD",
    "MaterialVectorCoordTransformSource": "TRANSFORMSOURCE_LOCAL TRANSFORMSOURCE_TANGENT",
    "TextureAddress": "TA_WRAP TA_CLAMP TA_MIRROR",
    "TextureCompressionSettings": "TC_DEFAULT TC_NORMALMAP TC_VECTOR_DISPLACEMENTMAP",
    "TextureFilter": "TF_NEAREST TF_DEFAULT",
    "TextureMipGenSettings": "TMGS_NO_MIPMAPS",
    "TranslucencyLightingMode": "TLM_SURFACE_PER_PIXEL_LIGHTING",
}.items():
    define_enumeration(enumeration, words)

for kind, (known, pins) in {
    "Constant2Vector": ("", []), "PreSkinnedPosition": ("", []), "Time": ("", []),
    "TwoSidedSign": ("", []), "Normalize": ("", [""]), "VertexInterpolator": ("", [""]),
    "TextureCoordinate": ("coordinate_index", []), "TextureObject": ("texture sampler_type", []),
    "ScalarParameter": ("parameter_name default_value group", []),
    "VectorParameter": ("parameter_name default_value group", []),
    "Transform": ("transform_source_type transform_type desc", [""]),
    "Custom": ("description code output_type inputs additional_outputs", []),
}.items():
    define("MaterialExpression" + kind, known, Expression, INPUTS=pins)
define("MaterialExpressionVertexColor", "", Expression, OUTPUTS=["", "A"])
define("MaterialExpressionTextureSampleParameter2D", "parameter_name group texture sampler_type",
       Expression, INPUTS=[""], OUTPUTS=["RGB", "R", "A"])
define("CustomInput", "input_name")
define("CustomOutput", "output_name output_type")
define("Material", "tangent_space_normal translucency_lighting_mode")
define("MaterialFactoryNew")
define("MaterialInstanceConstantFactoryNew")
define("BlueprintFactory", "parent_class")
define("Blueprint")
define("StaticMeshActor")
Texture2D = define("Texture2D", "compression_settings srgb flip_green_channel never_stream filter "
                   "virtual_texture_streaming mip_gen_settings address_x address_y")
StaticMeshComponent = define("StaticMeshComponent",
                             "mobility static_mesh affect_distance_field_lighting")
MeshNaniteSettings = define("MeshNaniteSettings", "enabled")
MeshBuildSettings = define("MeshBuildSettings", "generate_lightmap_u_vs use_full_precision_u_vs "
                           "recompute_normals recompute_tangents remove_degenerates")
Overrides = define("MaterialInstanceBasePropertyOverrides",
                   "override_blend_mode blend_mode override_two_sided two_sided "
                   "override_opacity_mask_clip_value opacity_mask_clip_value")
define("AssetImportTask", "filename automated destination_path replace_existing",
       get_objects=lambda self: [self.result])


def Vector(x: float, y: float, z: float) -> list[float]:
    return [x, y, z]


def LinearColor(r: float, g: float, b: float, a: float) -> list[float]:
    return [r, g, b, a]


def log(message: str) -> None:
    print(message, file=sys.stderr)


def log_warning(message: str) -> None:
    print(message)


class MaterialInstanceConstant(Object):
    PROPERTIES = "base_property_overrides"

    def __init__(self) -> None:
        self.values = {"base_property_overrides": Overrides(), "parameters": {}}


class StaticMesh(Object):
    PROPERTIES = "negative_bounds_extension positive_bounds_extension"

    def get_material_index(self, name: str) -> int:
        return list(self.values["slots"]).index(name)

    def get_material(self, index: int) -> Any:
        return list(self.values["slots"].values())[index]

    def set_material(self, index: int, material: Any) -> None:
        self.values["slots"][list(self.values["slots"])[index]] = material


def asset_at(path: str, kind: type) -> Any:
    asset = assets.setdefault(path, kind())
    asset.path = path
    return asset


class AssetToolsHelpers:
    @classmethod
    def get_asset_tools(cls) -> "AssetToolsHelpers":
        return cls()

    def create_asset(self, name: str, folder: str, kind: type, factory: Any) -> Any:
        assert f"{folder}/{name}" not in assets and isinstance(factory, Object)
        return asset_at(f"{folder}/{name}", kind)

    def import_asset_tasks(self, tasks: list[Any]) -> None:
        for task in tasks:
            file = Path(task.values["filename"])
            data = file.read_bytes()
            path = f"{task.values['destination_path']}/{file.stem}"
            task.result = asset_at(path, StaticMesh if file.suffix == ".glb" else Texture2D)
            if file.suffix != ".glb":
                task.result.values["first_texel"] = Image.open(io.BytesIO(data)).getpixel((0, 0))
                continue
            gltf = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
            task.result.values.setdefault("slots", {m["name"]: None for m in gltf["materials"]})
            task.result.values["glb"] = data.hex()


class EditorAssetLibrary:
    does_asset_exist = staticmethod(assets.__contains__)
    load_asset = staticmethod(assets.__getitem__)

    @staticmethod
    def save_directory(folder: str, only_if_is_dirty: bool = True) -> None:
        assert all(path.startswith(folder + "/") for path in assets)


def get_default_object(blueprint: Any) -> Any:
    blueprint.values.setdefault("static_mesh_component", StaticMeshComponent())
    return blueprint


def get_editor_subsystem(kind: type) -> Any:
    return kind()


class StaticMeshEditorSubsystem:
    def get_nanite_settings(self, mesh: Any) -> Any:
        return MeshNaniteSettings()

    def set_nanite_settings(self, mesh: Any, settings: Any, apply_changes: bool) -> None:
        mesh.values["nanite"] = settings

    def get_lod_build_settings(self, mesh: Any, level: int) -> Any:
        return mesh.values.get(f"build{level}", MeshBuildSettings())

    def set_lod_build_settings(self, mesh: Any, level: int, settings: Any) -> None:
        mesh.values[f"build{level}"] = settings

    def remove_lods(self, mesh: Any) -> None:
        mesh.values["levels"] = []

    def set_lod_from_static_mesh(self, mesh: Any, level: int, source: Any, source_level: int,
                                 reuse_existing_material_slots: bool) -> int:
        mesh.values["levels"].append(source)
        return len(mesh.values["levels"])

    def set_lod_screen_sizes(self, mesh: Any, sizes: list[float]) -> None:
        mesh.values["screen_sizes"] = sizes


def set_parameter(kind: str) -> Any:
    def setter(instance: Any, name: str, value: Any) -> None:
        nodes = instance.values["parent"].values["nodes"]
        node, = (node for node in nodes if node.values.get("parameter_name") == name)
        assert kind in type(node).__name__
        instance.values["parameters"][name] = value
    return staticmethod(setter)


class MaterialEditingLibrary:
    set_material_instance_scalar_parameter_value = set_parameter("Scalar")
    set_material_instance_vector_parameter_value = set_parameter("Vector")
    set_material_instance_texture_parameter_value = set_parameter("Texture")

    @staticmethod
    def get_num_material_expressions(material: Any) -> int:
        return len(material.values.get("nodes", []))

    @staticmethod
    def delete_all_material_expressions(material: Any) -> None:
        material.values["nodes"] = []

    @staticmethod
    def create_material_expression(material: Any, kind: type, x: int, y: int) -> Any:
        node = kind()
        nodes = material.values.setdefault("nodes", [])
        node.values.update(number=len(nodes), links={})
        node.material = material
        nodes.append(node)
        return node

    @staticmethod
    def connect_material_expressions(source: Any, output: str, target: Any, name: str) -> bool:
        target.values["links"][name] = [source.values["number"], output]
        return output in source.outputs() and name in target.inputs()

    @staticmethod
    def connect_material_property(source: Any, output: str, target: Any) -> bool:
        source.material.values[target.name] = [source.values["number"], output]
        return output in source.outputs()

    @staticmethod
    def recompile_material(material: Any) -> None:
        assert all(set(node.inputs()) == set(node.values["links"])
                   for node in material.values["nodes"])

    @staticmethod
    def set_material_instance_parent(instance: Any, parent: Any) -> None:
        instance.values["parent"] = parent

    @staticmethod
    def update_material_instance(instance: Any) -> None:
        instance.values["updated"] = True


def described(item: Any) -> dict[str, Any]:
    return {"kind": type(item).__name__.removeprefix("MaterialExpression"), **item.values}


def plain(item: Any) -> Any:
    if isinstance(item, blueprints.Node):
        return item.described()
    return item.name if isinstance(item, enum.Enum) else item.path or described(item)


if __name__ == "__main__":
    sys.modules["unreal"] = sys.modules[__name__]
    for version in sys.argv[3:] or ["5.8", "5.8"]:
        become(version)
        runpy.run_path(sys.argv[1], run_name="__main__")
        for asset in assets.values():
            if type(asset).__name__ == "Blueprint" and version != "5.8":
                blueprints.add_users_step(asset)
    Path(sys.argv[2]).write_text(
        json.dumps({path: described(asset) for path, asset in assets.items()}, default=plain))
