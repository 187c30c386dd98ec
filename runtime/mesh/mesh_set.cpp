#include "runtime/mesh/mesh_set.hpp"

#include <algorithm>
#include <utility>

#include "runtime/mesh/grid_changes.hpp"

namespace brickyard {
namespace {

/// A bit for each chunk that the section touches, set if it is not resident.
int absent_around(const Grid& grid, const MeshSection& section) {
  int absent = 0;
  chunks_in(section.voxels().grown(1)).for_each([&](ChunkCoord at) {
    absent = absent * 2 + (grid.find(at).presence == Presence::not_resident);
  });
  return absent;
}

}  // namespace

void MeshSet::mark(const VoxelBox& changed) {
  if (!changed.empty()) cover<5>(changed.grown(1)).for_each([&](Coord<5> section) { mark(section); });
}

std::vector<MeshSection> MeshSet::update(const Grid& grid, const LevelOf& level_of,
                                         const std::function<bool()>& out_of_time) {
  std::vector<MeshSection> changed;
  wanted_.clear();
  for (auto meshed = levels_.begin(); meshed != levels_.end();) {
    if (const ChunkCoord chunk = meshed++->first; !grid.find(chunk).chunk) review(grid, chunk, std::nullopt, changed);
  }
  for (const ChunkCoord chunk : grid.resident()) review(grid, chunk, level_of ? level_of(chunk) : 0, changed);
  catch_up(grid, out_of_time, changed);
  return changed;
}

std::vector<MeshSection> MeshSet::follow(const Grid& grid, const GridChanges& changes, glm::dvec3 eye, double reach,
                                         const std::function<bool()>& out_of_time) {
  detail_.move(eye, reach);
  if (!std::exchange(following_, true)) {
    for (const ChunkCoord chunk : grid.resident()) doubted_.insert(doubted_.end(), chunk);
  }
  std::set<ChunkCoord> touched = changes.streamed;
  for (const SectionCoord section : changes.dirty) {
    mark(section);
    touched.insert(chunk_of(section));  // A command may have made air of it.
  }
  for (const ChunkCoord chunk : touched) {
    doubted_.insert(chunk);
    doubt_around(chunks_in(voxels_of(chunk)));
  }
  for (const RegionCoord region : changes.listed) doubt_around(chunks_in(voxels_of(region)));
  std::vector<MeshSection> changed;
  catch_up(grid, out_of_time, changed);
  return changed;
}

/// Their meshes may have waited for a chunk of the box.
void MeshSet::doubt_around(const ChunkBox& box) {
  if (waiting_.empty()) return;
  box.grown(1).for_each([&](ChunkCoord at) {
    if (levels_.contains(at)) doubted_.insert(at);
  });
}

/// Finds what a chunk needs. It has no `level` unless it is resident.
void MeshSet::review(const Grid& grid, ChunkCoord chunk, std::optional<int> level, std::vector<MeshSection>& changed) {
  for (int any = 0; any <= coarsest_level; ++any) wanted_.erase({any, chunk});
  const auto meshed = levels_.find(chunk);
  if (level && (meshed == levels_.end() || meshed->second != *level)) wanted_.emplace(*level, chunk);
  if (meshed == levels_.end()) return;
  if (!level) {
    drop(chunk, meshed->second, changed);
    levels_.erase(meshed);
    return;
  }
  for_each_section(chunk, meshed->second, [&](const MeshSection& section) {
    const auto waiting = waiting_.find(section);
    if (waiting != waiting_.end() && absent_around(grid, section) != waiting->second) stale_.insert(section);
  });
}

/// For about as long as one mesh takes. It is true if none is left.
bool MeshSet::review_some(const Grid& grid, std::vector<MeshSection>& changed) {
  for (int left = 256; left > 0; --left) {
    const std::optional<ChunkCoord> chunk =
        doubted_.empty() ? detail_.due() : doubted_.extract(doubted_.begin()).value();
    if (!chunk) return true;
    if (grid.find(*chunk).chunk) {
      review(grid, *chunk, detail_.watch(*chunk), changed);
    } else {
      detail_.forget(*chunk);
      review(grid, *chunk, std::nullopt, changed);
    }
  }
  return false;
}

void MeshSet::catch_up(const Grid& grid, const std::function<bool()>& out_of_time, std::vector<MeshSection>& changed) {
  for (const Coord<5> section : std::exchange(dirty_, {})) {
    const auto found = levels_.find(chunk_of(section));
    if (found == levels_.end()) continue;
    stale_.insert(found->second == 0 ? MeshSection::at(section) : MeshSection::coarse(found->first, found->second));
  }
  do {
    const bool reviewed = review_some(grid, changed);
    if (!stale_.empty()) {
      remake(grid, stale_.extract(stale_.begin()).value(), changed);
    } else if (!wanted_.empty()) {
      // A chunk changes its level all at once, so that it leaves no hole.
      const int level = wanted_.begin()->first;
      const ChunkCoord chunk = wanted_.extract(wanted_.begin()).value().second;
      if (const auto was = levels_.find(chunk); was != levels_.end()) drop(chunk, was->second, changed);
      levels_[chunk] = level;
      for_each_section(chunk, level, [&](const MeshSection& section) { remake(grid, section, changed); });
    }
    behind_ = !reviewed || !stale_.empty() || !wanted_.empty();
  } while (behind_ && !(out_of_time && out_of_time()));
  std::ranges::sort(changed);
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
}

void MeshSet::remake(const Grid& grid, const MeshSection& section, std::vector<MeshSection>& changed) {
  mesher_.build(grid, section, scratch_);
  waiting_.erase(section);
  if (!scratch_.complete) waiting_.emplace(section, absent_around(grid, section));
  if (scratch_.empty()) {
    if (meshes_.erase(section) != 0) changed.push_back(section);
  } else if (SectionMesh& mesh = meshes_[section]; mesh != scratch_) {
    mesh = scratch_;
    changed.push_back(section);
  }
}

void MeshSet::drop(ChunkCoord chunk, int level, std::vector<MeshSection>& changed) {
  for_each_section(chunk, level, [&](const MeshSection& section) {
    waiting_.erase(section);
    stale_.erase(section);
    if (meshes_.erase(section) != 0) changed.push_back(section);
  });
}

}  // namespace brickyard
