"""Runs a vertex shader on OpenGL ES 3 through Mesa, with no display, and prints what it computes.

The JSON file named on the command line has `source`, `texture`, `bottomRowFirst` and `vertices`,
where vertices[i][k] is the input at location k of vertex i. Every `out` of the shader must be a
vec3. The answer has, for each vertex, each of them under the last word of its name.
"""
import ctypes as c
import json
import re
import sys
from typing import Any

from PIL import Image, ImageOps

egl, gl = c.CDLL("libEGL.so.1"), c.CDLL("libGLESv2.so.2")
ARRAY_BUFFER, FEEDBACK_BUFFER, FRAMEBUFFER, TEXTURE_2D = 0x8892, 0x8C8E, 0x8D40, 0x0DE1


def open_context() -> None:
    egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c.c_void_p
    surfaceless, client_version, end = 0x31DD, 0x3098, 0x3038
    display = c.c_void_p(egl.eglGetPlatformDisplay(surfaceless, None, None))
    egl.eglInitialize(display, None, None)
    context = egl.eglCreateContext(display, None, None, (c.c_int * 3)(client_version, 3, end))
    if not egl.eglMakeCurrent(display, None, None, c.c_void_p(context)):
        sys.exit("Mesa's EGL gave no OpenGL ES 3 context.")
    gl.glBindFramebuffer(FRAMEBUFFER, generate(gl.glGenFramebuffers))
    for default_width_or_height in 0x9310, 0x9311:
        gl.glFramebufferParameteri(FRAMEBUFFER, default_width_or_height, 1)


def generate(function: Any) -> c.c_uint:
    name = c.c_uint()
    function(1, c.byref(name))
    return name


def strings(texts: list[str]) -> Any:
    return (c.c_char_p * len(texts))(*(text.encode() for text in texts))


def use_program(source: str, outputs: list[str]) -> None:
    vertex, fragment, interleaved, link_status = 0x8B31, 0x8B30, 0x8C8C, 0x8B82
    program = gl.glCreateProgram()
    for stage, text in (vertex, source), (fragment, "#version 300 es\nvoid main() {}"):
        shader = gl.glCreateShader(stage)
        gl.glShaderSource(shader, 1, strings([text]), None)
        gl.glCompileShader(shader)
        gl.glAttachShader(program, shader)
    gl.glTransformFeedbackVaryings(program, len(outputs), strings(outputs), interleaved)
    gl.glLinkProgram(program)
    linked, log = c.c_int(), c.create_string_buffer(4096)
    gl.glGetProgramiv(program, link_status, c.byref(linked))
    if not linked.value:
        gl.glGetProgramInfoLog(program, len(log), None, log)
        sys.exit(log.value.decode())
    gl.glUseProgram(program)


def bind_texture(path: str, bottom_row_first: bool) -> None:
    rgba, unsigned_byte, min_filter, nearest = 0x1908, 0x1401, 0x2801, 0x2600
    image = Image.open(path)
    texels = (ImageOps.flip(image) if bottom_row_first else image).tobytes()
    gl.glBindTexture(TEXTURE_2D, generate(gl.glGenTextures))
    gl.glTexImage2D(TEXTURE_2D, 0, rgba, *image.size, 0, rgba, unsigned_byte, texels)
    gl.glTexParameteri(TEXTURE_2D, min_filter, nearest)


def fill_buffer(target: int, numbers: list[float]) -> c.c_uint:
    static_draw = 0x88E4
    name, floats = generate(gl.glGenBuffers), (c.c_float * len(numbers))(*numbers)
    gl.glBindBuffer(target, name)
    gl.glBufferData(target, c.c_ssize_t(c.sizeof(floats)), floats, static_draw)
    return name


def play(vertices: list[list[list[float]]], floats_each: int) -> list[float]:
    float_type, points, rasterizer_discard, map_read = 0x1406, 0, 0x8C89, 1
    for location, values in enumerate(zip(*vertices)):
        fill_buffer(ARRAY_BUFFER, [number for value in values for number in value])
        gl.glVertexAttribPointer(location, len(values[0]), float_type, 0, 0, None)
        gl.glEnableVertexAttribArray(location)
    count = floats_each * len(vertices)
    gl.glBindBufferBase(FEEDBACK_BUFFER, 0, fill_buffer(FEEDBACK_BUFFER, [1e30] * count))
    gl.glEnable(rasterizer_discard)
    gl.glBeginTransformFeedback(points)
    gl.glDrawArrays(points, 0, len(vertices))
    gl.glEndTransformFeedback()
    gl.glMapBufferRange.restype = c.POINTER(c.c_float)
    start, size = c.c_ssize_t(0), c.c_ssize_t(4 * count)
    return gl.glMapBufferRange(FEEDBACK_BUFFER, start, size, map_read)[:count]


def main() -> None:
    with open(sys.argv[1]) as file:
        job = json.load(file)
    outputs = re.findall(r"^out vec3 (\w+);", job["source"], re.MULTILINE)
    open_context()
    use_program(job["source"], outputs)
    bind_texture(job["texture"], job.get("bottomRowFirst"))
    numbers = iter(play(job["vertices"], 3 * len(outputs)))
    print(json.dumps([{name.split("_")[-1]: [next(numbers) for _ in range(3)] for name in outputs}
                      for _ in job["vertices"]]))


main()
