#include "runtime/debris/boxes.hpp"

#include "formats/voxel/forms.hpp"

namespace brickyard {
namespace {

constexpr int section_edge = 32;
constexpr std::uint64_t frames_kept = 64;

/// Row [y][z], bit x.
using SectionRows = std::array<std::array<std::uint32_t, section_edge>, section_edge>;

SectionRows rows_of(const Chunk& chunk, const MaterialTable& materials, SectionCoord at) {
  SectionRows rows{};
  bricks_in(voxels_of(at)).for_each([&](BrickCoord own) {
    if (!chunk.filled().test(slot_of(own))) return;
    const BrickMask hard = firm_cells(chunk.brick(slot_of(own)), materials);
    const glm::ivec3 first = first_voxel(own) - first_voxel(at);
    for (int z = 0; z < brick_edge; ++z) {
      for (int y = 0; y < brick_edge; ++y) {
        rows[first.y + y][first.z + z] |= static_cast<std::uint32_t>(hard.words[z] >> 8 * y & 0xff) << first.x;
      }
    }
  });
  return rows;
}

/// Takes out the box that grows from the first voxel of a row along x, then z, then y.
VoxelBox take_box(SectionRows& rows, int y, int z) {
  const int x = std::countr_zero(rows[y][z]);
  VoxelBox box{{x, y, z}, {x + std::countr_one(rows[y][z] >> x), y, z + 1}};
  const auto run = static_cast<std::uint32_t>(bit_range(x, box.max.x));
  const auto holds_run = [&](std::uint32_t row) { return (row & run) == run; };
  while (box.max.z < section_edge && holds_run(rows[y][box.max.z])) ++box.max.z;
  for (; box.max.y < section_edge; ++box.max.y) {
    const auto layer = std::span(rows[box.max.y]).subspan(z, box.max.z - z);
    if (!std::ranges::all_of(layer, holds_run)) break;
    for (std::uint32_t& row : layer) row &= ~run;
  }
  return box;
}

}  // namespace

std::optional<std::vector<VoxelBox>> merged_boxes(const Grid& grid, const MaterialTable& materials, SectionCoord at) {
  const ChunkView view = grid.find(chunk_of(at));
  std::vector<VoxelBox> boxes;
  if (view.presence == Presence::not_resident) return std::nullopt;
  if (!view.chunk) return boxes;
  SectionRows rows = rows_of(*view.chunk, materials, at);
  for (int y = 0; y < section_edge; ++y) {
    for (int z = 0; z < section_edge; ++z) {
      while (rows[y][z] != 0) boxes.push_back(take_box(rows, y, z).moved(first_voxel(at).vec()));
    }
  }
  return boxes;
}

void NearBoxes::follow(const Events& events) {
  for (const SectionCoord at : events.dirty) sections_.erase(at);
  if (++frame_ % frames_kept != 0) return;
  std::erase_if(sections_, [&](const auto& own) { return own.second.used + frames_kept < frame_; });
}

bool NearBoxes::find(const Grid& grid, const MaterialTable& materials, const VoxelBox& near,
                     std::vector<VoxelBox>& found) {
  bool known = true;
  cover<5>(near.intersection(grid.bounds())).for_each([&](SectionCoord at) {
    if (grid.find(chunk_of(at)).presence == Presence::air) return;
    auto kept = sections_.find(at);
    if (kept == sections_.end()) {
      std::optional<std::vector<VoxelBox>> boxes = merged_boxes(grid, materials, at);
      known = known && boxes;
      if (!boxes) return;
      kept = sections_.emplace(at, Kept{*std::move(boxes)}).first;
    }
    kept->second.used = frame_;
    for (const VoxelBox& box : kept->second.boxes) {
      if (!box.intersection(near).empty()) found.push_back(box);
    }
  });
  return known;
}

}  // namespace brickyard
