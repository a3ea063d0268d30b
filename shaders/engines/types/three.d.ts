import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
export type ShatterOptions = {
    folder?: string | URL;
    format?: "glb" | "meshopt" | "obj";
    unpack?: boolean;
    instances?: number;
    loader?: GLTFLoader;
};
export declare class Shatter extends THREE.Group {
    #private;
    duration: number;
    clips: {
        name: string;
        start: number;
        duration: number;
        loop: boolean;
    }[];
    meshes: THREE.InstancedMesh[];
    lodError: number;
    level: number | null;
    dust: THREE.Points<THREE.BufferGeometry, THREE.ShaderMaterial> | null;
    constructor(parts: THREE.Mesh[], format: "glb" | "obj", texture: THREE.Texture, dust: ArrayBuffer | null, instances: number, glsl?: string);
    get time(): number;
    set time(seconds: number);
    setTimeAt(instance: number, seconds: number): void;
    setClip(name: string, seconds: number): void;
    setClipAt(instance: number, name: string, seconds: number): void;
    setMatrixAt(instance: number, matrix: THREE.Matrix4): void;
    patch<M extends THREE.Material>(material: M): M;
    dispose(): void;
}
export declare function loadShatter(options?: ShatterOptions): Promise<Shatter>;
