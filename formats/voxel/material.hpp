#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/voxel/look.hpp"

namespace brickyard {

enum class Form : std::uint8_t { cube, billboard, fluid };

/// Names that the game maps to its own audio.
struct Sounds {
  std::string step, hit, breaking;
  friend bool operator==(const Sounds&, const Sounds&) = default;
};

struct Optics {
  float roughness = 0.9F;
  float metalness = 0;
  float emission = 0;  ///< Times the colour.
  float opacity = 1;
  float refractive_index = 1.5F;
  friend bool operator==(const Optics&, const Optics&) = default;
};

/// An index into a package's textures.
enum class TextureId : std::uint16_t {};

struct FaceTextures {
  std::optional<TextureId> top, side, bottom;
  friend bool operator==(const FaceTextures&, const FaceTextures&) = default;
};

struct Material {
  std::string name;
  Color color = Color::hex(0xa0a0a0);
  float density = 1000;  ///< kg/m³.
  float strength = 100;  ///< The power that removes 5 cm of it.
  bool indestructible = false;
  bool anchor = false;        ///< Its voxels are anchors.
  bool blocks_blast = false;  ///< It casts a shadow in a blast.
  bool falls = false;         ///< Like sand, it needs a voxel under it.
  Form form = Form::cube;
  Sounds sounds;
  Optics optics;
  FaceTextures textures;

  friend bool operator==(const Material&, const Material&) = default;
};

inline constexpr std::string_view default_material = "concrete";

/// The materials that every level knows.
[[nodiscard]] std::vector<Material> built_in_materials();

/// Materials by id and by their exact name.
class MaterialTable {
 public:
  static constexpr std::size_t limit = 65535;

  MaterialTable() = default;
  explicit MaterialTable(std::vector<Material> materials);

  /// Adds a material, or replaces the one of its name. The caller keeps to `limit`.
  MaterialId put(Material material);
  [[nodiscard]] std::optional<MaterialId> find(std::string_view name) const;
  [[nodiscard]] const Material& operator[](MaterialId id) const { return materials_[static_cast<std::size_t>(id)]; }
  /// The material in its own colour.
  [[nodiscard]] Look look(MaterialId id) const { return {id, (*this)[id].color}; }
  [[nodiscard]] std::span<const Material> all() const { return materials_; }

  friend bool operator==(const MaterialTable&, const MaterialTable&) = default;

 private:
  std::vector<Material> materials_;
  std::map<std::string, MaterialId, std::less<>> ids_;
};

}  // namespace brickyard
