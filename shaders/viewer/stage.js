import { decodeMap, Finishes } from "./finishes.js";
import { axesAt, matrixOf, poseOn } from "./space.js";
import { createShadowMap, decodeTexture, Geometry, linkProgram, uploadTexture, useWith } from "./webgl.js";

/**
 * @typedef {import("./space.js").Vector} Vector
 * @typedef {{first: number, count: number}} Part A run of indices.
 * @typedef {Part & {first_frame: number, path: number[][]}} Prop Each pose is x, y, z and a quaternion.
 *
 * @typedef {object} Model What page_model() in src/preview/html.cpp gives. Buffers are in base64.
 * @property {number} size
 * @property {[Vector, Vector]} box
 * @property {Vector} base The middle of the model's underside.
 * @property {boolean} has_glass
 * @property {(Part & {is_cut: boolean, finish: number})[]} faces By material.
 * @property {import("./finishes.js").Finish[]} finishes
 * @property {string[]} images
 * @property {string} vertices
 * @property {string} indices
 *
 * @typedef {object} Motion What page_motion() gives.
 * @property {string} name
 * @property {[label: string, value: string][]} figures
 * @property {string[]} warnings
 * @property {number} fps
 * @property {number} frame_count
 * @property {{name: string, first_frame: number, last_frame: number, loop: boolean}[]} clips
 * @property {number} radius Of the action, about the view's target.
 * @property {import("./orbit.js").View} view
 * @property {number | null} ground
 * @property {Part} floor
 * @property {Prop[]} props
 * @property {string} prop_vertices
 * @property {string} prop_indices
 * @property {Record<`${"solid" | "dust" | "bond"}_${"vertex" | "fragment"}` | "depth_fragment", string>} shaders
 * @property {string} dust
 * @property {string} texture
 * @property {import("./guides.js").Guides | null} guides
 *
 * @typedef {{seconds: number, explode: number, byShard: boolean, shadows: boolean, dust: boolean, bonds: string, grid: number}} Settings
 */

const SHADOW_SIDE = 2048;
const [GL_BYTE, GL_UNSIGNED_BYTE, GL_FLOAT] = [0x1400, 0x1401, 0x1406];

/** @typedef {ConstructorParameters<typeof Geometry>[1]} Layout */

/** @type {Layout} */
export const SOLID_LAYOUT = {
  stride: 56,
  attributes: [
    ["position", 3, GL_FLOAT, 0],
    ["normal", 3, GL_BYTE, 12],
    ["color", 4, GL_UNSIGNED_BYTE, 16],
    ["role", 2, GL_FLOAT, 20],
    ["pivot", 3, GL_FLOAT, 28],
    ["uvs", 4, GL_FLOAT, 40],
  ],
};

/** @type {Layout} */
const DUST_LAYOUT = {
  stride: 32,
  attributes: [
    ["place", 4, GL_FLOAT, 0],
    ["face", 4, GL_FLOAT, 16],
  ],
};

/** @type {Layout} */
const BOND_LAYOUT = {
  stride: 44,
  instanced: true,
  attributes: [
    ["from", 4, GL_FLOAT, 0],
    ["to", 4, GL_FLOAT, 16],
    ["facts", 3, GL_FLOAT, 32],
  ],
};

/**
 * @typedef {{model: Model, solids: Geometry, finishes: Finishes}} LoadedModel
 * @typedef {{motion: Motion, props: Geometry, dust: Geometry, bonds: Geometry}} LoadedMotion
 */

/** Draws a bake, and keeps on the GPU what the next one shares with it. */
export class Stage {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    /** @type {(LoadedModel & LoadedMotion) | null} */
    this.loaded = null;
    /** @type {Map<string, WebGLProgram>} */
    this.programs = new Map();
    this.texture = gl.createTexture();
    this.shadowMap = createShadowMap(gl, SHADOW_SIDE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0.155 ** (1 / 2.2), 0.18 ** (1 / 2.2), 0.225 ** (1 / 2.2), 1);
  }

  /**
   * The bake before is drawn until this one is whole.
   * @param {Model} model
   * @param {Motion} motion
   */
  async load(model, motion) {
    const { gl } = this;
    const isNew = model !== this.loaded?.model;
    const bitmap = await decodeTexture(gl, motion.texture);
    const images = isNew ? await Promise.all(model.images.map((image) => decodeMap(gl, image))) : [];

    const before = this.loaded;
    uploadTexture(gl, this.texture, bitmap);
    const shared = isNew ? null : before;
    this.loaded = {
      model,
      motion,
      solids: shared?.solids ?? new Geometry(gl, SOLID_LAYOUT, model.vertices, model.indices),
      finishes: shared?.finishes ?? new Finishes(gl, model.finishes, images),
      props: new Geometry(gl, SOLID_LAYOUT, motion.prop_vertices, motion.prop_indices),
      dust: new Geometry(gl, DUST_LAYOUT, motion.dust),
      bonds: new Geometry(gl, BOND_LAYOUT, motion.guides?.bonds ?? ""),
    };
    for (const image of images) image?.close();
    if (!before) return;
    for (const old of [before.props, before.dust, before.bonds]) old.dispose();
    if (isNew) for (const old of [before.solids, before.finishes]) old.dispose();
    if (before.motion.shaders.solid_vertex !== motion.shaders.solid_vertex) {
      for (const program of this.programs.values()) gl.deleteProgram(program);
      this.programs.clear();
    }
  }

  /**
   * Linking is slow, so each program waits until it is needed.
   * @param {Motion} motion
   * @param {"solid" | "depth" | "dust" | "bond"} name
   */
  program({ shaders }, name) {
    const { attributes } = { solid: SOLID_LAYOUT, depth: SOLID_LAYOUT, dust: DUST_LAYOUT, bond: BOND_LAYOUT }[name];
    const vertex = shaders[name === "depth" ? "solid_vertex" : /** @type {const} */ (`${name}_vertex`)];
    const program = this.programs.get(name) ?? linkProgram(this.gl, vertex, shaders[`${name}_fragment`], attributes);
    this.programs.set(name, program);
    return program;
  }

  /**
   * @param {import("./orbit.js").Camera} camera
   * @param {Settings} settings
   */
  draw(camera, settings) {
    const { gl, loaded } = this;
    if (!loaded) return;
    const { model, motion } = loaded;
    const frame = settings.seconds * motion.fps;
    const { eye, zoom, viewProjection } = camera;
    const sun = axesAt(camera.homeYaw - 0.98, 0.85);
    const reach = 1.6 * motion.radius * Math.max(1 + settings.explode, camera.distance / motion.view.distance);
    const sunProjection = matrixOf(camera.target, [
      [sun.right, 1 / reach, 0],
      [sun.up, 1 / reach, 0],
      [sun.back, -0.25 / reach, 0],
      [sun.back, 0, 1],
    ]);
    const moment = {
      shatterTime: settings.seconds,
      explode: settings.explode,
      explodeFrom: model.base,
      byShard: Number(settings.byShard),
    };

    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    if (settings.shadows) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowMap);
      gl.viewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      const depth = this.program(motion, "depth");
      useWith(gl, depth, { ...moment, viewProjection: sunProjection });
      this.drawSolids(loaded, depth, frame, 0);
    }

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const solid = this.program(motion, "solid");
    const shadowTexel = settings.shadows ? (2 * reach) / SHADOW_SIDE : 0;
    const lights = { sunProjection, shadowTexel, toSun: sun.back, toFill: axesAt(camera.homeYaw + 1, 0.16).back };
    useWith(gl, solid, { ...moment, ...lights, viewProjection, eye });
    this.drawSolids(loaded, solid, frame, 0);
    if (motion.ground !== null && eye[1] > motion.ground) {
      const propPosition = [model.base[0], motion.ground - model.size / 1000, model.base[2]];
      const grid = [model.base[0], model.base[2], settings.grid, 2.5 * model.size];
      this.drawPart(solid, motion.floor, { layer: 2, grid, propPosition, propRotation: [0, 0, 0, 1], propExplodes: 0 });
    }

    gl.depthMask(false);
    gl.enable(gl.BLEND);
    // Some props are see-through.
    if (model.has_glass || motion.props.length > 0) this.drawSolids(loaded, solid, frame, 1);
    if (loaded.dust.count > 0 && settings.dust) {
      const focalLength = (zoom * gl.drawingBufferHeight) / 2;
      const sizes = { modelSize: model.size, floorHeight: motion.ground ?? -1e30, focalLength };
      useWith(gl, this.program(motion, "dust"), { ...moment, ...sizes, viewProjection });
      loaded.dust.bind();
      gl.drawArrays(gl.POINTS, 0, loaded.dust.count);
    }
    if (loaded.bonds.count > 0 && settings.bonds) {
      const pixel = [2 / camera.width, 2 / camera.height, 0];
      const byBreak = Number(settings.bonds === "breaks");
      useWith(gl, this.program(motion, "bond"), { ...moment, viewProjection, frame, pixel, byBreak });
      gl.disable(gl.DEPTH_TEST);
      loaded.bonds.bind();
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, loaded.bonds.count);
    }
  }

  /**
   * Leaves the props' geometry bound, which has the ground too.
   * @param {LoadedModel & LoadedMotion} loaded
   * @param {WebGLProgram} program
   * @param {number} frame
   * @param {number} layer As in solid.frag.
   */
  drawSolids({ model, motion, solids, props, finishes }, program, frame, layer) {
    solids.bind();
    for (const faces of layer === 0 || model.has_glass ? model.faces : []) {
      // Cut faces are pushed back, or the edges of closed cracks would show through the surface.
      this.gl.polygonOffset(faces.is_cut ? 2 : 0, faces.is_cut ? 4 : 0);
      finishes.use(program, faces.finish);
      this.drawPart(program, faces, { layer });
    }
    this.gl.polygonOffset(0, 0);
    finishes.use(program, -1);
    props.bind();
    for (const prop of motion.props) {
      if (frame < prop.first_frame) continue;
      const { position, rotation } = poseOn(prop.path, frame);
      this.drawPart(program, prop, { layer, propPosition: position, propRotation: rotation, propExplodes: 1 });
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
