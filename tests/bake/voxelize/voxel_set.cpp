#include "tests/bake/voxelize/voxel_set.hpp"

namespace brickyard::test {
namespace {

void collect(const WorkGrid& grid, const WorkBox& box, ChunkCoord chunk, VoxelSet& into) {
  for (int y = box.min.y; y < box.max.y && !box.empty(); ++y) {
    for (int z = box.min.z; z < box.max.z; ++z) {
      for_each_work_bit(grid[y][z] & work_row(box.min.x, box.max.x),
                        [&](int x) { into.insert(work_origin(chunk) + glm::ivec3(x, y, z)); });
    }
  }
}

}  // namespace

Voxelized::Voxelized(const Mesh& mesh, Fill fill)
    : prepared(prepare_mesh(std::make_shared<Mesh>(mesh), glm::dmat4(1), {.fill = fill}).value()) {
  static const auto voxelizer = std::make_unique<Voxelizer>();
  prepared.bin(chunks_in(prepared.bounds));
  std::map<ChunkCoord, VoxelSet> seen;
  prepared.for_each_chunk([&](ChunkCoord chunk) { seen[chunk]; });
  for (auto& [chunk, own] : seen) {
    if (!voxelizer->voxelize(prepared, chunk)) continue;
    collect(voxelizer->kept(), voxelizer->region().intersection(own_work_box), chunk, kept);
    collect(voxelizer->centres(), voxelizer->region().intersection(own_work_box), chunk, centres);
    collect(voxelizer->kept(), voxelizer->region().intersection(own_work_box.grown(2)), chunk, own);
  }
  for (const auto& [chunk, own] : seen) {
    const VoxelBox near = voxels_of(chunk).grown(2);
    for (const VoxelCoord at : kept) disagreements += near.contains(at) && !own.contains(at) ? 1 : 0;
    for (const VoxelCoord at : own) disagreements += kept.contains(at) ? 0 : 1;
  }
}

VoxelSet cells(const VoxelBox& box) {
  VoxelSet all;
  box.for_each([&](VoxelCoord at) { all.insert(all.end(), at); });
  return all;
}

VoxelSet operator-(VoxelSet a, const VoxelSet& b) {
  for (const VoxelCoord at : b) a.erase(at);
  return a;
}

std::vector<VoxelSet> pieces(VoxelSet voxels) {
  std::vector<VoxelSet> all;
  while (!voxels.empty()) {
    std::vector<VoxelCoord> piece = {voxels.extract(voxels.begin()).value()};
    for (std::size_t next = 0; next < piece.size(); ++next) {
      for (const Face face : all_faces) {
        if (const VoxelCoord other = piece[next] + normal_of(face); voxels.erase(other) > 0) piece.push_back(other);
      }
    }
    all.emplace_back(piece.begin(), piece.end());
  }
  return all;
}

}  // namespace brickyard::test
