#include "formats/vox/palette.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace brickyard {
namespace {

constexpr float most_flux = 4;

std::optional<Optics> optics_of(const VoxDictionary& entries) {
  const std::string_view type = entry_of(entries, "_type");
  const bool blends = type == "_blend";
  if (!blends && type != "_metal" && type != "_glass" && type != "_emit" && type != "_media") return std::nullopt;
  const auto value = [&](std::string_view key, float otherwise, float most = 1) {
    const float number = number_at<float>(entries, key).value_or(otherwise);
    return std::isfinite(number) ? std::clamp(number, 0.0F, most) : otherwise;
  };
  // Older files have one `_weight` for whatever the type is about, and newer ones leave out what is zero.
  const float weight = blends ? 0 : value("_weight", 0);
  Optics optics;
  if (type == "_emit") {
    optics.emission = value("_emit", weight) * std::exp2(value("_flux", 0, most_flux));
    return optics;
  }
  optics.roughness = value("_rough", 0.1F);
  if (type == "_metal" || blends) optics.metalness = value("_metal", weight);
  if (type != "_metal") {
    optics.opacity = std::max(1 - value("_trans", value("_alpha", type == "_media" ? 0.5F : weight)), 0.05F);
    optics.refractive_index = std::max(value("_ri", 1 + value("_ior", 0.3F, 2), 3), 1.0F);
  }
  return optics;
}

VoxSlot* slot_named(ByteReader& in, VoxPalette& palette) {
  const auto number = in.get<std::uint32_t>();
  return number > 0 && number < palette.size() ? &palette[number] : nullptr;
}

}  // namespace

/// A cube of six levels without its black, and then ramps of red, green, blue and grey through the levels between.
VoxPalette default_vox_palette() {
  VoxPalette palette;
  for (int slot = 0; slot < 256; ++slot) palette[slot].number = slot;
  int next = 1;
  for (int i = 215; i > 0; --i) palette[next++].color = Color::hex((i / 36 << 16 | i / 6 % 6 << 8 | i % 6) * 0x33);
  for (const std::uint32_t channels : {0x110000, 0x001100, 0x000011, 0x111111}) {
    for (std::uint32_t level = 14; level > 0; --level) {
      if (level % 3 != 0) palette[next++].color = Color::hex(channels * level);
    }
  }
  return palette;
}

void read_vox_material(ByteReader& in, VoxPalette& palette) {
  VoxSlot* slot = slot_named(in, palette);
  const VoxDictionary entries = get_dictionary(in);
  if (!slot) return;
  slot->optics = optics_of(entries);
  slot->material = entry_of(entries, "_material");
}

void read_old_vox_material(ByteReader& in, VoxPalette& palette) {
  constexpr std::array<const char*, 4> types = {"_diffuse", "_metal", "_glass", "_emit"};
  VoxSlot* slot = slot_named(in, palette);
  const auto type = in.get<std::uint32_t>();
  VoxDictionary entries{{"_weight", fmt::format("{}", in.get<float>())}};
  auto given = in.get<std::uint32_t>();
  for (const char* key : {"_plastic", "_rough", "_spec", "_ior"}) {
    if ((given & 1) != 0) entries[key] = fmt::format("{}", in.get<float>());
    given >>= 1;
  }
  if (!slot || type >= types.size()) return;
  entries["_type"] = types[type];
  slot->optics = optics_of(entries);
}

VoxDictionary vox_material_of(const VoxSlot& slot) {
  VoxDictionary entries{{"_type", "_diffuse"}};
  if (!slot.material.empty()) entries["_material"] = slot.material;
  if (!slot.optics) return entries;
  const Optics& optics = *slot.optics;
  const auto put = [&](const char* key, float value) { entries[key] = fmt::format("{:.6g}", value); };
  put("_rough", optics.roughness);
  if (optics.emission > 0) {
    const float flux = std::clamp(std::ceil(std::log2(optics.emission)), 0.0F, most_flux);
    entries["_type"] = "_emit";
    put("_emit", std::min(optics.emission / std::exp2(flux), 1.0F));
    put("_flux", flux);
  } else if (optics.opacity < 1) {
    entries["_type"] = "_glass";
    for (const char* key : {"_trans", "_alpha"}) put(key, 1 - optics.opacity);
    put("_ri", optics.refractive_index);
    put("_ior", optics.refractive_index - 1);
  } else if (optics.metalness > 0) {
    entries["_type"] = "_metal";
    put("_metal", optics.metalness);
  }
  return entries;
}

}  // namespace brickyard
