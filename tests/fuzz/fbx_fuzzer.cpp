#include "fuzzing.h"
#include "read/fbx/fbx_materials.h"
#include "read/fbx/models.h"

// Only what we read ourselves. The meshes are assimp's work.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shatter;
  return fuzzing::parse_or_refuse(data, size, [](std::string_view bytes) {
    const FbxDocument document(bytes, "input");
    const MeshSource source{"input", "", [](std::string_view, std::string_view) {
                              return std::optional<ReferencedFile>();
                            }};
    Warnings warnings;
    for (const FbxObject& object : document.objects()) {
      if (object.kind() == "Material") (void)read_fbx_material(document, object, source, warnings);
      if (object.kind() == "Model") (void)shape_weights(document, object);
      for (const FbxRecord& child : object.record->children)
        (void)fbx_array(child, document.where());
    }
  });
}
