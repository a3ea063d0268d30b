// Replays a break in Godot 4. The script beside this file puts it on the GLB, with the SHATTER_
// switches that each material needs. Godot's axes and units are the bake's own.
shader_type spatial;
render_mode diffuse_burley, specular_schlick_ggx;

#ifdef SHATTER_DOUBLE_SIDED
render_mode cull_disabled;
#else
render_mode @CULLING@;
#endif
#ifdef SHATTER_DEPTH_PREPASS
render_mode depth_prepass_alpha;
#endif
#ifdef SHATTER_UNLIT
render_mode unshaded;
#endif

#ifdef SHATTER_NEAREST
#define MAP_FILTER filter_nearest_mipmap
#else
#define MAP_FILTER filter_linear_mipmap
#endif
#ifdef SHATTER_CLAMP
#define MAP_REPEAT repeat_disable
#else
#define MAP_REPEAT repeat_enable
#endif

uniform sampler2D shatter_texture : filter_nearest, repeat_disable;
uniform float shatter_time = 0.0;
uniform float shatter_previous_time = 0.0;

// As in BaseMaterial3D.
uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform float alpha_scissor_threshold = 0.5;
uniform float metallic = 0.0;
uniform float metallic_specular = 0.5;
uniform sampler2D metallic_texture : hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform int metallic_texture_channel = 2;
uniform float roughness = 1.0;
uniform sampler2D roughness_texture : hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform int roughness_texture_channel = 1;
uniform sampler2D ao_texture : hint_default_white, MAP_FILTER, MAP_REPEAT;
uniform int ao_texture_channel = 0;
uniform float ao_light_affect = 0.0;
uniform bool normal_enabled = false;
uniform sampler2D normal_texture : hint_normal, MAP_FILTER, MAP_REPEAT;
uniform float normal_scale = 1.0;
uniform vec4 emission : source_color = vec4(0.0, 0.0, 0.0, 1.0);
uniform sampler2D emission_texture : source_color, hint_default_black, MAP_FILTER, MAP_REPEAT;
uniform float emission_energy_multiplier = 1.0;
uniform vec3 uv1_scale = vec3(1.0);
uniform vec3 uv1_offset = vec3(0.0);

uniform bool emission_multiplies = false;
uniform float glass_opacity = 1.0;

varying float shatter_damaged;

// Where the vertex was at shatter_previous_time, in the model's space, for motion vectors.
varying vec3 shatter_previous_vertex;

vec4 shatterFetch(ivec2 texel) {
  return texelFetch(shatter_texture, texel, 0);
}

ivec2 shatterSize() {
  return textureSize(shatter_texture, 0);
}

// <decoder>
@DECODER@
// </decoder>

void vertex() {
  ShatterBake bake = shatterOpen();
  vec2 lookup = @LOOKUP@;
  ShatterPose pose = shatterGlbPose(bake, UV2, lookup, shatter_time);
  ShatterPose previous = shatterGlbPose(bake, UV2, lookup, shatter_previous_time);
  shatter_previous_vertex = shatterPosition(previous, VERTEX);
  shatter_damaged = bake.damaged ? 1.0 : 0.0;
  VERTEX = shatterPosition(pose, VERTEX);
  NORMAL = shatterDirection(pose, NORMAL);
  TANGENT = shatterDirection(pose, TANGENT);
  BINORMAL = shatterDirection(pose, BINORMAL);
}

// The fifth channel is grey.
float channel(vec4 texel, int index) {
  return index < 4 ? texel[index] : (texel.r + texel.g + texel.b) / 3.0;
}

void fragment() {
  vec2 uv = UV * uv1_scale.xy + uv1_offset.xy;
  vec4 color = albedo_color * texture(albedo_texture, uv) * COLOR;
  vec3 glow = texture(emission_texture, uv).rgb;
  ALBEDO = color.rgb;
  METALLIC = metallic * channel(texture(metallic_texture, uv), metallic_texture_channel);
  SPECULAR = metallic_specular;
  ROUGHNESS = roughness * channel(texture(roughness_texture, uv), roughness_texture_channel);
  AO = channel(texture(ao_texture, uv), ao_texture_channel);
  AO_LIGHT_AFFECT = ao_light_affect;
#ifndef SHATTER_NO_NORMAL_MAP  // Even a flat map turns a face black where its UVs have no area.
  NORMAL_MAP = normal_enabled ? texture(normal_texture, uv).rgb : vec3(0.5, 0.5, 1.0);
  NORMAL_MAP_DEPTH = normal_scale;
#endif
  glow = emission_multiplies ? emission.rgb * glow : emission.rgb + glow;
  EMISSION = glow * emission_energy_multiplier;
#ifdef SHATTER_CUT_OUT
  ALPHA = color.a;
  ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
#ifdef SHATTER_BLEND
  ALPHA = color.a * glass_opacity;
#endif

  // Magenta: the texture was compressed or resized.
  if (shatter_damaged > 0.5) {
#ifdef SHATTER_UNLIT
    ALBEDO = vec3(1.0, 0.0, 1.0);
#else
    ALBEDO = vec3(0.0);
    EMISSION = vec3(1.0, 0.0, 1.0);
#endif
  }
}
