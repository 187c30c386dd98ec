#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "bake/color/shader.hpp"
#include "bake/scene/surface_material.hpp"
#include "bake/voxelize/snapped_mesh.hpp"

namespace brickyard {

using MipChains = std::map<const Image*, std::shared_ptr<const MipChain>>;

/// An index into a Coloring's palette.
using ColorIndex = std::uint32_t;

/// The colours of one placed mesh. A plain surface keeps its colour exactly. Textures and vertex colours are reduced
/// to a few, so that a wall neither sparkles nor defeats compression.
class Coloring {
 public:
  Coloring() = default;
  /// `snapped` is not yet welded. `base` shows where the mesh gives no colour. `textures` has all that the mesh uses.
  /// `materials` has one for each surface, whose colour then takes the place of `base`, or is empty.
  Coloring(std::shared_ptr<const Mesh> mesh, const SnappedMesh& snapped, const MipChains& textures, Color base,
           int colors, std::span<const SurfaceMaterial> materials = {});

  /// All different.
  [[nodiscard]] std::span<const Color> palette() const { return palette_; }
  /// The start of the palette, which is for the triangles that have no plain colour.
  [[nodiscard]] std::span<const Color> reduced() const { return palette().first(reduced_); }
  [[nodiscard]] std::optional<ColorIndex> plain_color(std::uint32_t triangle) const { return style(triangle).plain; }
  /// Whether all voxels are of one colour, and of the placement's material.
  [[nodiscard]] bool is_uniform() const { return palette_.size() == 1 && styles_.front().material == MaterialSlot{}; }
  /// Where the triangle shows this alpha.
  [[nodiscard]] MaterialSlot material(std::uint32_t triangle, std::uint8_t alpha = 255) const {
    return alpha < Surface::faint_alpha ? style(triangle).patch : style(triangle).material;
  }
  [[nodiscard]] bool may_have_holes(std::uint32_t triangle) const {
    return mesh_->surfaces[mesh_->triangles[triangle].surface].cutoff.has_value();
  }
  /// Takes points as voxels from `origin`, standing for their centres.
  [[nodiscard]] Shader shader(std::uint32_t triangle, VoxelCoord origin) const;

  struct Impression {
    ColorIndex color = 0;  ///< The most typical.
    bool has_holes = false;
    MaterialSlot material{};  ///< The commonest.
  };
  /// What a few points spread over the triangles show.
  [[nodiscard]] Impression impression(const std::vector<GridPoint>& points, std::span<const Triangle> triangles) const;

  /// For the cache.
  static auto fields(auto& self) {
    auto& [mesh, positions, styles, palette, reduced] = self;
    return std::tie(mesh, positions, styles, palette, reduced);
  }

 private:
  struct Style {
    std::shared_ptr<const MipChain> texture, glow;
    std::optional<ColorIndex> plain;
    MaterialSlot material{}, patch{};  // The first slots that hold them.
  };
  [[nodiscard]] const Style& style(std::uint32_t triangle) const { return styles_[mesh_->triangles[triangle].surface]; }

  std::shared_ptr<const Mesh> mesh_;
  std::vector<GridPoint> positions_;  // The mesh's, snapped.
  std::vector<Style> styles_;         // For each surface.
  std::vector<Color> palette_;
  std::size_t reduced_ = 0;
};

}  // namespace brickyard
