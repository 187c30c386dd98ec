#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "formats/level/file_reference.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard {

struct SoundNames {
  std::optional<std::string> step, hit, breaking;
  bool operator==(const SoundNames&) const = default;
};

struct TextureFiles {
  std::optional<FileReference> top, side, bottom;
  bool operator==(const TextureFiles&) const = default;
};

/// What a style may do to a material's voxels.
enum class Styling : std::uint8_t {
  automatic,  ///< `none` if it is see-through, indestructible, an anchor, a fluid or a billboard, and else `full`.
  full,
  color,  ///< They take its colours, but keep their shape and their material.
  none,   ///< Only a rule that names the material touches them.
};

/// A material as a level gives it: only the values in which it differs from its base. See Material for their meaning.
struct MaterialDefinition {
  std::string name;
  std::string base;  ///< If empty or its own name, the built-in material of its name, if there is one.
  std::optional<Color> color;
  std::optional<double> density, strength;
  std::optional<bool> indestructible, anchor, blocks_blast, falls;
  std::optional<Form> form;
  std::optional<Styling> styling;
  std::optional<std::string> sound;  ///< For all that `sounds` leaves out.
  SoundNames sounds;
  std::optional<double> roughness, metalness, emission, opacity, refractive_index;
  std::optional<FileReference> texture;  ///< For all that `textures` leaves out.
  TextureFiles textures;

  void for_each_file(const auto& visit) {
    for (auto* file : {&texture, &textures.top, &textures.side, &textures.bottom}) {
      if (*file) visit(**file);
    }
  }

  bool operator==(const MaterialDefinition&) const = default;
};

/// A material with all that it inherits, and with what only the bake needs of it.
struct ResolvedMaterial {
  Material material;
  TextureFiles textures;
  Styling styling = Styling::automatic;
};

/// One result for each definition, in order. The error is the index of a definition that is its own base through
/// others. An unknown base counts as none.
[[nodiscard]] tl::expected<std::vector<ResolvedMaterial>, std::size_t> resolve_materials(
    std::span<const MaterialDefinition> definitions);

}  // namespace brickyard
