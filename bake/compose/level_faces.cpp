#include "bake/compose/level_faces.hpp"

#include <cstring>
#include <utility>

#include "formats/io/processor.hpp"
#include "runtime/surface/flatness.hpp"

namespace brickyard {
namespace {

constexpr int first_near = first_own - flatness_depth, end_near = end_own + flatness_depth;

/// The chunk's own bits of a split row, whose words `half` gives. Each may lack bits at its ends, which the other has.
std::uint64_t own_of_halves(const auto& half) { return half(0) >> work_margin | half(1) << work_margin; }

/// The bits that have all of their five along x.
std::uint64_t with_neighbours(std::uint64_t row) {
  const std::uint64_t three = row & row >> 1 & row >> 2;
  return three & three << 2;
}

/// The bits that have any of their nine along x.
std::uint64_t within_reach(std::uint64_t row) {
  const std::uint64_t three = row | row >> 1 | row << 1;
  return three | three >> 3 | three << 3;
}

}  // namespace

void LevelFaces::start(const WorkGrid& solid) {
  for (int y = first_near - 1; y <= end_near; ++y) {
    const bool repeats = y >= first_near && std::memcmp(&solid[y], &solid[y - 1], sizeof solid[y]) == 0;
    original_[y] = repeats ? original_[y - 1] : y;
    if (repeats) continue;
    for (int z = 0; z < work_edge; ++z) {
      solid_[y][0][z] = static_cast<std::uint64_t>(solid[y][z]);
      solid_[y][1][z] = static_cast<std::uint64_t>(solid[y][z] >> 2 * work_margin);
    }
  }
}

void LevelFaces::find_faces(Face face) {
  static constexpr SplitLayer no_faces{};
  const glm::ivec3 step = normal_of(face);
  for (int y = first_near; y < end_near; ++y) {
    if (step.y != 0 ? original_[y] == original_[y + step.y] : y > first_near && original_[y] != y) {
      faces_[y] = step.y != 0 ? &no_faces : faces_[y - 1];
      has_faces_[y] = step.y == 0 && has_faces_[y - 1];
      continue;
    }
    std::uint64_t any = 0;
    for (int half = 0; half < 2; ++half) {
      const std::uint64_t *own = solid_[original_[y]][half].data(), *next = solid_[original_[y + step.y]][half].data();
      const auto fill = [&](auto beyond) {
        for (int z = first_near; z < end_near; ++z) any |= storage_[y][half][z] = own[z] & ~beyond(z);
      };
      if (step.x > 0) fill([&](int z) { return own[z] >> 1 | std::uint64_t{1} << 63; });
      if (step.x < 0) fill([&](int z) { return own[z] << 1 | 1; });
      if (step.x == 0) fill([&](int z) { return next[z + step.z]; });
    }
    faces_[y] = &storage_[y];
    has_faces_[y] = any != 0;
    if (step.x != 0) erode_along_z(y);
  }
}

void LevelFaces::erode_along_z(int y) {
  const SplitLayer& faces = *faces_[y];
  std::array<std::uint64_t, chunk_edge + 2 * flatness_radius> level, near;
  for (int i = 0; i < chunk_edge + 2 * flatness_radius; ++i) {
    const int z = first_own - flatness_radius + i;
    level[i] = own_of_halves([&](int half) { return faces[half][z]; });
    near[i] = own_of_halves([&](int half) { return within_reach(faces[half][z]); });
  }
  OwnLayer &five_level = five_level_[original_[y]], &five_near = five_near_[original_[y]];
  for (int z = 0; z < chunk_edge; ++z)
    five_level[z] = level[z] & level[z + 1] & level[z + 2] & level[z + 3] & level[z + 4];
  for (int z = 0; z < chunk_edge; ++z) five_near[z] = near[z] & near[z + 1] & near[z + 2] & near[z + 3] & near[z + 4];
}

void LevelFaces::sort_across_x(int y, std::uint64_t* level) {
  const SplitLayer& faces = *faces_[y];
  const int a = original_[y - 2], b = original_[y - 1], c = original_[y], d = original_[y + 1], e = original_[y + 2];
  OwnLayer flat, doubtful;
  std::uint64_t any = 0;
  for (int z = 0; z < chunk_edge; ++z) {
    const auto in_all = [&](const auto& five) {
      return five[a][z] & five[b][z] & five[c][z] & five[d][z] & five[e][z];
    };
    flat[z] = in_all(five_level_);
    any |= doubtful[z] =
        own_of_halves([&](int half) { return faces[half][first_own + z]; }) & in_all(five_near_) & ~flat[z];
  }
  for (int z = 0; z < chunk_edge; ++z) level[z] |= flat[z];
  for (int z = 0; any != 0 && z < chunk_edge; ++z) {
    if (doubtful[z] != 0) doubtful_.push_back({y, first_own + z, doubtful[z]});
  }
}

/// The own bits of a row at which the five columns along x each have a face within reach.
template <int Axis>
std::uint64_t LevelFaces::five_within_reach(int y, int z) {
  if (std::exchange(is_reached_known_[y][z], true)) return reached_[y][z];
  return reached_[y][z] = own_of_halves([&](int half) {
           std::uint64_t any = 0;
           for (int along = -flatness_depth; along <= flatness_depth; ++along)
             any |= Axis == 1 ? (*faces_[y + along])[half][z] : (*faces_[y])[half][z + along];
           return with_neighbours(any);
         });
}

template <int Axis>
void LevelFaces::sort_across(int y, std::uint64_t* level) {
  OwnLayer flat, others;
  std::uint64_t any = 0;
  for (int z = 0; z < chunk_edge; ++z) {
    const auto row = [&](int half, int aside) {
      return Axis == 1 ? (*faces_[y])[half][first_own + z + aside] : (*faces_[y + aside])[half][first_own + z];
    };
    flat[z] = own_of_halves([&](int half) {
      return with_neighbours(row(half, -2) & row(half, -1) & row(half, 0) & row(half, 1) & row(half, 2));
    });
    any |= others[z] = own_of_halves([&](int half) { return row(half, 0); }) & ~flat[z];
  }
  for (int z = 0; z < chunk_edge; ++z) level[z] |= flat[z];
  for (int z = first_own; any != 0 && z < end_own; ++z) {
    std::uint64_t doubtful = others[z - first_own];
    if (doubtful == 0) continue;
    for (const int aside : {-2, 2, -1, 1, 0}) {
      if (doubtful != 0)
        doubtful &= Axis == 1 ? five_within_reach<1>(y, z + aside) : five_within_reach<2>(y + aside, z);
    }
    if (doubtful != 0) doubtful_.push_back({y, z, doubtful});
  }
}

void LevelFaces::sort(Face face, ChunkRows& level) {
  doubtful_.clear();
  if (axis_of(face) != 0) is_reached_known_ = {};
  with_best_instructions([&] {
    find_faces(face);
    for (int y = first_own; y < end_own; ++y) {
      if (!has_faces_[y]) continue;
      std::uint64_t* own = &level[row_of(y - first_own, 0)];
      const bool repeats = y > first_own && original_[y - flatness_radius - 1] == original_[y + flatness_radius];
      if (axis_of(face) == 1) {
        sort_across<1>(y, own);
      } else if (repeats && (doubtful_.empty() || doubtful_.back().y < y - 1)) {
        std::copy_n(own - chunk_edge, chunk_edge, own);
      } else {
        axis_of(face) == 0 ? sort_across_x(y, own) : sort_across<2>(y, own);
      }
    }
  });
}

}  // namespace brickyard
