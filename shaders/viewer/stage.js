import { Finishes } from "./finishes.js";
import { axesAt, matrixOf } from "./space.js";
import { bytesOf, createShadowMap, linkProgram, uploadVertices, useWith } from "./webgl.js";

/**
 * @typedef {import("./space.js").Vector} Vector
 * @typedef {{first: number, count: number}} Part A run of indices.
 * @typedef {Part & {first_frame: number, path: number[][]}} Prop Each pose is x, y, z and a quaternion.
 *
 * @typedef {object} Bake What src/preview/html.cpp puts in the page. Buffers are in base64.
 * @property {string} name
 * @property {[label: string, value: string][]} figures
 * @property {string[]} warnings
 * @property {number} fps
 * @property {number} frame_count
 * @property {{name: string, first_frame: number, last_frame: number, loop: boolean}[]} clips
 * @property {number} size
 * @property {Vector} base The middle of the model's underside.
 * @property {number} radius Of the action, about the view's target.
 * @property {import("./orbit.js").View} view
 * @property {number | null} ground
 * @property {boolean} has_glass
 * @property {(Part & {is_cut: boolean, finish: number})[]} faces The model's, by material.
 * @property {import("./finishes.js").Finish[]} finishes
 * @property {string[]} images
 * @property {Part} floor
 * @property {Prop[]} props
 * @property {Record<"solid_vertex" | "solid_fragment" | "depth_fragment" | "dust_vertex" | "dust_fragment", string>} shaders
 * @property {string} vertices
 * @property {string} indices
 * @property {string} dust
 * @property {string} texture
 *
 * @typedef {{seconds: number, explode: number, byShard: boolean, shadows: boolean, dust: boolean}} Settings
 */

const SHADOW_SIDE = 2048;
const DUST_STRIDE = 32;

/**
 * @param {Prop} prop
 * @param {number} frame
 */
function propPose(prop, frame) {
  const at = (/** @type {number} */ whole) => prop.path[Math.min(whole, prop.path.length - 1)] ?? [];
  const [before, after] = [at(Math.floor(frame)), at(Math.floor(frame) + 1)];
  const pose = before.map((value, k) => value + ((after[k] ?? value) - value) * (frame % 1));
  const length = Math.hypot(...pose.slice(3));
  return { propPosition: pose.slice(0, 3), propRotation: pose.slice(3).map((value) => value / length) };
}

/** Draws a bake. Its texture must be bound to unit 0. */
export class Stage {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Bake} bake
   * @param {(ImageBitmap | null)[]} images
   */
  constructor(gl, bake, images) {
    this.gl = gl;
    this.bake = bake;
    this.finishes = new Finishes(gl, bake.finishes, images);
    /** @type {import("./webgl.js").Attribute[]} */
    const solid = [
      ["position", 3, gl.FLOAT, 0],
      ["normal", 3, gl.BYTE, 12],
      ["color", 4, gl.UNSIGNED_BYTE, 16],
      ["role", 2, gl.FLOAT, 20],
      ["pivot", 3, gl.FLOAT, 28],
      ["uvs", 4, gl.FLOAT, 40],
    ];
    this.solids = uploadVertices(gl, bytesOf(bake.vertices), 56, solid);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytesOf(bake.indices), gl.STATIC_DRAW);
    this.solidProgram = linkProgram(gl, bake.shaders.solid_vertex, bake.shaders.solid_fragment, solid);
    this.depthProgram = linkProgram(gl, bake.shaders.solid_vertex, bake.shaders.depth_fragment, solid);
    this.shadowMap = createShadowMap(gl, SHADOW_SIDE);

    /** @type {import("./webgl.js").Attribute[]} */
    const point = [
      ["place", 4, gl.FLOAT, 0],
      ["face", 4, gl.FLOAT, 16],
    ];
    const dust = bytesOf(bake.dust);
    this.dustCount = Math.floor(dust.length / DUST_STRIDE);
    this.dust = uploadVertices(gl, dust, DUST_STRIDE, point);
    this.dustProgram = bake.dust ? linkProgram(gl, bake.shaders.dust_vertex, bake.shaders.dust_fragment, point) : null;

    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0.155 ** (1 / 2.2), 0.18 ** (1 / 2.2), 0.225 ** (1 / 2.2), 1);
  }

  /**
   * @param {import("./orbit.js").Orbit} orbit
   * @param {Settings} settings
   */
  draw(orbit, settings) {
    const { gl, bake } = this;
    const frame = settings.seconds * bake.fps;
    const { eye, zoom, viewProjection } = orbit.camera(gl.drawingBufferWidth / gl.drawingBufferHeight);
    const sun = axesAt(bake.view.yaw - 0.98, 0.85);
    const reach = bake.radius * (1.6 + settings.explode) * Math.max(1, orbit.view.distance / bake.view.distance);
    const sunProjection = matrixOf(orbit.view.target, [
      [sun.right, 1 / reach, 0],
      [sun.up, 1 / reach, 0],
      [sun.back, -0.25 / reach, 0],
      [sun.back, 0, 1],
    ]);
    const motion = {
      shatterTime: settings.seconds,
      explode: settings.explode,
      explodeFrom: bake.base,
      byShard: Number(settings.byShard),
    };

    gl.bindVertexArray(this.solids);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    if (settings.shadows) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowMap);
      gl.viewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      useWith(gl, this.depthProgram, { ...motion, viewProjection: sunProjection });
      this.drawSolids(this.depthProgram, frame, 0);
    }

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const shadowTexel = settings.shadows ? (2 * reach) / SHADOW_SIDE : 0;
    const lights = { sunProjection, shadowTexel, toSun: sun.back, toFill: axesAt(bake.view.yaw + 1, 0.16).back };
    useWith(gl, this.solidProgram, { ...motion, ...lights, viewProjection, eye });
    this.drawSolids(this.solidProgram, frame, 0);
    if (bake.ground !== null && eye[1] > bake.ground) {
      const propPosition = [bake.base[0], bake.ground - bake.size / 1000, bake.base[2]];
      this.drawPart(this.solidProgram, bake.floor, { layer: 2, propPosition, propRotation: [0, 0, 0, 1] });
    }

    gl.depthMask(false);
    gl.enable(gl.BLEND);
    if (bake.has_glass) this.drawSolids(this.solidProgram, frame, 1);
    if (this.dustProgram && settings.dust && settings.explode === 0) {
      const focalLength = (zoom * gl.drawingBufferHeight) / 2;
      const sizes = { modelSize: bake.size, floorHeight: bake.ground ?? -1e30, focalLength };
      useWith(gl, this.dustProgram, { ...motion, ...sizes, viewProjection });
      gl.bindVertexArray(this.dust);
      gl.drawArrays(gl.POINTS, 0, this.dustCount);
    }
  }

  /**
   * @param {WebGLProgram} program
   * @param {number} frame
   * @param {number} layer As in solid.frag.
   */
  drawSolids(program, frame, layer) {
    for (const faces of this.bake.faces) {
      // Cut faces are pushed back, or the edges of closed cracks would show through the surface.
      this.gl.polygonOffset(faces.is_cut ? 2 : 0, faces.is_cut ? 4 : 0);
      this.finishes.use(program, faces.finish);
      this.drawPart(program, faces, { layer });
    }
    this.gl.polygonOffset(0, 0);
    this.finishes.use(program, -1);
    for (const prop of this.bake.props) {
      if (frame >= prop.first_frame) this.drawPart(program, prop, propPose(prop, frame));
    }
  }

  /**
   * @param {WebGLProgram} program
   * @param {Part} part
   * @param {import("./webgl.js").Uniforms} uniforms
   */
  drawPart(program, part, uniforms) {
    useWith(this.gl, program, uniforms);
    this.gl.drawElements(this.gl.TRIANGLES, part.count, this.gl.UNSIGNED_INT, 4 * part.first);
  }
}
