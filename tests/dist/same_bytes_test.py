"""The programs for Windows and Linux write the same bytes."""
from __future__ import annotations

from pathlib import Path

from programs import LINUX, SAMPLES, WINDOWS, InScratchFolder, contents_of, report_of

MODELS = Path("/usr/share/assimp/models")


class SameBytes(InScratchFolder):
    def compare(self, *arguments: object) -> None:
        with self.subTest(" ".join(map(str, arguments))):
            place = self.folder / str(len(list(self.folder.iterdir())))
            place.mkdir()
            report_of(LINUX, place, *arguments, "-o", "linux")
            report_of(WINDOWS, place, *arguments, "-o", "windows")
            linux, windows = contents_of(place / "linux"), contents_of(place / "windows")
            self.assertTrue(linux)
            self.assertEqual({name for name, _ in linux.items() ^ windows.items()}, set())

    def test_every_sample_recipe(self) -> None:
        recipes = sorted(SAMPLES.rglob("*.toml"))
        self.assertTrue(recipes)
        for recipe in recipes:
            self.compare("bake", recipe)

    def test_every_sample_mesh(self) -> None:
        meshes = sorted(SAMPLES.glob("*.obj"))
        self.assertTrue(meshes)
        for mesh in meshes:
            self.compare("bake", mesh, "--shards", 20)

    def test_other_outputs(self) -> None:
        vase = (SAMPLES / "vase.obj", "--shards", 12, "--frames", 20)
        self.compare("bake", *vase, "--emit", "html,sheet,gif,glb,usd,transforms")
        self.compare("bake", *vase, "--encoding", "keyed", "--target", "three,godot,unity,unreal")
        self.compare("fracture", SAMPLES / "vase.obj")
        self.compare("sample", SAMPLES / "vase.obj")
        self.compare("stress", SAMPLES / "stress/bench.toml")
        self.compare("init", "--from", SAMPLES / "vase.obj")

    def test_formats_that_libraries_read(self) -> None:
        for model in ("FBX/spider.fbx", "FBX/boxWithCompressedCTypeArray.FBX", "FBX/phong_cube.fbx",
                      "glTF/BoxTextured-glTF/BoxTextured.gltf", "glTF2/draco/2CylinderEngine.gltf",
                      "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", "PLY/cube_binary.ply"):
            self.compare("fracture", MODELS / model, "--shards", 8)

    def test_a_batch_skips_the_work_of_the_other(self) -> None:
        recipes = [SAMPLES / "patterns/radial.toml", SAMPLES / "patterns/crack_image.toml"]
        for first, second in ((LINUX, WINDOWS), (WINDOWS, LINUX)):
            batch = ("batch", *recipes, "-o", first.name)
            self.assertEqual(report_of(first, self.folder, *batch)["baked"], 2)
            self.assertEqual(report_of(second, self.folder, *batch)["skipped"], 2)
