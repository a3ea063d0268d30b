#include "recipe/tables/material_keys.h"

#include "recipe/key_tree.h"

namespace shatter {
namespace {

struct PresetValues {
  std::string_view name;
  Substance substance;
  Color color;
  float roughness;
  float metallic = 0;
};

// In the order of MaterialPreset. The strengths are those of large, flawed pieces, which are far
// below those of laboratory samples.
constexpr std::array<PresetValues, 9> preset_values{{
    // The numbers of a substance are in the order of its fields.
    {"concrete", {2400, 0.65, 0.1, 4e6, 30e9, 0.2}, {0.5F, 0.49F, 0.46F, 1}, 0.95F},
    {"stone", {2600, 0.6, 0.1, 6e6, 50e9, 0.25}, {0.74F, 0.7F, 0.62F, 1}, 0.9F},
    {"brick", {1900, 0.65, 0.1, 2e6, 5e9, 0.15}, {0.62F, 0.36F, 0.24F, 1}, 0.95F},
    {"glass", {2500, 0.45, 0.2, 6e6, 70e9, 0.22}, {0.45F, 0.8F, 0.7F, 0.8F}, 0.1F},
    {"wood", {600, 0.5, 0.25, 4e6, 11e9, 0.35, 0, 0.25}, {0.8F, 0.6F, 0.34F, 1}, 0.8F},
    {"ceramic", {2400, 0.55, 0.2, 7e6, 100e9, 0.22}, {0.88F, 0.84F, 0.76F, 1}, 0.75F},
    {"steel", {7850, 0.5, 0.2, 250e6, 200e9, 0.3, 120}, {0.56F, 0.57F, 0.58F, 1}, 0.45F, 1},
    {"laminated_glass",
     {2500, 0.45, 0.1, 6e6, 70e9, 0.22, 90, 0.15},
     {0.6F, 0.85F, 0.78F, 0.8F},
     0.2F},
    {"plaster", {1200, 0.6, 0.05, 0.4e6, 2e9, 0.2}, {0.86F, 0.85F, 0.81F, 1}, 1},
}};

void interior_keys(Keys& keys, MaterialOptions& material) {
  Material& look = material.part.interior;
  keys.add("color", look.color, "Linear red, green and blue.");
  keys.add("opacity", look.color.a, "1 is solid.").range(0, 1);
  keys.add("roughness", look.roughness, "0 is polished.").range(0, 1);
  keys.add("metallic", look.metallic, "1 is metal.").range(0, 1);
  keys.path("texture", material.interior_texture,
            "A PNG or JPEG image that repeats every metre, and is multiplied by color.");
  keys.add("detail", material.has_usual_detail,
           "Gives cut faces a generated colour and normal map that suits the base material.")
      .by_default("false")
      .flag("--interior-detail");
  keys.choice("detail", material.detail,
              Words(interior_detail_names.begin(), interior_detail_names.end()),
              "The same, of a chosen kind.");
  keys.add("surface_color", material.part.surface_color,
           "How far cut faces take the colour of the nearest surface, in their vertex colours.")
      .range(0, 1);
}

}  // namespace

InteriorDetail MaterialOptions::chosen_detail() const {
  if (detail || has_usual_detail != true) return detail.value_or(InteriorDetail::none);
  if (hides_cracks()) return InteriorDetail::ripples;
  switch (base.value_or(MaterialPreset::stone)) {
    case MaterialPreset::concrete:
      return InteriorDetail::aggregate;
    case MaterialPreset::wood:
      return InteriorDetail::grain;
    case MaterialPreset::stone:
    case MaterialPreset::steel:
      return InteriorDetail::crystals;
    default:
      return InteriorDetail::clay;
  }
}

std::string_view name_of(MaterialPreset preset) {
  return preset_values[static_cast<std::size_t>(preset)].name;
}

MaterialOptions material_preset(MaterialPreset preset) {
  const PresetValues& values = preset_values[static_cast<std::size_t>(preset)];
  MaterialOptions material{.base = preset, .part = {values.substance}};
  material.part.interior.color = values.color;
  material.part.interior.roughness = values.roughness;
  material.part.interior.metallic = values.metallic;
  return material;
}

Value material_values(MaterialOptions material) {
  Keys keys;
  material_keys(keys, material);
  return resolved_values(keys);
}

void material_keys(Keys& keys, MaterialOptions& material) {
  Words names;
  for (const PresetValues& preset : preset_values) names.emplace_back(preset.name);
  keys.choice("base", material.base, names, "The material that the other keys start from.")
      .by_default("a plain, stone-like solid")
      .flag("--material", "NAME")
      .then([&] {
        if (material.base) material = material_preset(*material.base);
      });
  Substance& substance = material.part.substance;
  keys.add("density", substance.density, "Mass for each unit of volume.")
      .unit("kg/m^3")
      .range(0.01, 1e6);
  keys.add("friction", substance.friction, "Coefficient of sliding friction.").range(0, 10);
  keys.add("restitution", substance.restitution, "The share of its speed that a bounce keeps.")
      .range(0, 1);
  keys.add("strength", substance.strength, "The tension at which it breaks.").unit("Pa").above(0);
  keys.add("youngs_modulus", substance.youngs_modulus, "Stiffness.").unit("Pa").at_least(1);
  keys.add("poisson_ratio", substance.poisson_ratio, "How much it narrows when pulled.")
      .range(0, 0.49);
  keys.add("ductility", substance.ductility, "How far a bond bends before it tears. 0 is brittle.")
      .unit("degrees")
      .range(0, 360);
  keys.table("interior", material, interior_keys, "The look of cut faces.");
}

}  // namespace shatter
