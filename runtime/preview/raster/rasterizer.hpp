#pragma once

#include "runtime/preview/frame.hpp"
#include "runtime/preview/gpu/drawing.hpp"
#include "runtime/preview/raster/quad_store.hpp"
#include "runtime/preview/stage.hpp"

namespace brickyard::preview {

/// Keeps the meshes of a stage, culls their quads and fills the smallest in a compute shader, and draws the rest with
/// one call a list.
class Rasterizer {
 public:
  Rasterizer(Queue& queue, Pipelines& pipelines, std::size_t byte_limit)
      : queue_(queue), pipelines_(pipelines), heap_(queue, byte_limit) {}

  /// Meshes what has changed. Meshes are exact within `reach` of the eye, or less if they do not fit. In voxels.
  [[nodiscard]] Result<> update(const Stage& stage, std::span<const PlacedVolume> volumes, MeshMethod method,
                                glm::dvec3 eye, double reach);
  /// It rises whenever a mesh of the world may have changed.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// Chooses the sections for the draws that follow, nearest first. `eye` is in frame space.
  [[nodiscard]] Result<TriangleCounts> choose(std::span<const PlacedVolume> volumes, const Frustum& frustum,
                                              glm::vec3 eye);
  [[nodiscard]] bool chose_glass() const { return quads_[layout::clear_quads] > 0; }
  /// `pass` has the matrix and the viewpoint.
  void draw(const Commands& commands, layout::PassRecord pass, const RasterTargets& targets) const;

 private:
  Result<> compile();
  QuadStore& store_of(const PlacedVolume& volume);
  void add_batches(const PlacedVolume& volume, std::uint32_t index, const MeshSection& section,
                   const QuadStore::Placed& placed);
  void cull(const Commands& commands, layout::PassRecord pass, bool fills) const;
  void draw_list(const Commands& commands, const layout::PassRecord& pass, VkPipeline pipeline,
                 std::uint32_t list) const;

  Queue& queue_;
  Pipelines& pipelines_;
  Heap heap_;
  std::optional<Pages> first_page_;  // So that the heap has a buffer to bind.
  MaterialTable materials_;
  MeshMethod method_ = MeshMethod::greedy;
  std::map<std::optional<std::uint64_t>, QuadStore> stores_;  // By piece.
  std::uint64_t version_ = 0, stage_version_ = 0;
  ChunkCoord eye_;
  double asked_reach_ = 0, reach_ = 0;

  std::vector<layout::BatchRecord> batches_;
  std::array<std::uint32_t, layout::quad_lists> quads_{};
  Buffer batch_records_, visible_;
  VkPipeline wipe_{}, cull_{}, cull_and_fill_{}, fill_{}, plain_{}, cut_out_{}, depth_only_{};
};

}  // namespace brickyard::preview
