// @ts-check
// Plays one bake in three.js's WebGLRenderer, with the engine's own materials and shadows.
//
//   const shatter = await loadShatter();
//   scene.add(shatter);
//   shatter.time = seconds; // Every frame.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

import { bake, decoder, dustFunctions } from "./bake.js";

/**
 * @typedef {object} ShatterOptions
 * @property {string | URL} [folder] Where the bake's files are. By default, beside this module.
 * @property {"glb" | "obj"} [format] By default the GLB, if the bake has one.
 * @property {number} [instances] Copies to draw in one call, each with its own matrix and time.
 */

/** One or more copies of the breaking model. Make one with loadShatter(). */
export class Shatter extends THREE.Group {
  /** Seconds from the first frame to the last. */
  duration = bake.duration;

  /** @type {THREE.InstancedMesh[]} */
  meshes = [];

  /**
   * Null unless the bake has dust. Its material has the uniforms color, opacity, size (m),
   * spread (m) and lifetime (s).
   * @type {THREE.Points<THREE.BufferGeometry, THREE.ShaderMaterial> | null}
   */
  dust = null;

  #format;
  #texture;
  #times;
  #matrices;

  /**
   * @param {THREE.Mesh[]} parts
   * @param {"glb" | "obj"} format
   * @param {THREE.Texture} texture
   * @param {ArrayBuffer | null} dust
   * @param {number} instances
   */
  constructor(parts, format, texture, dust, instances) {
    super();
    this.name = bake.name;
    this.#format = format;
    this.#texture = texture;
    this.#times = new THREE.InstancedBufferAttribute(new Float32Array(instances), 1);
    this.#matrices = new THREE.InstancedBufferAttribute(new Float32Array(16 * instances), 16);
    for (const part of parts) this.#addMesh(part.geometry, part.material, instances);
    for (let i = 0; i < instances; i++) this.setMatrixAt(i, new THREE.Matrix4());
    if (dust) {
      this.dust = dustPoints(dust, texture, this.#times, this.#matrices);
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
    const pose =
      this.#format === "glb"
        ? "shatterGlbPose(shatterBake, shatterUv, shatterCrackUv, shatterTime)"
        : "shatterObjPose(shatterBake, shatterUv, shatterTime)";
    const before = material.onBeforeCompile.bind(material);
    const key = material.customProgramCacheKey() + bake.decoderKey + this.#format;
    material.customProgramCacheKey = () => key;
    material.onBeforeCompile = (shader, renderer) => {
      before(shader, renderer);
      shader.uniforms.shatterTexture = { value: this.#texture };
      shader.vertexShader = patchVertexShader(shader.vertexShader, pose);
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
   * @param {THREE.BufferGeometry} geometry
   * @param {THREE.Material | THREE.Material[]} materials
   * @param {number} instances
   */
  #addMesh(geometry, materials, instances) {
    const lookup = geometry.getAttribute(this.#format === "glb" ? "uv1" : "uv");
    geometry.setAttribute("shatterUv", lookup);
    geometry.setAttribute("shatterCrackUv", geometry.getAttribute("uv2") ?? lookup);
    geometry.setAttribute("shatterTime", this.#times);

    // The bounds of the rest pose would cull the debris.
    geometry.boundingBox = new THREE.Box3().setFromArray([...bake.bounds.min, ...bake.bounds.max]);
    geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new THREE.Sphere());

    for (const material of [materials].flat()) this.patch(material);
    const mesh = new THREE.InstancedMesh(geometry, materials, instances);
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
  const { format = bake.files.glb ? "glb" : "obj", instances = 1 } = options;
  const folder = options.folder ? String(options.folder).replace(/\/?$/, "/") : import.meta.url;
  const url = (/** @type {string} */ file) =>
    new URL(encodeURIComponent(file), new URL(folder, document.baseURI)).href;
  const meshFile = bake.files[format];
  if (!meshFile) throw new Error(`This bake has no ${format} file. For a GLB, add --emit glb.`);

  const [parts, texture, dust] = await Promise.all([
    format === "glb" ? loadGlb(url(meshFile)) : loadObj(url(meshFile)),
    loadTexture(url(bake.files.texture)),
    bake.files.dust ? loadBytes(url(bake.files.dust)) : null,
  ]);
  return new Shatter(parts, format, texture, dust, instances);
}

/** @param {THREE.Object3D} root */
function meshesUnder(root) {
  return /** @type {THREE.Mesh[]} */ (root.getObjectsByProperty("isMesh", true));
}

/** @param {string} url */
async function loadGlb(url) {
  return meshesUnder((await new GLTFLoader().loadAsync(url)).scene);
}

/** @param {string} url */
async function loadObj(url) {
  const [mesh] = meshesUnder(await new OBJLoader().loadAsync(url));
  const materials = bake.materials.map(
    ({ name, color, opacity, metallic, roughness }) =>
      new THREE.MeshStandardMaterial({
        name,
        color: new THREE.Color().fromArray(color),
        opacity,
        transparent: opacity < 1,
        metalness: metallic,
        roughness,
        vertexColors: mesh.geometry.hasAttribute("color"),
        side: bake.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
      }),
  );
  mesh.material = materials.length > 1 ? materials : materials[0];
  return [mesh];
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
 * @param {string} pose A GLSL expression.
 */
function patchVertexShader(source, pose) {
  return source
    .replace(
      "void main() {",
      `attribute vec2 shatterUv;
      attribute vec2 shatterCrackUv;
      attribute float shatterTime;
      varying float vShatterDamaged;
      ${decoder}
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

const dustVertexShader = `
  attribute float shatterShardIndex, shatterBorn, shatterTime;
  attribute mat4 shatterMatrix;
  uniform float size, spread, lifetime, ground, screenHeight;
  varying float vOpacity;
  ${decoder}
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
 * @param {THREE.InstancedBufferAttribute} times
 * @param {THREE.InstancedBufferAttribute} matrices
 */
function dustPoints(bytes, texture, times, matrices) {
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
    vertexShader: dustVertexShader,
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
