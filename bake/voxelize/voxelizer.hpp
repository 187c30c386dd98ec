#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "bake/generate/terrain/sampler.hpp"
#include "bake/voxelize/model_sampler.hpp"
#include "bake/voxelize/prepared_mesh.hpp"
#include "bake/voxelize/small_sheets.hpp"
#include "bake/voxelize/winding.hpp"

namespace brickyard {

/// Finds the voxels that one mesh takes in one chunk and its margin. It is large: make one a thread, on the heap.
class Voxelizer {
 public:
  using VisitSolid = std::function<void(const Body&, const WorkGrid& inside, const WorkBox& region)>;

  /// False if it takes none. `visit` sees what rule 1 gives to each closed body.
  bool voxelize(const PreparedMesh& mesh, ChunkCoord chunk, const VisitSolid& visit = {});

  /// The grids below are valid in these rows. The box has two layers of air around the mesh, where there is room.
  [[nodiscard]] const WorkBox& region() const { return region_; }
  [[nodiscard]] const WorkGrid& kept() const { return kept_; }
  /// The kept voxels whose centres are inside a closed part.
  [[nodiscard]] const WorkGrid& centres() const { return centres_; }
  /// Those that reach the grid, for a mesh that has a coloring. Of any other, the sheets may be missing.
  [[nodiscard]] std::span<const WorkTriangle> triangles() const { return triangles_; }
  /// It has the looks of a voxel asset.
  [[nodiscard]] const ModelSampler& sampler() const { return *sampler_; }
  /// It has the layers, water and plants of a terrain, of which the ground is kept.
  [[nodiscard]] TerrainSampler& terrain() { return *terrain_; }

 private:
  bool fill_solids(const PreparedMesh& mesh, ChunkCoord chunk, const VisitSolid& visit);
  bool fill_model(const PreparedMesh& mesh, ChunkCoord chunk, bool adds_to_solids, const VisitSolid& visit);
  void keep_sheets(const PreparedMesh& mesh, const Bin& bin, VoxelCoord origin);
  void keep_cut_out(const PreparedMesh& mesh, const Triangle& triangle, VoxelCoord origin);

  WorkBox region_;
  std::vector<WorkTriangle> triangles_;
  WorkGrid kept_, centres_;
  WindingFill winding_;
  SmallSheets small_sheets_;
  std::unique_ptr<ModelSampler> sampler_;    // Made when first needed.
  std::unique_ptr<TerrainSampler> terrain_;  // Likewise.
};

}  // namespace brickyard
