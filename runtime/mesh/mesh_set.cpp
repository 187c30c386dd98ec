#include "runtime/mesh/mesh_set.hpp"

#include <algorithm>
#include <utility>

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

int level_of_detail(ChunkCoord chunk, glm::dvec3 eye, double reach) {
  const VoxelBox box = voxels_of(chunk);
  const double distance = glm::distance(eye, glm::clamp(eye, glm::dvec3(box.min.vec()), glm::dvec3(box.max.vec())));
  int level = 0;
  for (; level < coarsest_level && distance > reach; reach *= 2) ++level;
  return level;
}

void MeshSet::mark(const VoxelBox& changed) {
  if (!changed.empty()) cover<5>(changed.grown(1)).for_each([&](Coord<5> section) { mark(section); });
}

void MeshSet::find_stale(const Grid& grid) {
  for (const Coord<5> section : std::exchange(dirty_, {})) {
    const auto found = levels_.find(chunk_of(section));
    if (found == levels_.end()) continue;
    stale_.insert(found->second == 0 ? MeshSection::at(section) : MeshSection::coarse(found->first, found->second));
  }
  for (const auto& [section, absent] : waiting_) {
    if (absent_around(grid, section) != absent) stale_.insert(section);
  }
}

std::vector<MeshSection> MeshSet::update(const Grid& grid, const LevelOf& level_of,
                                         const std::function<bool()>& out_of_time) {
  std::vector<MeshSection> changed;
  std::erase_if(levels_, [&](const auto& meshed) {
    if (grid.find(meshed.first).chunk) return false;
    drop(meshed.first, meshed.second, changed);
    return true;
  });
  find_stale(grid);
  std::vector<std::pair<int, ChunkCoord>> wanted;
  for (const ChunkCoord chunk : grid.resident()) {
    const int level = level_of ? level_of(chunk) : 0;
    if (const auto was = levels_.find(chunk); was == levels_.end() || was->second != level)
      wanted.emplace_back(level, chunk);
  }
  std::ranges::sort(wanted, std::greater());
  for (bool first = true; (behind_ = !stale_.empty() || !wanted.empty()); first = false) {
    if (!first && out_of_time && out_of_time()) break;
    if (!stale_.empty()) {
      remake(grid, stale_.extract(stale_.begin()).value(), changed);
      continue;
    }
    // A chunk changes its level all at once, so that it leaves no hole.
    const auto [level, chunk] = wanted.back();
    wanted.pop_back();
    if (const auto was = levels_.find(chunk); was != levels_.end()) drop(chunk, was->second, changed);
    levels_[chunk] = level;
    for_each_section(chunk, level, [&](const MeshSection& section) { remake(grid, section, changed); });
  }
  std::ranges::sort(changed);
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  return changed;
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
