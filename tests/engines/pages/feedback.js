// Runs a vertex shader on WebGL 2, and returns what it computes.

const gl = document.createElement("canvas").getContext("webgl2");

function link(vertexSource, outputs) {
  const program = gl.createProgram();
  const sources = [[gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, "#version 300 es\nvoid main() {}"]];
  for (const [stage, source] of sources) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, outputs, gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

async function bindTexture(url, bottomRowFirst) {
  const image = await createImageBitmap(await (await fetch(url)).blob(), {
    imageOrientation: bottomRowFirst ? "flipY" : "from-image",
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  });
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
}

/**
 * `vertices[i][k]` is the input at location k of vertex i. Every `out` of the shader must be a
 * vec3; the result has, for each vertex, each of them under the last word of its name.
 */
window.runShader = async ({ source, texture, bottomRowFirst = false, vertices }) => {
  const outputs = Array.from(source.matchAll(/^out vec3 (\w+);/gm), (match) => match[1]);
  gl.useProgram(link(source, outputs));
  await bindTexture(texture, bottomRowFirst);
  gl.bindVertexArray(gl.createVertexArray());
  for (const [location, { length }] of vertices[0].entries()) {
    const values = new Float32Array(vertices.flatMap((vertex) => vertex[location]));
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STATIC_DRAW);
    gl.vertexAttribPointer(location, length, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
  }

  const results = new Float32Array(3 * outputs.length * vertices.length);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, results.byteLength, gl.STATIC_READ);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, vertices.length);
  gl.endTransformFeedback();
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, results);

  let at = 0;
  const next = (name) => [name.split("_").at(-1), Array.from(results.subarray(at, (at += 3)))];
  return vertices.map(() => Object.fromEntries(outputs.map(next)));
};
