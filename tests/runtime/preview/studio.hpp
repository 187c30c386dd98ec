#pragma once

#include <climits>
#include <string>
#include <vector>

#include <catch2/catch.hpp>

#include "runtime/preview/renderer.hpp"
#include "tests/fixtures/grids.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::test {

template <class T>
T must(Result<T> result) {
  if (!result) FAIL(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// A renderer under the validation layers, any complaint of which fails the test. Voxels are a tenth of a metre.
class Studio {
 public:
  static constexpr double voxel_size = 0.1;

  explicit Studio(preview::RendererOptions options = {});
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio();

  [[nodiscard]] preview::Renderer& renderer() { return *renderer_; }
  [[nodiscard]] Look look(std::string_view material, std::optional<Color> color = {}) const;
  /// Hands over the catalog and the grid as they are now.
  void show();
  /// Shows them, and draws.
  preview::Frame draw(const preview::Camera& camera, const preview::DrawSettings& settings);
  /// Draws what the renderer has, so its indirect light carries on.
  preview::Frame redraw(const preview::Camera& camera, const preview::DrawSettings& settings);
  /// The colour that a frame has at a point, in metres.
  [[nodiscard]] static Color color_at(const preview::Frame& frame, const preview::Camera& camera, glm::dvec3 point);

  Catalog catalog{.voxel_size = voxel_size, .materials = MaterialTable(built_in_materials())};
  Grid grid;

 private:
  std::vector<std::string> complaints_;
  std::optional<preview::Renderer> renderer_;
};

[[nodiscard]] Color pixel_of(const Image& picture, int x, int y);
[[nodiscard]] inline int brightness(Color color) { return (color.r + color.g + color.b) / 3; }
[[nodiscard]] glm::dvec3 linear(Color color);
/// In linear light, of the pixels from `low` up to `high`. It is true to the scene up to about 0.55.
[[nodiscard]] glm::dvec3 mean_light(const preview::Frame& frame, glm::ivec2 low = {},
                                    glm::ivec2 high = glm::ivec2(INT_MAX));
/// The share of pixels in which some channel differs by more than `tolerance`.
[[nodiscard]] double share_differing(const Image& a, const Image& b, int tolerance);

/// Removes the voxels of a box.
void carve(Grid& grid, const VoxelBox& box);
/// Puts a wall of one voxel on each side of a box.
void wall_in(Grid& grid, const VoxelBox& room, Look look);
/// Chunks of all kinds of voxels, on both sides of the corner of a sector at `middle`.
[[nodiscard]] Grid random_grid(Dice& dice, const MaterialTable& materials, ChunkCoord middle, int chunks);

}  // namespace brickyard::test
