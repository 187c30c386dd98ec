#pragma once

#include <optional>
#include <vector>

#include "bake/color/coloring.hpp"
#include "bake/generate/terrain/placed_terrain.hpp"
#include "bake/voxelize/bins.hpp"
#include "bake/voxelize/parts.hpp"
#include "bake/voxelize/placed_model.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Triangles that are voxelized together: the closed parts of one look, or all the sheets.
struct Body {
  std::vector<Triangle> triangles;
  Color color;  ///< Of the voxels that no triangle paints, such as those inside.
  VoxelBox bounds;
  Bins bins;
  MaterialSlot material{};  ///< Goes with `color`.
};

/// One mesh at one place, with all that can be known of it before any chunk is baked.
struct PreparedMesh {
  std::vector<GridPoint> points;
  std::vector<Body> solids;
  Body sheets;
  Body skin;          ///< The leaky parts that are filled. They count as closed, and `cells` is their inside.
  PlacedModel cells;  ///< Or those of a voxel asset, which has nothing else. Most meshes have none.
  VoxelBox bounds;    ///< No voxel lies outside.
  std::optional<Coloring> coloring;  ///< None if the mesh gives no colour.
  double solid_voxels = 0;           ///< The volume of its closed parts.
  bool is_thick = false;             ///< Its maker knows that no closed part is thin anywhere, which spares rule 2.
  std::size_t open_parts = 0;
  std::optional<VoxelCoord> open_at;
  PlacedTerrain terrain;  ///< One that has a terrain has nothing else.

  /// Must come before any chunk within `reach` is voxelized, and no other can be.
  void bin(const ChunkBox& reach);
  /// Visits each chunk that it or its margin may have voxels in, once or more.
  void for_each_chunk(const std::function<void(ChunkCoord)>& visit) const;
};

struct MeshOptions {
  Fill fill = Fill::automatic;
  Color base;
  int colors = default_colors;
  std::span<const SurfaceMaterial> materials;  ///< One for each surface, or none.
};

/// `to_voxels` takes the mesh to the voxel grid, within the limits of coordinates and extent.
[[nodiscard]] Result<PreparedMesh> prepare_mesh(const std::shared_ptr<const Mesh>& mesh, const glm::dmat4& to_voxels,
                                                const MeshOptions& options = {}, const MipChains& textures = {});
[[nodiscard]] PreparedMesh prepare_model(std::shared_ptr<const VoxelModel> model, const glm::dmat4& to_voxels);
/// `rock` is the colour under its layers.
[[nodiscard]] PreparedMesh prepare_terrain(std::shared_ptr<const TerrainField> field, Color rock);

}  // namespace brickyard
