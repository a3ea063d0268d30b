// @ts-check
// Plays one bake in Babylon.js on WebGL 2, with the engine's own materials and shadows.
//
//   const shatter = await loadShatter(scene);
//   shadowGenerator.addShadowCaster(shatter.root);
//   shatter.time = seconds; // Every frame.

import { Constants } from "@babylonjs/core/Engines/constants.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShadowDepthWrapper } from "@babylonjs/core/Materials/shadowDepthWrapper.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_meshopt_compression.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { OBJFileLoader } from "@babylonjs/loaders/OBJ/objFileLoader.js";

import { bake, decoder, unpackedDecoder } from "./bake.js";

import { clipTime, distanceToBox, levelWithin, loadUnpacked } from "./shared.js";

/** @import { AbstractMesh, BaseTexture, Camera, Material, Node } from "@babylonjs/core" */
/** @import { InstancedMesh, Scene, UniformBuffer } from "@babylonjs/core" */

/**
 * @typedef {object} ShatterOptions
 * @property {string | URL} [folder] Where the bake's files are. By default, beside this module.
 * @property {"glb" | "meshopt" | "obj"} [format] By default the first of those that the bake has.
 * @property {boolean} [unpack] Unpack a keyed or dense texture now, to draw at the cost of direct.
 */

/**
 * @typedef {object} Playback What all the instances of one load share.
 * @property {Texture} texture
 * @property {"glb" | "obj"} format
 * @property {1 | -1} mirror What the loader multiplied each X by.
 * @property {string} [constants] The GLSL that an unpacked texture's decoder needs first.
 */

/**
 * The level of detail of each mesh that was loaded.
 * @type {WeakMap<AbstractMesh, number>}
 */
const levels = new WeakMap();

/** One copy of the breaking model. Make one with loadShatter(). */
export class Shatter {
  /** Seconds from the first frame to the last. */
  duration = bake.duration;

  /** @type {{ name: string, start: number, duration: number, loop: boolean }[]} In seconds. */
  clips = bake.clips;

  /** How far a level of detail may stray, as a share of the view's height. */
  lodError = 0.001;

  /**
   * The level of detail to draw, with 0 the main mesh. If null, the camera's distance chooses.
   * @type {number | null}
   */
  level = null;

  #playback;
  #time = 0;
  #shownLevel = -1;

  /**
   * @param {Mesh} root
   * @param {Playback} playback
   */
  constructor(root, playback) {
    /** Move, turn, scale or dispose of this. */
    this.root = root;
    /** @type {AbstractMesh[]} One for each material, in each level of detail. */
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

    if (bake.lods.length === 0) return;
    this.#show(0);
    const observer = root.getScene().onBeforeCameraRenderObservable.add((camera) => {
      this.#show(Math.min(this.level ?? this.#levelFor(camera), bake.lods.length));
    });
    root.onDisposeObservable.add(() => observer.remove());
  }

  /** @param {Camera} camera */
  #levelFor(camera) {
    const world = this.meshes[0].computeWorldMatrix();
    const { x, y, z } = Vector3.TransformCoordinates(camera.globalPosition, world.clone().invert());
    const projection = camera.getProjectionMatrix().m;
    const reach =
      projection[15] === 1
        ? 1 / Math.cbrt(Math.abs(world.determinant()))
        : distanceToBox(bake.bounds, [this.#playback.mirror * x, y, z]);
    return levelWithin(bake.lods, (this.lodError * 2 * reach) / Math.abs(projection[5]));
  }

  /** @param {number} level */
  #show(level) {
    if (level === this.#shownLevel) return;
    this.#shownLevel = level;
    for (const mesh of this.meshes) {
      const source = /** @type {InstancedMesh} */ (mesh).sourceMesh ?? mesh;
      mesh.isVisible = levels.get(source) === level;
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

  /**
   * Shows this copy `seconds` into a clip. A loop goes round, and any other holds at its ends.
   * @param {string} name
   * @param {number} seconds
   */
  setClip(name, seconds) {
    this.time = clipTime(bake.clips, name, seconds);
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
  const { glb, meshopt } = bake.files;
  const { format: kind = glb ? "glb" : meshopt ? "meshopt" : "obj" } = options;
  const format = kind === "obj" ? "obj" : "glb";
  const folder = options.folder ? String(options.folder).replace(/\/?$/, "/") : import.meta.url;
  const url = (/** @type {string} */ file) =>
    new URL(encodeURIComponent(file), new URL(folder, document.baseURI)).href;
  const meshFile = bake.files[kind];
  if (!meshFile) throw new Error(`This bake has no ${kind} file. Add --emit ${kind}.`);

  const [containers, playback] = await Promise.all([
    format === "obj"
      ? loadObjs([meshFile, ...bake.lods.map(({ obj }) => obj)].map(url), scene)
      : loadGlb(url(meshFile), scene),
    loadPlayback(url(bake.files.texture), scene, options.unpack),
  ]);
  for (const container of containers) container.addAllToScene();
  const meshes = /** @type {Mesh[]} */ (containers.flatMap((container) => container.meshes));
  const root = new Mesh(bake.name, scene);
  for (const mesh of meshes) mesh.parent ??= root;

  const parts = meshes.filter((mesh) => mesh.getTotalVertices() > 0);
  for (const mesh of parts) {
    const lookup = mesh.getVerticesData(format === "glb" ? "uv2" : "uv") ?? [];
    mesh.setVerticesData("shatterUv", lookup, false, 2);
    const crack = mesh.getVerticesData(`uv${bake.lookupSet + 1}`) ?? mesh.getVerticesData("uv3");
    mesh.setVerticesData("shatterCrackUv", crack ?? lookup, false, 2);
    mesh.registerInstancedBuffer("shatterTime", 1);
    mesh.receiveShadows = true;
  }

  // In a left-handed scene the glTF loader mirrors a node, but the OBJ loader mirrors the vertices.
  const mirrored =
    format === "obj" && !scene.useRightHandedSystem && !OBJFileLoader.USE_LEGACY_BEHAVIOR;
  const shatter = new Shatter(root, { ...playback, format, mirror: mirrored ? -1 : 1 });
  for (const material of new Set(parts.map((mesh) => mesh.material))) {
    if (material) shatter.patch(material);
  }
  return shatter;
}

/**
 * The glTF loader would show the levels of MSFT_lod in turn, and keep only the finest. So they are
 * put in the scene, as nodes that are named for their level.
 * @param {string} url
 * @param {Scene} scene
 */
async function loadGlb(url, scene) {
  /** @type {string[]} */
  const names = [];
  const onParsed = (/** @type {{ json: any }} */ { json }) => {
    for (const id of json.nodes[0].extensions?.MSFT_lod?.ids ?? []) {
      json.scenes[0].nodes.push(id);
      names.push(json.nodes[id].name);
    }
    delete json.nodes[0].extensions?.MSFT_lod;
  };
  const container = await LoadAssetContainerAsync(url, scene, {
    pluginOptions: { gltf: { onParsed } },
  });
  const levelOf = (/** @type {Node | null} */ node) => names.indexOf(node?.name ?? "") + 1;
  for (const mesh of container.meshes) levels.set(mesh, levelOf(mesh) || levelOf(mesh.parent));
  return [container];
}

/**
 * @param {string[]} urls One for each level of detail.
 * @param {Scene} scene
 */
async function loadObjs(urls, scene) {
  const pluginOptions = { obj: { skipMaterials: true, optimizeWithUV: true } };
  const containers = await Promise.all(
    urls.map((url) => LoadAssetContainerAsync(url, scene, { pluginOptions })),
  );
  const materials = bake.materials.map((look) => objMaterial(look, scene));
  for (const [level, { meshes }] of containers.entries()) {
    for (const [i, mesh] of meshes.filter((m) => m.getTotalVertices() > 0).entries()) {
      mesh.material = materials[bake.lods[level - 1]?.materials[i] ?? i];
      levels.set(mesh, level);
    }
  }
  return containers;
}

/**
 * @param {string} url
 * @param {Scene} scene
 * @param {boolean} [unpack]
 * @returns {Promise<Pick<Playback, "texture" | "constants">>}
 */
async function loadPlayback(url, scene, unpack) {
  const poses = unpack && unpackedDecoder.trim() ? await loadUnpacked(url) : null;
  if (!poses) return { texture: await loadTexture(url, scene) };
  const { texels, width, height, constants } = poses;
  const [nearest, float] = [Texture.NEAREST_SAMPLINGMODE, Constants.TEXTURETYPE_FLOAT];
  return {
    texture: RawTexture.CreateRGBATexture(texels, width, height, scene, false, false, nearest, float),
    constants,
  };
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

/** @param {string} glsl The decoder. */
const vertexCode = (glsl) => ({
  CUSTOM_VERTEX_DEFINITIONS: `
    attribute vec2 shatterUv;
    attribute vec2 shatterCrackUv;
    attribute float shatterTime;
    varying float vShatterDamaged;
    precision highp int;
    ${glsl}`,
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
});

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
      // A shader is compiled once for each set of defines, and an unpacked one has its constants.
      [`SHATTER_POSES_${playback.constants?.match(/\d+/g)?.join("_") ?? "PACKED"}`]: true,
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
    if (stage !== "vertex") return fragmentCode;
    // The base class asks before this one has its members, but only for the names of the parts.
    const constants = #playback in this ? this.#playback.constants : undefined;
    return vertexCode(constants ? constants + unpackedDecoder : decoder);
  }
}
