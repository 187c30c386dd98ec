#pragma once

#include <map>

#include "runtime/preview/brickmap/brickmap.hpp"
#include "runtime/preview/frame_space.hpp"
#include "runtime/preview/gpu/pipelines.hpp"
#include "runtime/preview/material_records.hpp"
#include "runtime/preview/moving_piece.hpp"

namespace brickyard::preview {

/// The world or a piece, placed for one frame.
struct PlacedVolume {
  std::optional<std::uint64_t> piece;
  const Grid* grid = nullptr;
  VoxelCoord origin;  ///< The voxel from which its record counts.
  layout::Volume record;
};

/// All that there is to see, and its copy on the GPU.
class Stage {
 public:
  Stage(Queue& queue, std::size_t byte_limit) : queue_(queue), heap_(queue, byte_limit), world_map_(heap_) {}

  [[nodiscard]] Result<> set_catalog(const Catalog& catalog);
  void set_world(Grid world);
  void set_pieces(std::vector<MovingPiece> pieces);

  /// Uploads what has changed. `viewer` is in voxels.
  [[nodiscard]] Result<> upload(glm::dvec3 viewer, bool show_floating);
  /// Binds the buffers and fills in the frame's volumes and materials. Returns the world and then the pieces.
  [[nodiscard]] Result<std::vector<PlacedVolume>> bind(const Pipelines& pipelines, const FrameSpace& space,
                                                       layout::FrameRecord& frame);
  /// The next picture will tell which pieces have moved from where they are now.
  void note_poses();

  [[nodiscard]] double voxel_size() const { return voxel_size_; }
  [[nodiscard]] const MaterialTable& materials() const { return materials_; }
  /// It rises whenever the catalog or the world is set.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  /// Each rises when an upload finds that the world, or any piece, is not as it was.
  [[nodiscard]] std::uint64_t world_changes() const { return world_changes_; }
  [[nodiscard]] std::uint64_t piece_changes() const { return piece_changes_; }
  [[nodiscard]] const Grid& world() const { return world_; }
  [[nodiscard]] const Heap& heap() const { return heap_; }
  [[nodiscard]] const Brickmap& world_map() const { return world_map_; }

 private:
  void upload_pieces();

  Queue& queue_;
  Heap heap_;
  std::optional<Pages> air_;
  double voxel_size_ = 1;
  MaterialTable materials_;
  MaterialRecords material_records_;
  Grid world_;
  std::optional<Grid> floating_world_;
  Brickmap world_map_;
  std::vector<MovingPiece> pieces_;
  std::map<std::uint64_t, Brickmap> piece_maps_;
  std::map<std::uint64_t, glm::dmat4x3> pictured_poses_;
  Buffer piece_records_;
  ChunkCoord viewer_;
  std::uint64_t version_ = 0, world_changes_ = 0, piece_changes_ = 0;
  bool world_changed_ = false, pieces_changed_ = false, shows_floating_ = false;
};

}  // namespace brickyard::preview
