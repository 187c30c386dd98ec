#include "runtime/preview/stage.hpp"

#include "runtime/mesh/section_cells.hpp"
#include "runtime/preview/floating.hpp"

namespace brickyard::preview {
namespace {

/// The rest of the heap is for pieces, sectors, patches and gaps.
constexpr double world_share = 0.8;

glm::dvec3 centre_of(const VoxelBox& box) { return glm::dvec3(box.min.vec() + box.max.vec()) / 2.0; }

/// `position` is where the grid's own voxel 0, 0, 0 lies in frame space.
PlacedVolume place(const Grid& grid, const Brickmap& map, SectorCoord origin, const glm::dmat3& axes,
                   glm::dvec3 position) {
  PlacedVolume placed{.grid = &grid, .origin = first_voxel(origin), .record = map.volume(origin)};
  const glm::dvec3 corner = axes * glm::dvec3(placed.origin.vec()) + position;
  for (int axis = 0; axis < 3; ++axis) placed.record.to_local[axis] = {axes[axis], -glm::dot(axes[axis], corner)};
  placed.record.sphere = {axes * centre_of(grid.bounds()) + position,
                          glm::length(glm::dvec3(grid.bounds().size())) / 2 + 1};
  return placed;
}

glm::dmat4x3 pose_of(const MovingPiece& piece) { return {piece.axes[0], piece.axes[1], piece.axes[2], piece.position}; }

}  // namespace

Result<> Stage::set_catalog(const Catalog& catalog) {
  // Bricks note which of their voxels are opaque.
  if (std::ranges::mismatch(materials_.all(), catalog.materials.all(), {}, draw_kind, draw_kind).in1 !=
      materials_.all().end()) {
    world_map_ = Brickmap(heap_);
    piece_maps_.clear();
    world_changed_ = pieces_changed_ = true;
  }
  voxel_size_ = catalog.voxel_size;
  materials_ = catalog.materials;
  ++version_;
  return material_records_.upload(queue_, catalog);
}

void Stage::set_world(Grid world) {
  world_ = std::move(world);
  floating_world_.reset();
  world_changed_ = true;
  ++version_;
}

void Stage::set_pieces(std::vector<MovingPiece> pieces) {
  if (pieces.empty() && pieces_.empty()) return;
  const auto placing = [](const MovingPiece& piece) { return std::pair(piece.id, pose_of(piece)); };
  if (!std::ranges::equal(pieces, pieces_, {}, placing, placing)) ++piece_changes_;
  pieces_ = std::move(pieces);
  pieces_changed_ = true;
}

Result<> Stage::upload(glm::dvec3 viewer, bool show_floating) {
  if (!air_) air_ = place_air_sector(heap_);
  if (!air_) return fail(Fault::machine, "the GPU has no memory for voxels");
  const std::uint64_t before_pieces = queue_.bytes_written();
  if (std::exchange(pieces_changed_, false)) upload_pieces();
  const std::uint64_t before_world = queue_.bytes_written();
  if (before_world != before_pieces) ++piece_changes_;

  const ChunkCoord viewer_chunk = chunk_of(VoxelCoord::of(glm::floor(viewer)));
  if (world_changed_ || show_floating != shows_floating_ || (viewer_chunk != viewer_ && !world_map_.complete())) {
    if (show_floating && !floating_world_) floating_world_ = mark_floating(world_, materials_);
    world_map_.update(show_floating ? *floating_world_ : world_, materials_, viewer,
                      static_cast<std::size_t>(static_cast<double>(heap_.limit_words()) * world_share));
    viewer_ = viewer_chunk;
    shows_floating_ = show_floating;
    world_changed_ = false;
    if (queue_.bytes_written() != before_world) ++world_changes_;
  }
  return queue_.flush();
}

void Stage::upload_pieces() {
  std::map<std::uint64_t, Brickmap> kept;
  for (const MovingPiece& piece : pieces_) kept.insert(piece_maps_.extract(piece.id));
  piece_maps_ = std::move(kept);
  for (const MovingPiece& piece : pieces_) {
    Brickmap& map = piece_maps_.try_emplace(piece.id, heap_).first->second;
    map.update(piece.voxels, materials_, centre_of(piece.voxels.bounds()), heap_.limit_words());
  }
}

void Stage::note_poses() {
  pictured_poses_.clear();
  for (const MovingPiece& piece : pieces_) pictured_poses_[piece.id] = pose_of(piece);
}

Result<std::vector<PlacedVolume>> Stage::bind(const Pipelines& pipelines, const FrameSpace& space,
                                              layout::FrameRecord& frame) {
  std::vector<PlacedVolume> volumes = {place(world_, world_map_, space.origin, glm::dmat3(1), space.from_voxels({}))};
  std::vector<layout::Volume> records;
  for (const MovingPiece& piece : pieces_) {
    const SectorCoord origin = FrameSpace::around(centre_of(piece.voxels.bounds()), voxel_size_).origin;
    volumes.push_back(
        place(piece.voxels, piece_maps_.at(piece.id), origin, piece.axes, space.from_metres(piece.position)));
    volumes.back().piece = piece.id;
    const auto pictured = pictured_poses_.find(piece.id);
    volumes.back().record.low.w = pictured == pictured_poses_.end() || pictured->second != pose_of(piece) ? 1 : 0;
    records.push_back(volumes.back().record);
  }
  BY_CHECK(queue_.fill<layout::Volume>(piece_records_, records));

  pipelines.bind(layout::bricks_binding, heap_.buffer());
  pipelines.bind(layout::pieces_binding, piece_records_);
  pipelines.bind(layout::materials_binding, material_records_.materials);
  pipelines.bind(layout::texels_binding, material_records_.texels);
  frame.world = volumes[0].record;
  frame.origin = {volumes[0].origin.vec(), 0};
  frame.pieces = static_cast<std::uint32_t>(records.size());
  frame.floor_material = static_cast<std::uint32_t>(materials_.all().size());
  frame.textures = material_records_.textures;
  frame.texture_edge = material_records_.texture_edge;
  frame.voxel_size = static_cast<float>(voxel_size_);
  return volumes;
}

}  // namespace brickyard::preview
