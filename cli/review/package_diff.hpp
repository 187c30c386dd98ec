#pragma once

#include <string>
#include <vector>

#include "formats/package/package.hpp"

namespace brickyard::cli {

/// How some voxels differ from one package to another. Materials are compared by name.
struct VoxelChanges {
  std::uint64_t added = 0, removed = 0;
  std::uint64_t changed = 0;  ///< In both, with another material, colour or anchor.
  std::uint64_t veneers = 0;  ///< Faces, of voxels that are in both.
  VoxelBox bounds;

  [[nodiscard]] std::uint64_t total() const { return added + removed + changed + veneers; }
  VoxelChanges& operator+=(const VoxelChanges& other);
};

/// The voxels of one chunk that differ.
struct ChunkDelta {
  ChunkMask added, removed;
  ChunkMask changed;  ///< With those whose veneers alone differ.
  VoxelChanges sums;
};

/// Two packages, side by side.
class PackagePair {
 public:
  /// What each has of one chunk.
  struct Entries {
    ChunkCoord at;
    const ChunkEntry *before = nullptr, *after = nullptr;

    [[nodiscard]] bool differ() const { return !before || !after || before->content != after->content; }
  };

  PackagePair(const Package& before, const Package& after) : before_(before), after_(after) {}

  [[nodiscard]] const Package& before() const { return before_; }
  [[nodiscard]] const Package& after() const { return after_; }
  /// Visits each chunk that either has, and reads only the indexes.
  [[nodiscard]] Result<> for_each_chunk(const std::function<Result<>(const Entries&)>& visit) const;
  [[nodiscard]] Result<std::unique_ptr<ChunkDelta>> compare(const Entries& entries) const;

 private:
  const Package &before_, &after_;
};

struct PackageDiff {
  VoxelChanges voxels;
  std::uint64_t chunks_changed = 0;
  std::vector<VoxelChanges> areas;  ///< Of changed chunks that touch, with the largest first.
};

/// It reads only the chunks whose hashes differ.
[[nodiscard]] Result<PackageDiff> diff_voxels(const PackagePair& pair);

/// All else that differs, in words such as `material "oak" changed`.
[[nodiscard]] std::vector<std::string> diff_catalogs(const Catalog& before, const Catalog& after);

}  // namespace brickyard::cli
