// Replays a break in Godot 4. The script beside this file puts it on the GLB.
// Godot's axes and units are the bake's own, so nothing is converted.
shader_type spatial;
render_mode @CULLING@;

uniform sampler2D shatter_texture : filter_nearest, repeat_disable;
uniform float shatter_time = 0.0;
uniform float shatter_previous_time = 0.0;

uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white;
uniform float metallic = 0.0;
uniform float roughness = 1.0;
uniform sampler2D roughness_texture : hint_default_white;  // And metalness in blue, as in glTF.
uniform sampler2D ao_texture : hint_default_white;
uniform bool normal_enabled = false;
uniform sampler2D normal_texture : hint_normal;
uniform vec4 emission : source_color = vec4(0.0, 0.0, 0.0, 1.0);
uniform sampler2D emission_texture : source_color, hint_default_black;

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

void fragment() {
  vec4 surface = texture(roughness_texture, UV);
  ALBEDO = albedo_color.rgb * texture(albedo_texture, UV).rgb * COLOR.rgb;
  METALLIC = metallic * surface.b;
  ROUGHNESS = roughness * surface.g;
  AO = texture(ao_texture, UV).r;
  NORMAL_MAP = normal_enabled ? texture(normal_texture, UV).rgb : vec3(0.5, 0.5, 1.0);
  EMISSION = emission.rgb + texture(emission_texture, UV).rgb;

  // Magenta: the texture was compressed or resized.
  if (shatter_damaged > 0.5) {
    ALBEDO = vec3(0.0);
    EMISSION = vec3(1.0, 0.0, 1.0);
  }
}
