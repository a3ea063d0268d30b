#include <fmt/core.h>

#include "image/decode.h"
#include "reading.h"

namespace shatter::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A picture whose grey at each pixel is `level(x, y)`.
template <typename Level>
std::string grey_pgm(int side, Level level) {
  std::string bytes = fmt::format("P5 {0} {0} 255\n", side);
  for (int i = 0; i < side * side; ++i) bytes += static_cast<char>(level(i % side, i / side));
  return bytes;
}

Image pixels_of(const TextureImage& map) { return decode_image(map.bytes).value_or(Image(1, 1)); }

class Translating : public Reading {
 protected:
  Translating() {
    folder.write("halves.pgm", grey_pgm(2, [](int x, int) { return 255 * x; }));
    folder.write("dark.pgm", grey_pgm(2, [](int, int) { return 55; }));
  }

  Material mtl(const std::string& statements, const std::string& header = "") {
    folder.write("a.mtl", header + "\nnewmtl m\n" + statements);
    return read("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        .mesh.materials.at(0);
  }

  /// Models 1 and 2 are triangles, and material 5 is on the first. Texture 6 is "dark.pgm".
  MeshFile fbx(const std::string& properties, const std::string& links,
               const std::string& second = "") {
    return read("a.fbx", fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
  FBXVersion: 7400
}}
Objects: {{
  Model: 1, "Model::first", "Mesh" {{
    Version: 232
  }}
  Model: 2, "Model::second", "Mesh" {{
    Properties70: {{
      {}
    }}
  }}
  Geometry: 3, "Geometry::", "Mesh" {{
    Vertices: *9 {{
      a: 0,0,0,1,0,0,0,1,0
    }}
    PolygonVertexIndex: *3 {{
      a: 0,1,-3
    }}
    LayerElementMaterial: 0 {{
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {{
        a: 0
      }}
    }}
    Layer: 0 {{
      LayerElement: {{
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }}
    }}
  }}
  Model: 4, "Model::levels", "LodGroup" {{
    Version: 232
  }}
  Material: 5, "Material::m", "" {{
    ShadingModel: "phong"
    Properties70: {{
      {}
    }}
  }}
  Texture: 6, "Texture::t", "" {{
    RelativeFilename: "maps\dark.pgm"
    Properties70: {{
      P: "Scaling", "Vector", "", "A",3,2,1
      P: "WrapModeU", "enum", "", "",1
    }}
  }}
}}
Connections: {{
  C: "OO",3,1
  C: "OO",3,2
  C: "OO",5,1
  {}
}}
)",
                                     second, properties, links));
  }

  Material fbx_material(const std::string& properties, const std::string& mapped = "DiffuseColor") {
    return fbx(properties, "C: \"OO\",1,0\nC: \"OP\",6,5,\"" + mapped + "\"").mesh.materials.at(0);
  }
};

TEST_F(Translating, MapOptionsMayBeShortOrFollowTheName) {
  for (const char* line :
       {"-s 2 3 -o 0.5 dark.pgm", "-blendu on -o 0,5 0 0 -s 2 3 1 -mm 0 1 dark.pgm",
        "dark.pgm -s 2 3 -o 0.5"}) {
    const TextureImage map = mtl(std::string("map_Kd ") + line).color_map;
    EXPECT_FALSE(map.bytes.empty()) << line;
    EXPECT_EQ(map.transform, (UvTransform{{2, 3}, 0, {0.5, 0}})) << line;
  }
  folder.write("old - 2.pgm", "picture");
  EXPECT_EQ(mtl("map_Kd -clamp on old - 2.pgm").color_map.bytes.view(), "picture");
  EXPECT_THAT(warnings, ::testing::IsEmpty());
}

TEST_F(Translating, OpacityMapGoesIntoAlphaAtItsOwnTiling) {
  const Material material = mtl("map_Kd -s 2 2 dark.pgm\nmap_d halves.pgm");
  EXPECT_EQ(material.alpha(), AlphaMode::mask);
  EXPECT_EQ(material.color_map.transform, UvTransform{});
  const Image image = pixels_of(material.color_map);
  ASSERT_EQ(image.width, 4);
  EXPECT_THAT(std::vector(image.pixel(1, 0), image.pixel(3, 0)),
              ElementsAre(55, 55, 55, 0, 55, 55, 55, 255));
  EXPECT_EQ(mtl("map_d dark.pgm").alpha(), AlphaMode::blend);
  EXPECT_EQ(mtl("map_Kd dark.pgm\nmap_d dark.pgm").alpha(), AlphaMode::opaque);
}

TEST_F(Translating, HeightsTiltNormalsDownhill) {
  folder.write("ramp.pgm", grey_pgm(8, [](int x, int y) { return 16 * x + 16 * (7 - y); }));
  const Image normals = pixels_of(mtl("bump ramp.pgm").normal_map);
  const Image flatter = pixels_of(mtl("map_Bump -bm 0.5 ramp.pgm").normal_map);
  for (const int channel : {0, 1}) {
    EXPECT_LT(normals.pixel(4, 4)[channel], flatter.pixel(4, 4)[channel]);
    EXPECT_LT(flatter.pixel(4, 4)[channel], 120);
  }
}

TEST_F(Translating, BlenderAndMayaMeanTheirOwnThings) {
  const std::string lines =
      "Kd 0.8 0.8 0.8\nKa 0.5 0.5 0.5\nillum 3\nmap_Kd dark.pgm\nmap_Ns dark.pgm";
  const Material blender = mtl(lines, "# Blender MTL File: 'a.blend'");
  EXPECT_EQ(blender.color, Color{});
  EXPECT_EQ(blender.metallic, 0.5);
  EXPECT_EQ(pixels_of(blender.metallic_roughness_map).rgba[1], 55);
  const Material other = mtl(lines);
  EXPECT_EQ(other.color.r, 0.8F);
  EXPECT_EQ(other.metallic, 0);
  EXPECT_EQ(pixels_of(other.metallic_roughness_map).rgba[1], 200);
  EXPECT_EQ(mtl("illum 4\nTf 0.25 0.25 0.25").color.a, 0.25);
  EXPECT_EQ(mtl("Tr 0.25").color.a, 0.75);
  EXPECT_EQ(mtl("Ke 4 2 0").emission, (Vec3f{4, 2, 0}));
}

TEST_F(Translating, MapsWithNoCounterpartAreNamed) {
  mtl("map_Kd dark.pgm\nmap_Ka dark.pgm\nmap_Ks halves.pgm");
  EXPECT_THAT(warnings, ElementsAre("a.obj: left out the map for \"map_ks\""));
}

TEST_F(Translating, FbxTexturesTileAndReplaceTheirColor) {
  const Material material = fbx_material(R"(P: "DiffuseColor", "Color", "", "A",0,0,0
      P: "ReflectionFactor", "Number", "", "A",0.5
      P: "ShininessExponent", "Number", "", "A",30)");
  EXPECT_EQ(material.color, Color{});
  EXPECT_EQ(material.color_map.transform.scale, (Vec2{3, 2}));
  EXPECT_EQ(material.color_map.sampler, (Sampler{Wrap::clamp, Wrap::repeat}));
  EXPECT_EQ(material.metallic, 0);
  EXPECT_NEAR(material.roughness, 0.5, 1e-6);
}

TEST_F(Translating, FbxPhysicalMaterialsOfMayaAndMaxAreRead) {
  const Material maya = fbx_material(R"(P: "Maya|base_color", "Vector3D", "Vector", "",1,0.5,0
      P: "Maya|metallic", "float", "", "",1
      P: "Maya|use_color_map", "float", "", "",0)",
                                     "Maya|TEX_color_map");
  EXPECT_EQ(maya.color, (Color{1, 0.5, 0, 1}));
  EXPECT_EQ(maya.metallic, 1);
  const Material max = fbx_material(R"(P: "3dsMax|main|useGlossiness", "Integer", "", "A",1)",
                                    "3dsMax|main|glossiness_map");
  EXPECT_EQ(pixels_of(max.metallic_roughness_map).rgba[1], 200);
}

TEST_F(Reading, FbxSkinStandsInThePoseOfItsJoints) {
  // The joint was bound 100 cm up, and now stands at 400. It has no hold on the first corner.
  const MeshFile file = read("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
Objects: {
  Model: 1, "Model::flag", "Mesh" {
    Version: 232
  }
  Model: 2, "Model::joint", "LimbNode" {
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,400,0
    }
  }
  Geometry: 3, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,100,0,0,0,100,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Deformer: 4, "Deformer::", "Skin" {
    Version: 101
  }
  Deformer: 5, "SubDeformer::", "Cluster" {
    Indexes: *2 {
      a: 1,2
    }
    Weights: *2 {
      a: 1,1
    }
    Transform: *16 {
      a: 1,0,0,0,0,1,0,0,0,0,1,0,0,-100,0,1
    }
    TransformLink: *16 {
      a: 1,0,0,0,0,1,0,0,0,0,1,0,0,100,0,1
    }
  }
}
Connections: {
  C: "OO",1,0
  C: "OO",2,0
  C: "OO",3,1
  C: "OO",4,3
  C: "OO",5,4
  C: "OO",2,5
}
)");
  const auto [a, b, c] = file.mesh.surface.corners(0);
  expect_near(a, {0, 0, 0});
  expect_near(b, {1, 3, 0});
  expect_near(c, {0, 4, 0});
}

TEST_F(Reading, ObjNamesTheLinesAndCurvesBesideItsFaces) {
  read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\ncurv 0 1 1 2 3\n");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("its points and lines; its curves and NURBS")));
}

TEST_F(Translating, FbxHiddenModelsAndLowerLevelsAreLeftOut) {
  const auto triangles = [&](const std::string& links, const std::string& second = "") {
    return fbx("", links, second).mesh.surface.triangles.size();
  };
  const std::string both = "C: \"OO\",1,0\nC: \"OO\",2,0";
  EXPECT_EQ(triangles(both), 2);
  EXPECT_EQ(triangles(both, R"(P: "Visibility", "Visibility", "", "A",0)"), 1);
  EXPECT_EQ(triangles("C: \"OO\",4,0\nC: \"OO\",1,4\nC: \"OO\",2,4"), 1);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"second\"")));
}

}  // namespace
}  // namespace shatter::testing
