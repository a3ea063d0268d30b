"""The part of the script for Unreal that builds the material's nodes."""

import re
from typing import Any

import unreal

MAP_KINDS = {"Color": "Color", "Emission": "Color", "Finish": "Data", "Occlusion": "Data",
             "Normal": "Normal"}

NEVER = 1e9  # A start time that no game reaches.

# Unreal 5.4 hides this input from Python.
CAN_CONNECT_OFFSET = hasattr(unreal.MaterialProperty, "MP_WORLD_POSITION_OFFSET")

Pin = tuple[Any, str]  # A material expression, and the name of one of its outputs.
editing = unreal.MaterialEditingLibrary


def configured(target: Any, **properties: Any) -> Any:
    for name, value in properties.items():
        target.set_editor_property(name, value)
    return target


def playback_code(text: str) -> str:
    """The include as the body of a function, which is what a Custom node holds.

    A body cannot define functions, but it can define a struct that has them as members.
    """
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


def add_playback(graph: Graph, include: str, animation: Any, has_lookup: bool) -> tuple[Pin, Pin]:
    """Returns where the shard has turned the X and Y axes, and in Y's W whether there is damage.

    Unreal also works out the offset at the last frame's Time, which gives motion vectors.
    """
    node, _ = graph.custom(
        "Shatter", playback_code(include), {"": 3, "AxisX": 3, "AxisY": 4},
        Animation=graph.node(unreal.MaterialExpressionTextureObject, {}, texture=animation,
                             sampler_type=unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR),
        RestPosition=graph.node(unreal.MaterialExpressionPreSkinnedPosition, {}),
        UV1=graph.uv(1),
        UV2=graph.uv(2) if has_lookup else graph.node(unreal.MaterialExpressionConstant2Vector, {}),
        Now=graph.node(unreal.MaterialExpressionTime, {}),
        StartTime=graph.scalar("StartTime", NEVER, "Playback"),
        Speed=graph.scalar("Speed", 1.0, "Playback"),
        Offset=graph.scalar("Offset", 0.0, "Playback"),
        Clip=graph.scalar("Clip", -1.0, "Playback"))
    offset = graph.to_world((node, ""))
    if CAN_CONNECT_OFFSET:
        graph.output(offset, unreal.MaterialProperty.MP_WORLD_POSITION_OFFSET)
    configured(offset[0], desc="To World Position Offset")
    return graph.interpolated((node, "AxisX")), graph.interpolated((node, "AxisY"))


def add_maps(graph: Graph, blanks: dict[str, Any], has_second_set: bool) -> dict[str, Any]:
    samplers = {"Color": unreal.MaterialSamplerType.SAMPLERTYPE_COLOR,
                "Data": unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR,
                "Normal": unreal.MaterialSamplerType.SAMPLERTYPE_NORMAL}
    first = second = graph.uv(0)
    if has_second_set:
        second = graph.interpolated(graph.uv(3))
    samples = {}
    for role, kind in MAP_KINDS.items():
        uv = graph.custom(
            role + " UV", "float2 uv = Set > 0.5 ? Second : First;\n"
            "float3 up = float3(uv.x, 1.0 - uv.y, 1.0);\n"
            "return float2(dot(U.xyz, up), 1.0 - dot(V.xyz, up));", {"": 2},
            First=first, Second=second, Set=graph.scalar(role + "MapSet", 0.0),
            U=graph.vector(role + "MapU", 1, 0, 0), V=graph.vector(role + "MapV", 0, 1, 0))
        samples[role], _ = graph.node(
            unreal.MaterialExpressionTextureSampleParameter2D, {"": uv}, group="Look",
            parameter_name=role + "Map", texture=blanks[role], sampler_type=samplers[kind])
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
