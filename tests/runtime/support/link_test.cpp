#include "runtime/support/link.hpp"

#include <unordered_set>

#include <catch2/catch.hpp>

#include "runtime/support/chunk_pieces.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {
namespace {

using Voxels = std::unordered_set<VoxelCoord>;

ChunkRows rows_of(const Voxels& voxels, ChunkCoord chunk) {
  ChunkRows rows{};
  for (const VoxelCoord at : voxels) {
    if (chunk_of(at) == chunk) rows[row_of(at.y & 63, at.z & 63)] |= std::uint64_t{1} << (at.x & 63);
  }
  return rows;
}

std::vector<ChunkEntry> entries_of(const Voxels& solid, const Voxels& anchors) {
  std::map<ChunkCoord, ChunkRows> rows;
  for (const VoxelCoord at : solid) {
    if (!rows.contains(chunk_of(at))) rows[chunk_of(at)] = rows_of(solid, chunk_of(at));
  }
  std::vector<ChunkEntry> entries;
  for (const auto& [at, own] : rows) {
    std::array<FaceBits, 6> beyond{};
    for (const Face face : all_faces) {
      const auto next = rows.find(at + normal_of(face));
      if (next != rows.end()) beyond[index_of(face)] = face_layer(next->second, opposite(face));
    }
    const ChunkRows own_anchors = rows_of(anchors, at);
    entries.push_back({.at = at, .support = find_support(own, &own_anchors, beyond)});
  }
  std::ranges::sort(entries, stored_before, &ChunkEntry::at);
  return entries;
}

/// Takes the voxels that are connected to `seed` out of `solid`.
std::vector<VoxelCoord> flood(Voxels& solid, VoxelCoord seed) {
  std::vector<VoxelCoord> found;
  if (solid.erase(seed) != 0) found.push_back(seed);
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Face face : all_faces) {
      if (const VoxelCoord at = found[next] + normal_of(face); solid.erase(at) != 0) found.push_back(at);
    }
  }
  return found;
}

}  // namespace

TEST_CASE("The support graph finds what a flood of every voxel finds") {
  test::Dice dice(GENERATE(range(0, 20)));
  Voxels solid, anchors;
  for (int box = 0; box < 25; ++box) dice.box(-25, 10, 16).for_each([&](VoxelCoord at) { solid.insert(at); });
  for (int box = 0; box < 10; ++box) dice.box(-25, 10, 20).for_each([&](VoxelCoord at) { solid.erase(at); });
  VoxelBox{{-7, -7, -7}, {7, 7, 7}}.for_each([&](VoxelCoord at) {
    solid.erase(at);
    if (dice.one_in(3)) solid.insert(at);
  });
  for (int box = 0; box < 6; ++box) dice.box(-20, 10, 5).for_each([&](VoxelCoord at) { anchors.insert(at); });

  std::vector<ChunkEntry> entries = entries_of(solid, anchors);
  const std::vector<FloatingPiece> floating = link(entries);

  Voxels loose = solid;
  for (const VoxelCoord anchor : anchors) flood(loose, anchor);
  std::uint64_t voxels = 0;
  for (const ChunkEntry& entry : entries) {
    voxels += entry.voxels();
    CHECK(std::ranges::is_sorted(entry.support.contacts));
    for (const Piece& piece : entry.support.pieces) CHECK(piece.grounded != loose.contains(piece.seed.in(entry.at)));
  }
  CHECK(voxels == solid.size());
  for (const FloatingPiece& piece : floating) CHECK(flood(loose, piece.at).size() == piece.voxels);
  CHECK(loose.empty());
}

}  // namespace brickyard
