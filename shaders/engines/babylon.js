// @ts-check
// Plays one bake in Babylon.js on WebGL 2, with the engine's own materials and shadows.
//
//   const shatter = await loadShatter(scene);
//   shadowGenerator.addShadowCaster(shatter.root);
//   shatter.time = seconds; // Every frame.

import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShadowDepthWrapper } from "@babylonjs/core/Materials/shadowDepthWrapper.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { OBJFileLoader } from "@babylonjs/loaders/OBJ/objFileLoader.js";

import { bake, decoder } from "./bake.js";

/** @import { AbstractMesh, BaseTexture, Material, Scene, UniformBuffer } from "@babylonjs/core" */

/**
 * @typedef {object} ShatterOptions
 * @property {string | URL} [folder] Where the bake's files are. By default, beside this module.
 * @property {"glb" | "obj"} [format] By default the GLB, if the bake has one.
 */

/**
 * @typedef {object} Playback What all the instances of one load share.
 * @property {Texture} texture
 * @property {"glb" | "obj"} format
 * @property {1 | -1} mirror What the loader multiplied each X by.
 */

/** One copy of the breaking model. Make one with loadShatter(). */
export class Shatter {
  /** Seconds from the first frame to the last. */
  duration = bake.duration;

  #playback;
  #time = 0;

  /**
   * @param {Mesh} root
   * @param {Playback} playback
   */
  constructor(root, playback) {
    /** Move, turn, scale or dispose of this. */
    this.root = root;
    /** @type {AbstractMesh[]} One for each material. */
    this.meshes = root.getChildMeshes().filter((mesh) => mesh.getTotalVertices() > 0);
    this.#playback = playback;
    this.time = 0;

    // The bounds of the rest pose would cull the debris.
    const [a, b] = [bake.bounds.min, bake.bounds.max].map(
      ([x, y, z]) => new Vector3(playback.mirror * x, y, z),
    );
    for (const mesh of this.meshes) {
      const world = mesh.computeWorldMatrix(true);
      mesh.buildBoundingInfo(Vector3.Minimize(a, b), Vector3.Maximize(a, b), world);
    }
  }

  /** Seconds into the break. */
  get time() {
    return this.#time;
  }

  set time(seconds) {
    this.#time = seconds;
    for (const mesh of this.meshes) mesh.instancedBuffers.shatterTime = seconds;
  }

  /** Another copy with its own place and time, drawn in the same call as this one. */
  createInstance() {
    return new Shatter(/** @type {Mesh} */ (this.root.instantiateHierarchy()), this.#playback);
  }

  /**
   * Makes a PBRMaterial or StandardMaterial play this bake, so that it can replace one in `meshes`.
   * @template {Material} M
   * @param {M} material
   * @returns {M}
   */
  patch(material) {
    new ShatterPlugin(material, this.#playback);
    material.shadowDepthWrapper = new ShadowDepthWrapper(material, material.getScene());
    return material;
  }
}

/**
 * @param {Scene} scene
 * @param {ShatterOptions} [options]
 * @returns {Promise<Shatter>}
 */
export async function loadShatter(scene, options = {}) {
  const { format = bake.files.glb ? "glb" : "obj" } = options;
  const folder = options.folder ? String(options.folder).replace(/\/?$/, "/") : import.meta.url;
  const url = (/** @type {string} */ file) =>
    new URL(encodeURIComponent(file), new URL(folder, document.baseURI)).href;
  const meshFile = bake.files[format];
  if (!meshFile) throw new Error(`This bake has no ${format} file. For a GLB, add --emit glb.`);

  const obj = { skipMaterials: true, optimizeWithUV: true };
  const [container, texture] = await Promise.all([
    LoadAssetContainerAsync(url(meshFile), scene, { pluginOptions: { obj } }),
    loadTexture(url(bake.files.texture), scene),
  ]);
  container.addAllToScene();
  const root = new Mesh(bake.name, scene);
  for (const mesh of container.meshes) mesh.parent ??= root;

  const parts = /** @type {Mesh[]} */ (container.meshes).filter((m) => m.getTotalVertices() > 0);
  for (const [i, mesh] of parts.entries()) {
    const lookup = mesh.getVerticesData(format === "glb" ? "uv2" : "uv") ?? [];
    mesh.setVerticesData("shatterUv", lookup, false, 2);
    mesh.setVerticesData("shatterCrackUv", mesh.getVerticesData("uv3") ?? lookup, false, 2);
    mesh.registerInstancedBuffer("shatterTime", 1);
    mesh.receiveShadows = true;
    if (format === "obj") mesh.material = objMaterial(bake.materials[i], scene);
  }

  // In a left-handed scene the glTF loader mirrors a node, but the OBJ loader mirrors the vertices.
  const mirrored =
    format === "obj" && !scene.useRightHandedSystem && !OBJFileLoader.USE_LEGACY_BEHAVIOR;
  const shatter = new Shatter(root, { texture, format, mirror: mirrored ? -1 : 1 });
  for (const { material } of parts) if (material) shatter.patch(material);
  return shatter;
}

/**
 * @param {string} url
 * @param {Scene} scene
 * @returns {Promise<Texture>}
 */
function loadTexture(url, scene) {
  return new Promise((resolve, reject) => {
    const texture = new Texture(url, scene, {
      noMipmap: true,
      samplingMode: Texture.NEAREST_SAMPLINGMODE,
      onLoad: () => resolve(texture),
      onError: () => reject(new Error(`Could not load ${url}`)),
    });
  });
}

/**
 * @param {(typeof bake.materials)[number]} look
 * @param {Scene} scene
 */
function objMaterial(look, scene) {
  const material = new PBRMaterial(look.name, scene);
  material.albedoColor.fromArray(look.color);
  material.alpha = look.opacity;
  material.metallic = look.metallic;
  material.roughness = look.roughness;
  material.backFaceCulling = !bake.doubleSided;
  material.twoSidedLighting = bake.doubleSided;
  return material;
}

const vertexCode = {
  CUSTOM_VERTEX_DEFINITIONS: `
    attribute vec2 shatterUv;
    attribute vec2 shatterCrackUv;
    attribute float shatterTime;
    varying float vShatterDamaged;
    precision highp int;
    ${decoder}`,
  CUSTOM_VERTEX_UPDATE_POSITION: `
    ShatterBake shatterBake = shatterOpen();
    vShatterDamaged = shatterBake.damaged ? 1.0 : 0.0;
    #ifdef SHATTER_OBJ
      ShatterPose shatterNow = shatterObjPose(shatterBake, shatterUv, shatterTime);
    #else
      ShatterPose shatterNow = shatterGlbPose(shatterBake, shatterUv, shatterCrackUv, shatterTime);
    #endif
    #ifdef SHATTER_MIRRORED
      vec3 shatterAxes = vec3(-1.0, 1.0, 1.0);
    #else
      vec3 shatterAxes = vec3(1.0);
    #endif
    positionUpdated = shatterAxes * shatterPosition(shatterNow, shatterAxes * positionUpdated);
    #ifdef NORMAL
      normalUpdated = shatterAxes * shatterDirection(shatterNow, shatterAxes * normalUpdated);
    #endif
    #ifdef TANGENT
      tangentUpdated.xyz = shatterAxes * shatterDirection(shatterNow, shatterAxes * tangentUpdated.xyz);
    #endif
  `,
};

// Magenta says that the texture was compressed or resized.
const fragmentCode = {
  CUSTOM_FRAGMENT_DEFINITIONS: "varying float vShatterDamaged;",
  CUSTOM_FRAGMENT_MAIN_END: `
    #ifndef PREPASS
      if (vShatterDamaged > 0.5) gl_FragColor = vec4(1.0, 0.0, 1.0, 1.0);
    #endif
  `,
};

class ShatterPlugin extends MaterialPluginBase {
  #playback;

  /**
   * @param {Material} material
   * @param {Playback} playback
   */
  constructor(material, playback) {
    const defines = {
      SHATTER_OBJ: playback.format === "obj",
      SHATTER_MIRRORED: playback.mirror < 0,
    };
    super(material, "Shatter", 200, defines);
    this.#playback = playback;
    this.doNotSerialize = true;
    this._enable(true);
  }

  /** Babylon.js shares compiled shaders between plugins of the same class name. */
  getClassName() {
    return `ShatterPlugin${bake.decoderKey}`;
  }

  /** @param {string[]} attributes */
  getAttributes(attributes) {
    attributes.push("shatterUv", "shatterCrackUv", "shatterTime");
  }

  /** @param {string[]} samplers */
  getSamplers(samplers) {
    samplers.push("shatterTexture");
  }

  /** @param {BaseTexture[]} textures */
  getActiveTextures(textures) {
    textures.push(this.#playback.texture);
  }

  /** @param {UniformBuffer} uniforms */
  bindForSubMesh(uniforms) {
    uniforms.setTexture("shatterTexture", this.#playback.texture);
  }

  /** @param {boolean} [withTextures] */
  dispose(withTextures) {
    if (withTextures) this.#playback.texture.dispose();
  }

  /** @param {string} stage */
  getCustomCode(stage) {
    return stage === "vertex" ? vertexCode : fragmentCode;
  }
}
