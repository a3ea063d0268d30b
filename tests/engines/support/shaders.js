// Compiling HLSL with glslang, and running a vertex shader on OpenGL.

import { dirname, join } from "node:path";

import { run, sourceRoot, write } from "./programs.js";

/** See run_shader.py. */
export function runShader(job) {
  const script = join(sourceRoot, "tests/engines/tools/run_shader.py");
  return JSON.parse(run("/usr/bin/python3", script, write("job.json", JSON.stringify(job))));
}

/** Returns the path of the SPIR-V. `stage` is "vert" or "frag". */
export function compileHlsl(source, stage, entry, ...flags) {
  const path = write("main.hlsl", source);
  const out = join(dirname(path), "main.spv");
  run("glslangValidator", "-V", "-D", "-S", stage, "-e", entry, "-o", out, ...flags, path);
  return out;
}

/** GLSL for an HLSL include, and a `call` that fills `result` from the inputs of main. */
export function fromHlsl(include, call) {
  const source = `struct UnityTexture2D { Texture2D tex; };
    ${include}
    Texture2D animation;
    struct Result { float3 position : A; float3 normal : B; float3 previous : C; float3 damaged : D; };
    Result main(float3 rest : P, float3 normal : N, float2 shard : U, float2 crack : V, float2 times : T) {
      Result result;
      ${call}
      return result;
    }`;
  return run("spirv-cross", "--es", "--version", 300, compileHlsl(source, "vert", "main"));
}
