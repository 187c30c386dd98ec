#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "runtime/debris/debris.hpp"
#include "runtime/debris/pose.hpp"
#include "runtime/support/voxel_set.hpp"

namespace brickyard {

/// A posed piece as voxels of the world. Each takes after the piece's voxel that holds its centre. A sheet or rod of
/// one voxel would fall apart that way when it is oblique, so those are made just thick enough to stay face-connected.
class Resampler {
 public:
  struct Voxels {
    VoxelSet firm, soft;
  };

  /// `pose` is in voxels.
  Resampler(const Debris& debris, const MaterialTable& materials, const Pose& pose);

  [[nodiscard]] Voxels voxels() const;
  /// Moves the piece down.
  void lower(int voxels) { lowered_ += voxels; }
  /// Makes some of `voxels` in their chunk, with looks, damage, and planes and veneers that have turned with the piece.
  void paint(Chunk& chunk, BrickCoord at, const BrickMask& cells) const;

 private:
  struct SourceBrick {
    const Chunk* chunk = nullptr;
    BrickMask solid, firm;
    std::array<BrickMask, 3> thin;  // The cells with air on both sides, along each axis.
    bool any_thin = false;
  };
  /// The piece's bricks that one brick of the world can draw on, and that brick's first centre in their space.
  struct Window {
    std::array<const SourceBrick*, 27> bricks{};
    glm::dvec3 first{0};
    BrickCoord corner;
    bool any = false, any_thin = false;

    [[nodiscard]] const SourceBrick* brick(glm::ivec3 at) const {
      return bricks[(at.x >> 3) + 3 * (at.y >> 3) + 9 * (at.z >> 3)];
    }
  };

  [[nodiscard]] Window window(BrickCoord at) const;
  [[nodiscard]] glm::dvec3 centre(const Window& window, int cell) const;
  [[nodiscard]] std::optional<glm::ivec3> source(const Window& window, glm::dvec3 centre) const;
  [[nodiscard]] std::optional<Face> face_towards(glm::dvec3 offset, Face outward) const;

  Grid grid_;
  Pose pose_;
  glm::dmat3 steps_;   // The world's axes in the piece's space.
  glm::dvec3 margin_;  // What a thin voxel gains on either side, along each of the piece's axes.
  int lowered_ = 0;
  std::unordered_map<BrickCoord, SourceBrick> sources_;
};

}  // namespace brickyard
