"""Imports the bake beside this file into Unreal Engine 5, and makes an actor that plays it.

Run it from the editor: Tools > Execute Python Script. Run it again after a new bake.
"""

import json
import re
import struct
import tempfile
import zlib
from pathlib import Path
from typing import Any

import unreal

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

Pin = tuple[Any, str]  # A material expression, and the name of one of its outputs.
editing = unreal.MaterialEditingLibrary


def configured(target: Any, **properties: Any) -> Any:
    for name, value in properties.items():
        target.set_editor_property(name, value)
    return target


def beside(name: str) -> Path:
    path = Path(__file__).with_name(name)
    if not path.is_file():
        raise FileNotFoundError(f"{path} is missing; keep the files of a bake together")
    return path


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


class Glb:
    def __init__(self, name: str) -> None:
        self.name = name
        data = beside(name).read_bytes()
        if data[:4] != b"glTF" or data[8:12] != struct.pack("<I", len(data)):
            raise ValueError(f"{name} is cut short, or is a Git LFS pointer")
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        self.json = json.loads(data[20:end])
        self.chunk = data[end:]
        self.primitives = self.json["meshes"][0]["primitives"]

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        start = 8 + view.get("byteOffset", 0)
        return self.chunk[start:start + view["byteLength"]]

    def slot_names(self) -> list[str]:
        names: list[str] = []
        for primitive in self.primitives:
            name = re.sub(r"\W", "_", self.json["materials"][primitive["material"]].get("name", ""))
            while not name or name.lower() in map(str.lower, names):
                name += "_"
            names.append(name)
        return names

    def write_bare(self, folder: Path, slots: list[str]) -> Path:
        """A copy with one mesh, no images, the lookups in UV 1 and 2, and a second set in UV 3."""
        primitives = []
        for material, primitive in enumerate(self.primitives):
            given = primitive["attributes"]
            kept = {key: value for key, value in given.items() if not key.startswith("TEXCOORD")}
            for channel, source in enumerate([0, 1, BAKE["lookupSet"], 3]):
                if f"TEXCOORD_{source}" in given:
                    kept[f"TEXCOORD_{channel}"] = given[f"TEXCOORD_{source}"]
            primitives.append({**primitive, "attributes": kept, "material": material})
        name = self.json["meshes"][0].get("name", NAME)
        text = json.dumps({
            **{key: self.json[key] for key in ("asset", "accessors", "bufferViews", "buffers")},
            "materials": [{"name": slot} for slot in slots],
            "meshes": [{"name": name, "primitives": primitives}],
            "nodes": [{"name": name, "mesh": 0}], "scenes": [{"nodes": [0]}], "scene": 0,
        }).encode()
        text += b" " * (-len(text) % 4)
        head = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(self.chunk), len(text),
                           b"JSON")
        path = folder / self.name
        path.write_bytes(head + text + self.chunk)
        return path


def import_animation() -> Any:
    return configured(
        import_asset(beside(STEM + ".png"), unreal.Texture2D, "Animation"),
        compression_settings=unreal.TextureCompressionSettings.TC_VECTOR_DISPLACEMENTMAP,
        srgb=False, flip_green_channel=False, virtual_texture_streaming=False, never_stream=True,
        mip_gen_settings=unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS,
        filter=unreal.TextureFilter.TF_NEAREST)


def plain_png(color: bytes) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 4, 4, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(4 * (b"\0" + 4 * color))) + chunk(b"IEND"))


class Maps:
    """Imports each image once for each way in which it is read."""

    KINDS = {"Color": "Color", "Emission": "Color", "Finish": "Data", "Occlusion": "Data",
             "Normal": "Normal"}

    def __init__(self, glb: Glb, folder: Path) -> None:
        self.glb, self.folder = glb, folder
        self.textures: dict[str, Any] = {}

    def blank(self, role: str) -> Any:
        color = b"\x80\x80\xff" if role == "Normal" else b"\xff\xff\xff"
        return self.texture(self.KINDS[role], "Blank", plain_png(color))

    def of(self, entry: dict[str, Any]) -> Any:
        address = {"repeat": unreal.TextureAddress.TA_WRAP, "clamp": unreal.TextureAddress.TA_CLAMP,
                   "mirror": unreal.TextureAddress.TA_MIRROR}
        filters = unreal.TextureFilter
        name = f"{entry['view']}_{entry['wrapU']}_{entry['wrapV']}" + "_nearest" * entry["nearest"]
        return self.texture(self.KINDS[entry["role"]], name, self.glb.view(entry["view"]),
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


def playback_code() -> str:
    """The include as the body of a function, which is what a Custom node holds.

    A body cannot define functions, but it can define a struct that has them as members.
    """
    text = beside(STEM + ".ush").read_text(encoding="utf-8")
    text = re.sub(r"//.*|^#(ifndef|endif|define SHATTER_UNREAL_INCLUDED).*", "", text, flags=re.M)
    text = re.sub(r"^static const (\w+) (\w+) = (.*);", r"#define \2 ((\1)(\3))", text, flags=re.M)
    hoisted = re.compile(r"^#define .*|^struct [^}]*};", re.M)
    macros = re.findall(r"^#define (\w+)", text, re.M)
    return "\n".join([
        *hoisted.findall(text),
        "struct FShatter {", re.sub(r"\n\s*\n", "\n", hoisted.sub("", text)), "};",
        *(f"#undef {macro}" for macro in macros),
        "FShatter shatter;",
        "float seconds = Offset + Speed * max(Now - StartTime, 0.0);",
        "seconds = Clip < -0.5 ? seconds : shatter.ShatterClipTime(Clip, seconds);",
        "FShatterVertex v = shatter.ShatterVertex(Animation, RestPosition, float3(1.0, 0.0, 0.0),",
        "    float3(0.0, 1.0, 0.0), UV1, UV2, seconds, seconds);",
        "AxisX = v.Normal;",
        "AxisY = float4(v.Tangent, v.Damaged);",
        "return v.Offset;"])


class Graph:
    """Builds a material's nodes, in columns from left to right."""

    def __init__(self, material: Any) -> None:
        self.material = material
        self.count = 0

    def node(self, kind: type, links: dict[str, Pin], **properties: Any) -> Pin:
        x, y = -4000 + 400 * (self.count // 8), 260 * (self.count % 8)
        self.count += 1
        node = editing.create_material_expression(self.material, kind, x, y)
        configured(node, **properties)
        for name, (source, output) in links.items():
            if not editing.connect_material_expressions(source, output, node, name):
                raise RuntimeError(f"Cannot connect the input '{name}' of a {kind.__name__}")
        return node, ""

    def scalar(self, name: str, value: float, group: str = "Look") -> Pin:
        return self.node(unreal.MaterialExpressionScalarParameter, {}, parameter_name=name,
                         default_value=value, group=group)

    def vector(self, name: str, *value: float) -> Pin:
        return self.node(unreal.MaterialExpressionVectorParameter, {}, parameter_name=name,
                         default_value=unreal.LinearColor(*value, 1.0), group="Look")

    def uv(self, index: int) -> Pin:
        return self.node(unreal.MaterialExpressionTextureCoordinate, {}, coordinate_index=index)

    def interpolated(self, pin: Pin) -> Pin:
        return self.node(unreal.MaterialExpressionVertexInterpolator, {"": pin})

    def transformed(self, pin: Pin, source: Any, target: Any) -> Pin:
        return self.node(unreal.MaterialExpressionTransform, {"": pin},
                         transform_source_type=source, transform_type=target)

    def to_world(self, pin: Pin) -> Pin:
        local = unreal.MaterialVectorCoordTransformSource.TRANSFORMSOURCE_LOCAL
        return self.transformed(pin, local, unreal.MaterialVectorCoordTransform.TRANSFORM_WORLD)

    def custom(self, title: str, code: str, widths: dict[str, int], **inputs: Pin) -> Pin:
        """`widths` has the number of floats in each output; "" is the one that is returned."""
        kinds = unreal.CustomMaterialOutputType
        types = [kinds.CMOT_FLOAT1, kinds.CMOT_FLOAT2, kinds.CMOT_FLOAT3, kinds.CMOT_FLOAT4]
        return self.node(
            unreal.MaterialExpressionCustom, inputs, description=title, code=code,
            output_type=types[widths[""] - 1],
            inputs=[configured(unreal.CustomInput(), input_name=name) for name in inputs],
            additional_outputs=[
                configured(unreal.CustomOutput(), output_name=name, output_type=types[width - 1])
                for name, width in widths.items() if name])

    def output(self, pin: Pin, target: Any) -> None:
        if not editing.connect_material_property(*pin, target):
            raise RuntimeError(f"Cannot connect the material's {target}")


def add_playback(graph: Graph, animation: Any, has_lookup: bool) -> tuple[Pin, Pin]:
    """Returns where the shard has turned the X and Y axes, and in Y's W whether there is damage.

    Unreal also works out the offset at the last frame's Time, which gives motion vectors.
    """
    node, _ = graph.custom(
        "Shatter", playback_code(), {"": 3, "AxisX": 3, "AxisY": 4},
        Animation=graph.node(unreal.MaterialExpressionTextureObject, {}, texture=animation,
                             sampler_type=unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR),
        RestPosition=graph.node(unreal.MaterialExpressionPreSkinnedPosition, {}),
        UV1=graph.uv(1),
        UV2=graph.uv(2) if has_lookup else graph.node(unreal.MaterialExpressionConstant2Vector, {}),
        Now=graph.node(unreal.MaterialExpressionTime, {}),
        StartTime=graph.scalar("StartTime", 0.0, "Playback"),
        Speed=graph.scalar("Speed", 1.0, "Playback"),
        Offset=graph.scalar("Offset", 0.0, "Playback"),
        Clip=graph.scalar("Clip", -1.0, "Playback"))
    graph.output(graph.to_world((node, "")), unreal.MaterialProperty.MP_WORLD_POSITION_OFFSET)
    return graph.interpolated((node, "AxisX")), graph.interpolated((node, "AxisY"))


def add_maps(graph: Graph, maps: Maps) -> dict[str, Any]:
    samplers = {"Color": unreal.MaterialSamplerType.SAMPLERTYPE_COLOR,
                "Data": unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR,
                "Normal": unreal.MaterialSamplerType.SAMPLERTYPE_NORMAL}
    first = second = graph.uv(0)
    if any(entry["uvSet"] for look in BAKE["looks"] for entry in look["maps"]):
        second = graph.interpolated(graph.uv(3))
    samples = {}
    for role, kind in Maps.KINDS.items():
        uv = graph.custom(
            role + " UV", "float2 uv = Set > 0.5 ? Second : First;\n"
            "float3 up = float3(uv.x, 1.0 - uv.y, 1.0);\n"
            "return float2(dot(U.xyz, up), 1.0 - dot(V.xyz, up));", {"": 2},
            First=first, Second=second, Set=graph.scalar(role + "MapSet", 0.0),
            U=graph.vector(role + "MapU", 1, 0, 0), V=graph.vector(role + "MapV", 0, 1, 0))
        samples[role], _ = graph.node(
            unreal.MaterialExpressionTextureSampleParameter2D, {"": uv}, group="Look",
            parameter_name=role + "Map", texture=maps.blank(role), sampler_type=samplers[kind])
    return samples


def add_surface(graph: Graph, samples: dict[str, Any], axis_x: Pin, axis_y: Pin) -> None:
    # Unreal's tangents stay at rest, so the map's normal is found at rest and then turned.
    bumped = graph.custom("Bump", "return float3(Map.xy * Scale, Map.z);", {"": 3},
                          Map=(samples["Normal"], "RGB"), Scale=graph.scalar("NormalScale", 0.0))
    rest = graph.transformed(bumped,
                             unreal.MaterialVectorCoordTransformSource.TRANSFORMSOURCE_TANGENT,
                             unreal.MaterialVectorCoordTransform.TRANSFORM_LOCAL)
    turned = graph.custom(
        "Turn", "return Side * (Rest.x * X + Rest.y * Y.xyz + Rest.z * cross(X, Y.xyz));", {"": 3},
        Rest=rest, X=axis_x, Y=axis_y, Side=graph.node(unreal.MaterialExpressionTwoSidedSign, {}))
    into = unreal.MaterialProperty
    graph.output(graph.node(unreal.MaterialExpressionNormalize, {"": graph.to_world(turned)}),
                 into.MP_NORMAL)

    painted, _ = graph.node(unreal.MaterialExpressionVertexColor, {})
    node, _ = graph.custom(
        "Surface", "Alpha = Opacity * MapAlpha * PaintAlpha;\n"
        "Metal = Metallic * Finish.b;\nRough = Roughness * Finish.g;\n"
        "Open = lerp(1.0, Occlusion, OcclusionStrength);\n"
        "Glow = lerp(Emission.rgb * EmissionMap, float3(1.0, 0.0, 1.0), Y.w);  // If damaged.\n"
        "return Color.rgb * Map * Paint.rgb * (1.0 - Y.w);",
        {"": 3, "Alpha": 1, "Metal": 1, "Rough": 1, "Open": 1, "Glow": 3},
        Color=graph.vector("Color", 1, 1, 1), Opacity=graph.scalar("Opacity", 1.0),
        Map=(samples["Color"], "RGB"), MapAlpha=(samples["Color"], "A"),
        Paint=(painted, ""), PaintAlpha=(painted, "A"), Finish=(samples["Finish"], "RGB"),
        Metallic=graph.scalar("Metallic", 0.0), Roughness=graph.scalar("Roughness", 1.0),
        Occlusion=(samples["Occlusion"], "R"),
        OcclusionStrength=graph.scalar("OcclusionStrength", 1.0),
        Emission=graph.vector("Emission", 0, 0, 0), EmissionMap=(samples["Emission"], "RGB"),
        Y=axis_y)
    for name, target in [("", into.MP_BASE_COLOR), ("Alpha", into.MP_OPACITY),
                         ("Alpha", into.MP_OPACITY_MASK), ("Metal", into.MP_METALLIC),
                         ("Rough", into.MP_ROUGHNESS), ("Open", into.MP_AMBIENT_OCCLUSION),
                         ("Glow", into.MP_EMISSIVE_COLOR)]:
        graph.output((node, name), target)


def make_material(glb: Glb, maps: Maps) -> Any:
    material = own_asset("M_" + NAME, unreal.Material, unreal.MaterialFactoryNew())
    for _ in range(editing.get_num_material_expressions(material)):  # A call may leave some.
        editing.delete_all_material_expressions(material)
    configured(material, tangent_space_normal=False, translucency_lighting_mode=(
        unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING))
    graph = Graph(material)
    axes = add_playback(graph, import_animation(), "TEXCOORD_2" in glb.primitives[0]["attributes"])
    add_surface(graph, add_maps(graph, maps), *axes)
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
    textures = {role: maps.blank(role) for role in Maps.KINDS}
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
    mesh = import_asset(glb.write_bare(scratch, list(materials)), unreal.StaticMesh, folder)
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
    actor = unreal.get_default_object(blueprint.generated_class())

    # Baked light and the distance field would go on showing the intact model.
    configured(actor.get_editor_property("static_mesh_component"),
               mobility=unreal.ComponentMobility.MOVABLE, static_mesh=mesh,
               affect_distance_field_lighting=False)
    unreal.BlueprintEditorLibrary.compile_blueprint(blueprint)


def main() -> None:
    glb = Glb(MESH_STEM + ".glb")
    with tempfile.TemporaryDirectory() as scratch:
        maps = Maps(glb, Path(scratch))
        material = make_material(glb, maps)
        materials = {slot: make_instance(slot, look, material, maps)
                     for slot, look in zip(glb.slot_names(), BAKE["looks"])}
        make_actor(make_mesh(glb, Path(scratch), materials))
    unreal.EditorAssetLibrary.save_directory(DESTINATION, only_if_is_dirty=False)
    unreal.log(f"Drag {DESTINATION}/BP_{NAME} into a level.")


main()
