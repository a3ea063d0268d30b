/** @typedef {Record<string, number | number[]>} Uniforms */
/** @typedef {[name: string, size: number, type: number, offset: number]} Attribute */

/** @param {WebGL2RenderingContext} gl */
export function drawsInSoftware(gl) {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return /swiftshader|llvmpipe|software|basic render/i.test(
    gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Attributes get their locations in the order listed. The bake's texture is on unit 0, and the
 * shadow map on unit 1.
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertexSource
 * @param {string} fragmentSource
 * @param {Attribute[]} attributes
 */
export function linkProgram(gl, vertexSource, fragmentSource, attributes) {
  const program = gl.createProgram();
  const logs = [vertexSource, fragmentSource].map((source, stage) => {
    const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) throw new Error("WebGL was lost");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    const log = gl.getShaderInfoLog(shader);
    gl.deleteShader(shader); // It lasts as long as its program.
    return log;
  });
  attributes.forEach(([name], location) => gl.bindAttribLocation(program, location, name));
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error([...logs, gl.getProgramInfoLog(program)].join("\n"));
  }
  gl.useProgram(program);
  gl.uniform1i(gl.getUniformLocation(program, "shadowMap"), 1);
  return program;
}

/**
 * Makes a program current, and sets its float, vec3, vec4 and mat4 uniforms.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @param {Uniforms} uniforms
 */
export function useWith(gl, program, uniforms) {
  gl.useProgram(program);
  for (const [name, value] of Object.entries(uniforms)) {
    const location = gl.getUniformLocation(program, name);
    if (typeof value === "number") gl.uniform1f(location, value);
    else if (value.length === 3) gl.uniform3fv(location, value);
    else if (value.length === 4) gl.uniform4fv(location, value);
    else gl.uniformMatrix4fv(location, false, value);
  }
}

/** Interleaved vertices on the GPU, and their indices if they have any. Bytes are normalized. */
export class Geometry {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{stride: number, attributes: Attribute[], instanced?: boolean}} layout
   * @param {string} vertices In base64.
   * @param {string} [indices]
   */
  constructor(gl, { stride, attributes, instanced }, vertices, indices = "") {
    this.gl = gl;
    this.array = gl.createVertexArray();
    this.buffers = [gl.createBuffer(), gl.createBuffer()];
    const bytes = bytesOf(vertices);
    this.count = Math.floor(bytes.length / stride);
    this.bind();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[0]);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
    attributes.forEach(([, size, type, offset], location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, type, type !== gl.FLOAT, stride, offset);
      gl.vertexAttribDivisor(location, instanced ? 1 : 0);
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffers[1]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytesOf(indices), gl.STATIC_DRAW);
  }

  bind() {
    this.gl.bindVertexArray(this.array);
  }

  dispose() {
    this.gl.deleteVertexArray(this.array);
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
  }
}

/**
 * A bake's PNG, bottom row first and with every byte as it is in the file.
 * @param {WebGL2RenderingContext} gl
 * @param {string} base64
 */
export async function decodeTexture(gl, base64) {
  const bitmap = await createImageBitmap(new Blob([bytesOf(base64)], { type: "image/png" }), {
    imageOrientation: "flipY",
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  });
  const limit = Number(gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity);
  if (Math.max(bitmap.width, bitmap.height) > limit) {
    throw new Error(`this GPU takes textures of up to ${limit} texels; lower --max-texture-size`);
  }
  return bitmap;
}

/**
 * Fills a texture from a bitmap, which it closes, and binds it to unit 0.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLTexture} texture
 * @param {ImageBitmap} bitmap
 */
export function uploadTexture(gl, texture, bitmap) {
  gl.activeTexture(gl.TEXTURE0);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  bitmap.close();
}

/**
 * Binds a depth texture to unit 1, and returns the framebuffer that draws into it.
 * @param {WebGL2RenderingContext} gl
 * @param {number} side
 */
export function createShadowMap(gl, side) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, side, side);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}
