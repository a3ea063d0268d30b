"""Opens a stage with OpenUSD, and prints its materials and where its points are at each frame."""
import json
import sys
from typing import Any

from pxr import Gf, Sdf, Usd, UsdGeom, UsdShade


def plain(value: Any) -> Any:
    if isinstance(value, Sdf.AssetPath):
        return value.resolvedPath
    return list(value) if isinstance(value, (Gf.Vec2f, Gf.Vec3f, Gf.Vec4f)) else value


def network(shader: UsdShade.Shader) -> dict[str, Any]:
    """Each input's value, or the network and the output that feed it."""
    inputs = {}
    for entry in shader.GetInputs():
        sources, _ = entry.GetConnectedSources()
        inputs[entry.GetBaseName()] = plain(entry.Get()) if not sources else {
            "output": sources[0].sourceName, **network(UsdShade.Shader(sources[0].source))}
    return inputs


def points_at(mesh: UsdGeom.Mesh, time: Usd.TimeCode) -> list[list[float]]:
    matrix = mesh.ComputeLocalToWorldTransform(time)
    return [list(matrix.Transform(Gf.Vec3d(point))) for point in mesh.GetPointsAttr().Get(time)]


def describe(mesh: UsdGeom.Mesh, times: list[Usd.TimeCode]) -> dict[str, Any]:
    materials = [""] * mesh.GetFaceCount()
    for subset in UsdShade.MaterialBindingAPI(mesh).GetMaterialBindSubsets():
        material, _ = UsdShade.MaterialBindingAPI(subset).ComputeBoundMaterial()
        for face in subset.GetIndicesAttr().Get():
            materials[face] = material.GetPrim().GetName()
    primvars = UsdGeom.PrimvarsAPI(mesh)
    return {
        "shard": int(mesh.GetPrim().GetName().split("_")[1]),
        "corners": list(mesh.GetFaceVertexIndicesAttr().Get()),
        "materials": materials,
        "uvs": [list(uv) for uv in primvars.GetPrimvar("st").ComputeFlattened()],
        "normals": [list(n) for n in primvars.GetPrimvar("normals").ComputeFlattened(times[0])],
        "rest": points_at(mesh, Usd.TimeCode.Default()),
        "frames": [points_at(mesh, time) for time in times],
        "scales": [mesh.GetPrim().GetAttribute("xformOp:scale").Get(time)[0] for time in times],
        "visible": [mesh.ComputeVisibility(time) != UsdGeom.Tokens.invisible for time in times],
    }


def main() -> None:
    stage = Usd.Stage.Open(sys.argv[1])
    times = [Usd.TimeCode(frame) for frame in range(int(stage.GetEndTimeCode()) + 1)]
    prims = list(stage.Traverse())
    with open(sys.argv[2], "w") as file:
        json.dump({
            "fps": stage.GetTimeCodesPerSecond(),
            "clips": stage.GetRootLayer().customLayerData["shatterClips"],
            "meshes": [describe(UsdGeom.Mesh(p), times) for p in prims if p.IsA(UsdGeom.Mesh)],
            "materials": {p.GetName(): network(UsdShade.Material(p).ComputeSurfaceSource()[0])
                          for p in prims if p.IsA(UsdShade.Material)},
        }, file)


main()
