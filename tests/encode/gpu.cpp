#include "encode/gpu.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <array>
#include <ctime>
#include <stdexcept>

namespace shatter::testing {
namespace {

/// Makes a context with one framebuffer, texture and pair of buffers, which stay bound for good.
bool open_context() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  constexpr std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                     eglCreateContext(display, nullptr, EGL_NO_CONTEXT, version.data())) ==
          EGL_FALSE) {
    throw std::runtime_error("no surfaceless EGL; install libegl-mesa0 and libgl1-mesa-dri");
  }
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
  glViewport(0, 0, 1, 1);
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glGenBuffers(1, &name);
  glBindBuffer(GL_ARRAY_BUFFER, name);
  glGenBuffers(1, &name);
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name);
  return true;
}

void attach_shader(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) {
    std::array<char, 2000> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(log.data());
  }
  glAttachShader(program, shader);
}

void load_vertices(std::span<const GpuVertex> vertices) {
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
               GL_STREAM_DRAW);
  for (GLuint location = 0; location < 3; ++location) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(location * sizeof(Vec3f));
    glVertexAttribPointer(location, location < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof(GpuVertex),
                          offset);
  }
}

void set_scaling(GLuint program, const char* name, float scale) {
  std::array<float, 16> matrix{};
  matrix[0] = matrix[5] = matrix[10] = scale;
  matrix[15] = 1;
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix.data());
}

void capture(std::size_t vertex_count) {
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertex_count));
  glEndTransformFeedback();
}

}  // namespace

GpuPlayer::GpuPlayer(const std::string& vertex_shader, const Image& texture, const Upload& upload,
                     const std::string& fragment) {
  [[maybe_unused]] static const bool opened = open_context();
  program_ = glCreateProgram();
  attach_shader(program_, GL_VERTEX_SHADER, vertex_shader);
  attach_shader(program_, GL_FRAGMENT_SHADER, fragment);
  glBindAttribLocation(program_, 0, "position");
  glBindAttribLocation(program_, 1, "normal");
  glBindAttribLocation(program_, 2, "uv");
  constexpr std::array<const char*, 2> captured{"gl_Position", "vNormal"};
  glTransformFeedbackVaryings(program_, captured.size(), captured.data(), GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program_);
  glUseProgram(program_);
  if (glGetError() != GL_NO_ERROR) throw std::runtime_error("the shaders do not link");
  set_scaling(program_, "modelMatrix", 1);
  set_scaling(program_, "viewProjectionMatrix", 1);
  this->upload(texture, upload);
}

void GpuPlayer::upload(const Image& texture, const Upload& upload) {
  glTexImage2D(GL_TEXTURE_2D, 0, upload.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, texture.width,
               texture.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  for (int row = 0; row < texture.height; ++row) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, upload.top_row_first ? row : texture.height - 1 - row,
                    texture.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, texture.pixel(0, row));
  }
}

std::vector<GpuResult> GpuPlayer::play(std::span<const GpuVertex> vertices, double seconds) const {
  const auto bytes = static_cast<GLsizeiptr>(vertices.size() * sizeof(GpuResult));
  load_vertices(vertices);
  glUniform1f(glGetUniformLocation(program_, "shatterTime"), static_cast<float>(seconds));
  glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  capture(vertices.size());
  const auto* mapped = static_cast<const GpuResult*>(
      glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, GL_MAP_READ_BIT));
  if (mapped == nullptr) throw std::runtime_error("OpenGL captured no vertices");
  std::vector<GpuResult> results(mapped, mapped + vertices.size());
  glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
  return results;
}

void GpuPlayer::upload_floats(std::string_view bytes) {
  const auto side = static_cast<GLsizei>(std::lround(std::sqrt(bytes.size() / 16)));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, side, side, 0, GL_RGBA, GL_FLOAT, bytes.data());
}

double GpuPlayer::time(std::span<const GpuVertex> vertices, double seconds) const {
  // Mesa spends longer on a vertex that it clips than on most shaders, so all are kept in view.
  set_scaling(program_, "viewProjectionMatrix", 0.001F);
  (void)play(vertices, seconds);
  const std::clock_t start = std::clock();
  capture(vertices.size());
  glFinish();
  const std::clock_t end = std::clock();
  set_scaling(program_, "viewProjectionMatrix", 1);
  return static_cast<double>(end - start) / CLOCKS_PER_SEC;
}

std::vector<int> GpuPlayer::color_of(GpuVertex vertex) const {
  // A triangle that covers the one pixel.
  std::array<GpuVertex, 3> corners{vertex, vertex, vertex};
  corners[0].position = {-1, -1, 0};
  corners[1].position = {3, -1, 0};
  corners[2].position = {-1, 3, 0};
  load_vertices(corners);
  glUniform1f(glGetUniformLocation(program_, "shatterTime"), 0);
  glDisable(GL_RASTERIZER_DISCARD);
  glClear(GL_COLOR_BUFFER_BIT);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  std::array<std::uint8_t, 4> pixel{};
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
  return {pixel[0], pixel[1], pixel[2]};
}

}  // namespace shatter::testing
