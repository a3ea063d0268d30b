"""The part of the script for Unreal that reads and writes files, and needs no editor."""

import json
import re
import struct
import zlib
from pathlib import Path


def beside(name: str) -> Path:
    path = Path(__file__).with_name(name)
    if not path.is_file():
        raise FileNotFoundError(f"{path} is missing; keep the files of a bake together")
    return path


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

    def write_bare(self, folder: Path, slots: list[str], lookup_set: int) -> Path:
        """A copy with one mesh, no images, the lookups in UV 1 and 2, and a second set in UV 3."""
        primitives = []
        for material, primitive in enumerate(self.primitives):
            given = primitive["attributes"]
            kept = {key: value for key, value in given.items() if not key.startswith("TEXCOORD")}
            for channel, source in enumerate([0, 1, lookup_set, 3]):
                if f"TEXCOORD_{source}" in given:
                    kept[f"TEXCOORD_{channel}"] = given[f"TEXCOORD_{source}"]
            primitives.append({**primitive, "attributes": kept, "material": material})
        name = self.json["meshes"][0].get("name", Path(self.name).stem)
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


def plain_png(color: bytes) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 4, 4, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(4 * (b"\0" + 4 * color))) + chunk(b"IEND"))
