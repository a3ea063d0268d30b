#pragma once

#include <span>
#include <string>
#include <vector>

#include "encode/shader_source.h"
#include "geometry/vec.h"
#include "image/image.h"

namespace shatter::testing {

/// The ways in which engines upload a PNG.
struct Upload {
  bool top_row_first = false;
  bool srgb = false;
};

/// A vertex of the merged OBJ.
struct GpuVertex {
  Vec3f position;
  Vec3f normal;
  Vec2f uv;
};

/// What the vertex shader makes of one, with both matrices the identity.
struct GpuResult {
  Vec3f position;
  float w = 0;
  Vec3f normal;
};

/// Runs an emitted vertex shader on OpenGL ES 3, through Mesa's EGL with no display. Throws, with
/// the log, if a shader does not compile. Only the newest one may be used.
class GpuPlayer {
 public:
  GpuPlayer(const std::string& vertex_shader, const Image& texture, const Upload& upload = {},
            const std::string& fragment = fragment_shader());

  void upload(const Image& texture, const Upload& upload = {});

  /// A square texture of RGBA floats.
  void upload_floats(std::string_view bytes);

  /// The CPU seconds that one draw takes, without loading the vertices or reading them back.
  [[nodiscard]] double time(std::span<const GpuVertex> vertices, double seconds) const;

  [[nodiscard]] std::vector<GpuResult> play(std::span<const GpuVertex> vertices,
                                            double seconds) const;

  /// The colour that the default fragment shader gives a vertex, as red, green and blue bytes.
  [[nodiscard]] std::vector<int> color_of(GpuVertex vertex) const;

 private:
  unsigned program_ = 0;
};

}  // namespace shatter::testing
