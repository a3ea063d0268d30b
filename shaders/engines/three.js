// @ts-check
// Plays one bake in three.js's WebGLRenderer, with the engine's own materials and shadows.
//
//   const shatter = await loadShatter();
//   scene.add(shatter);
//   shatter.time = seconds; // Every frame.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

import { bake, decoder, dustFunctions, unpackedDecoder } from "./bake.js";

import { clipTime, distanceToBox, levelWithin, loadUnpacked } from "./shared.js";

/**
 * @typedef {object} ShatterOptions
 * @property {string | URL} [folder] Where the bake's files are. By default, beside this module.
 * @property {"glb" | "meshopt" | "obj"} [format] By default the first of those that the bake has.
 * @property {boolean} [unpack] Unpack a keyed or dense texture now, to draw at the cost of direct.
 * @property {number} [instances] Copies to draw in one call, each with its own matrix and time.
 * @property {GLTFLoader} [loader] One that has been given a KTX2Loader, if the model has KTX2 images.
 */

/** One or more copies of the breaking model. Make one with loadShatter(). */
export class Shatter extends THREE.Group {
  /** Seconds from the first frame to the last. */
  duration = bake.duration;

  /** @type {{ name: string, start: number, duration: number, loop: boolean }[]} In seconds. */
  clips = bake.clips;

  /**
   * One for each material, in each level of detail.
   * @type {THREE.InstancedMesh[]}
   */
  meshes = [];

  /** How far a level of detail may stray, as a share of the view's height. */
  lodError = 0.001;

  /**
   * The level of detail to draw, with 0 the main mesh. If null, the camera's distance chooses.
   * @type {number | null}
   */
  level = null;

  /**
   * Null unless the bake has dust. Its material has the uniforms color, opacity, size (m),
   * spread (m) and lifetime (s).
   * @type {THREE.Points<THREE.BufferGeometry, THREE.ShaderMaterial> | null}
   */
  dust = null;

  #format;
  #texture;
  #decoder;
  #patched = new WeakSet();
  #shownLevel = 0;
  #times;
  #matrices;

  /**
   * @param {THREE.Mesh[]} parts Each with its level of detail as `userData.level`.
   * @param {"glb" | "obj"} format
   * @param {THREE.Texture} texture
   * @param {ArrayBuffer | null} dust
   * @param {number} instances
   * @param {string} [glsl] The decoder for this texture.
   */
  constructor(parts, format, texture, dust, instances, glsl = decoder) {
    super();
    this.name = bake.name;
    this.#format = format;
    this.#texture = texture;
    this.#decoder = glsl;
    this.#times = new THREE.InstancedBufferAttribute(new Float32Array(instances), 1);
    this.#matrices = new THREE.InstancedBufferAttribute(new Float32Array(16 * instances), 16);
    if (bake.lods.length > 0) {
      // The renderer updates a LOD just before it looks at the children that follow.
      const update = (/** @type {THREE.Camera} */ camera) => this.#showLevel(camera);
      this.add(Object.assign(new THREE.LOD(), { update }));
    }
    for (const part of parts) this.#addMesh(part, instances);
    for (let i = 0; i < instances; i++) this.setMatrixAt(i, new THREE.Matrix4());
    if (dust) {
      this.dust = dustPoints(dust, texture, glsl, this.#times, this.#matrices);
      this.add(this.dust);
    }
  }

  /** Seconds into the break. Setting it sets every instance. */
  get time() {
    return this.#times.getX(0);
  }

  set time(seconds) {
    for (let i = 0; i < this.#times.count; i++) this.setTimeAt(i, seconds);
  }

  /**
   * @param {number} instance
   * @param {number} seconds
   */
  setTimeAt(instance, seconds) {
    this.#times.setX(instance, seconds).needsUpdate = true;
  }

  /**
   * Shows every instance `seconds` into a clip. A loop goes round, and any other holds at its ends.
   * @param {string} name
   * @param {number} seconds
   */
  setClip(name, seconds) {
    this.time = clipTime(bake.clips, name, seconds);
  }

  /**
   * @param {number} instance
   * @param {string} name
   * @param {number} seconds
   */
  setClipAt(instance, name, seconds) {
    this.setTimeAt(instance, clipTime(bake.clips, name, seconds));
  }

  /**
   * @param {number} instance
   * @param {THREE.Matrix4} matrix
   */
  setMatrixAt(instance, matrix) {
    matrix.toArray(this.#matrices.array, 16 * instance);
    this.#matrices.needsUpdate = true;
    for (const mesh of this.meshes) mesh.boundingSphere = mesh.boundingBox = null;
  }

  /**
   * Makes one of three.js's mesh materials play this bake, so that it can replace one in `meshes`.
   * @template {THREE.Material} M
   * @param {M} material
   * @returns {M}
   */
  patch(material) {
    if (this.#patched.has(material)) return material;
    this.#patched.add(material);
    const pose =
      this.#format === "glb"
        ? "shatterGlbPose(shatterBake, shatterUv, shatterCrackUv, shatterTime)"
        : "shatterObjPose(shatterBake, shatterUv, shatterTime)";
    const before = material.onBeforeCompile.bind(material);
    const key = material.customProgramCacheKey() + this.#decoder + this.#format;
    material.customProgramCacheKey = () => key;
    material.onBeforeCompile = (shader, renderer) => {
      before(shader, renderer);
      shader.uniforms.shatterTexture = { value: this.#texture };
      shader.vertexShader = patchVertexShader(shader.vertexShader, this.#decoder, pose);
      shader.fragmentShader = patchFragmentShader(shader.fragmentShader);
    };
    material.needsUpdate = true;
    return material;
  }

  /** Frees everything that loadShatter() put on the GPU. */
  dispose() {
    for (const object of this.dust ? [...this.meshes, this.dust] : this.meshes) {
      object.geometry.dispose();
      const shadows = [object.customDepthMaterial, object.customDistanceMaterial];
      for (const material of [object.material, shadows].flat()) {
        for (const map of Object.values(material ?? {})) if (map?.isTexture) map.dispose();
        material?.dispose();
      }
    }
    for (const mesh of this.meshes) mesh.dispose();
    this.#texture.dispose();
  }

  /**
   * All instances are drawn in one call, so the nearest decides.
   * @param {THREE.Camera} camera
   */
  #showLevel(camera) {
    const [matrix, eye] = [new THREE.Matrix4(), new THREE.Vector3()];
    const isOrthographic = camera.projectionMatrix.elements[15] === 1;
    let reach = Infinity;
    for (let i = 0; this.level === null && i < this.#times.count; i++) {
      matrix.fromArray(this.#matrices.array, 16 * i).premultiply(this.matrixWorld);
      const scale = matrix.getMaxScaleOnAxis();
      if (scale === 0) continue;
      eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(matrix.invert());
      const depth = isOrthographic ? 1 / scale : distanceToBox(bake.bounds, eye.toArray());
      reach = Math.min(reach, depth);
    }
    const viewHeight = (2 * reach) / camera.projectionMatrix.elements[5];
    const wanted = this.level ?? levelWithin(bake.lods, this.lodError * viewHeight);
    const level = Math.min(wanted, bake.lods.length);
    if (level === this.#shownLevel) return;
    this.#shownLevel = level;
    for (const mesh of this.meshes) mesh.visible = mesh.userData.level === level;
  }

  /**
   * @param {THREE.Mesh} part
   * @param {number} instances
   */
  #addMesh({ geometry, material: materials, userData: { level = 0 } }, instances) {
    const lookup = geometry.getAttribute(this.#format === "glb" ? "uv1" : "uv");
    geometry.setAttribute("shatterUv", lookup);
    const set = bake.lookupSet;
    const crack = geometry.getAttribute(set < 4 ? `uv${set}` : `texcoord_${set}`);
    geometry.setAttribute("shatterCrackUv", crack ?? lookup);
    geometry.setAttribute("shatterTime", this.#times);

    // The bounds of the rest pose would cull the debris.
    geometry.boundingBox = new THREE.Box3().setFromArray([...bake.bounds.min, ...bake.bounds.max]);
    geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new THREE.Sphere());

    for (const material of [materials].flat()) this.patch(material);
    const mesh = new THREE.InstancedMesh(geometry, materials, instances);
    mesh.userData.level = level;
    mesh.visible = level === 0;
    mesh.instanceMatrix = this.#matrices;
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.customDepthMaterial = this.patch(new THREE.MeshDepthMaterial());
    mesh.customDistanceMaterial = this.patch(new THREE.MeshDistanceMaterial());
    this.meshes.push(mesh);
    this.add(mesh);
  }
}

/**
 * @param {ShatterOptions} [options]
 * @returns {Promise<Shatter>}
 */
export async function loadShatter(options = {}) {
  const { glb, meshopt } = bake.files;
  const { format = glb ? "glb" : meshopt ? "meshopt" : "obj", instances = 1 } = options;
  const folder = options.folder ? String(options.folder).replace(/\/?$/, "/") : import.meta.url;
  const url = (/** @type {string} */ file) =>
    new URL(encodeURIComponent(file), new URL(folder, document.baseURI)).href;
  const meshFile = bake.files[format];
  if (!meshFile) throw new Error(`This bake has no ${format} file. Add --emit ${format}.`);

  const [parts, [texture, glsl], dust] = await Promise.all([
    format === "obj"
      ? loadObjs([meshFile, ...bake.lods.map(({ obj }) => obj)].map(url))
      : loadGlb(url(meshFile), format === "meshopt", options.loader),
    loadPlayback(url(bake.files.texture), options.unpack),
    bake.files.dust ? loadBytes(url(bake.files.dust)) : null,
  ]);
  return new Shatter(parts, format === "obj" ? "obj" : "glb", texture, dust, instances, glsl);
}

/** @param {THREE.Object3D} root */
function meshesUnder(root) {
  return /** @type {THREE.Mesh[]} */ (root.getObjectsByProperty("isMesh", true));
}

/**
 * @param {string} url
 * @param {boolean} isCompressed
 */
async function loadGlb(url, isCompressed, loader = new GLTFLoader()) {
  if (isCompressed) {
    const { MeshoptDecoder } = await import("three/addons/libs/meshopt_decoder.module.js");
    loader.setMeshoptDecoder(MeshoptDecoder);
  }
  const { scene, parser } = await loader.loadAsync(url);
  const parts = meshesUnder(scene);
  for (const [i, node] of (parser.json.nodes[0].extensions?.MSFT_lod?.ids ?? []).entries()) {
    for (const part of meshesUnder(await parser.getDependency("node", node))) {
      part.userData.level = i + 1;
      parts.push(part);
    }
  }
  return parts;
}

/** @param {string[]} urls One for each level of detail. */
async function loadObjs(urls) {
  const files = await Promise.all(urls.map((url) => new OBJLoader().loadAsync(url)));
  const meshes = files.map((file) => meshesUnder(file)[0]);
  const materials = bake.materials.map(
    ({ name, color, opacity, metallic, roughness }) =>
      new THREE.MeshStandardMaterial({
        name,
        color: new THREE.Color().fromArray(color),
        opacity,
        transparent: opacity < 1,
        metalness: metallic,
        roughness,
        vertexColors: meshes[0].geometry.hasAttribute("color"),
        side: bake.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
      }),
  );
  for (const [level, mesh] of meshes.entries()) {
    const own = bake.lods[level - 1]?.materials.map((i) => materials[i]) ?? materials;
    mesh.material = own.length > 1 ? own : own[0];
    mesh.userData.level = level;
  }
  return meshes;
}

/**
 * The texture, and the decoder for it.
 * @param {string} url
 * @param {boolean} [unpack]
 * @returns {Promise<[THREE.Texture, string]>}
 */
async function loadPlayback(url, unpack) {
  const poses = unpack && unpackedDecoder.trim() ? await loadUnpacked(url) : null;
  if (!poses) return [await loadTexture(url), decoder];
  const { texels, width, height, constants } = poses;
  const texture = new THREE.DataTexture(texels, width, height, THREE.RGBAFormat, THREE.FloatType);
  texture.needsUpdate = true;
  return [texture, constants + unpackedDecoder];
}

/** @param {string} url */
async function loadTexture(url) {
  const texture = await new THREE.TextureLoader().loadAsync(url).catch(() => {
    throw new Error(`Could not load ${url}`);
  });
  texture.minFilter = texture.magFilter = THREE.NearestFilter;
  texture.generateMipmaps = false;
  return texture;
}

/** @param {string} url */
async function loadBytes(url) {
  const loader = new THREE.FileLoader().setResponseType("arraybuffer");
  return /** @type {ArrayBuffer} */ (await loader.loadAsync(url));
}

/**
 * @param {string} source
 * @param {string} glsl The decoder.
 * @param {string} pose A GLSL expression.
 */
function patchVertexShader(source, glsl, pose) {
  return source
    .replace(
      "void main() {",
      `attribute vec2 shatterUv;
      attribute vec2 shatterCrackUv;
      attribute float shatterTime;
      varying float vShatterDamaged;
      ${glsl}
      void main() {
        ShatterBake shatterBake = shatterOpen();
        ShatterPose shatterNow = ${pose};
        vShatterDamaged = shatterBake.damaged ? 1.0 : 0.0;`,
    )
    .replace(
      "#include <beginnormal_vertex>",
      `$&
      objectNormal = shatterDirection(shatterNow, objectNormal);
      #ifdef USE_TANGENT
        objectTangent = shatterDirection(shatterNow, objectTangent);
      #endif`,
    )
    .replace(
      "#include <begin_vertex>",
      "$&\ntransformed = shatterPosition(shatterNow, transformed);",
    );
}

/**
 * Magenta says that the texture was compressed or resized.
 * @param {string} source
 */
function patchFragmentShader(source) {
  return source
    .replace("void main() {", "varying float vShatterDamaged;\n$&")
    .replace(
      "#include <dithering_fragment>",
      "$&\nif (vShatterDamaged > 0.5) gl_FragColor = vec4(1.0, 0.0, 1.0, 1.0);",
    );
}

/** @param {string} glsl The decoder. */
const dustVertexShader = (glsl) => `
  attribute float shatterShardIndex, shatterBorn, shatterTime;
  attribute mat4 shatterMatrix;
  uniform float size, spread, lifetime, ground, screenHeight;
  varying float vOpacity;
  ${glsl}
  ${dustFunctions}
  void main() {
    vOpacity = shatterDustOpacity(shatterBorn, lifetime, shatterTime);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
    if (vOpacity <= 0.0) return;

    vec3 place = shatterDustDrift(shatterOpen(), int(shatterShardIndex), position, normal,
                                  shatterBorn, gl_VertexID, spread, shatterTime);
    float width = size * (0.4 + (shatterTime - shatterBorn) / lifetime);
    place.y = max(place.y, ground + 0.5 * width);
    mat4 toView = modelViewMatrix * shatterMatrix;
    gl_Position = projectionMatrix * toView * vec4(place, 1.0);
    width *= length(toView[0].xyz) * projectionMatrix[1][1];
    gl_PointSize = 0.5 * screenHeight * width / gl_Position.w;
  }`;

const dustFragmentShader = `
  uniform vec3 color;
  uniform float opacity;
  varying float vOpacity;
  void main() {
    float core = 1.0 - smoothstep(0.0, 0.5, length(gl_PointCoord - 0.5));
    gl_FragColor = vec4(color, opacity * vOpacity * core);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  }`;

/**
 * @param {ArrayBuffer} bytes
 * @param {THREE.Texture} texture
 * @param {string} glsl The decoder.
 * @param {THREE.InstancedBufferAttribute} times
 * @param {THREE.InstancedBufferAttribute} matrices
 */
function dustPoints(bytes, texture, glsl, times, matrices) {
  const rows = new THREE.InterleavedBuffer(new Float32Array(bytes), 8);
  const geometry = new THREE.InstancedBufferGeometry()
    .setAttribute("position", new THREE.InterleavedBufferAttribute(rows, 3, 0))
    .setAttribute("shatterShardIndex", new THREE.InterleavedBufferAttribute(rows, 1, 3))
    .setAttribute("normal", new THREE.InterleavedBufferAttribute(rows, 3, 4))
    .setAttribute("shatterBorn", new THREE.InterleavedBufferAttribute(rows, 1, 7))
    .setAttribute("shatterTime", times)
    .setAttribute("shatterMatrix", matrices);
  geometry.instanceCount = times.count;

  const uniforms = {
    shatterTexture: { value: texture },
    color: { value: new THREE.Color().fromArray(bake.dustColor) },
    opacity: { value: 0.3 },
    size: { value: 0.15 * bake.girth },
    spread: { value: 0.4 * bake.girth },
    lifetime: { value: 2 },
    ground: { value: bake.ground ?? -1e30 },
    screenHeight: { value: 1 },
  };
  const material = new THREE.ShaderMaterial({
    uniforms,
    vertexShader: dustVertexShader(glsl),
    fragmentShader: dustFragmentShader,
    transparent: true,
    depthWrite: false,
  });
  const points = new THREE.Points(geometry, material);
  const viewport = new THREE.Vector4();
  points.frustumCulled = false;
  points.onBeforeRender = (renderer) => {
    uniforms.screenHeight.value = renderer.getCurrentViewport(viewport).w;
  };
  return points;
}
